// From R's description of an event by a horizon to the core's.
#pragma once

#include "bind-input.h"

namespace exactroc {

// For an `input` that has an `event`; see event_input() in R/outcome-event-core.R.
Study as_event_study(const Rcpp::List& input, bool ranked);

}  // namespace exactroc
