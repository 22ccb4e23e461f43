// From R's description of censoring, and of an event by a horizon, to the core's.
#pragma once

#include "bind-input.h"
#include "design/censoring-model.h"

namespace exactroc {

// `terms` is as read_censoring() in R/input-censoring.R gives it. The result points into it.
CensoringTerms as_censoring_terms(SEXP terms, bool frequency);
// For an `input` that has an `event`; see event_input() in R/outcome-event-core.R.
Study as_event_study(const Rcpp::List& input, bool ranked);

}  // namespace exactroc
