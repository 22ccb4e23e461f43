// From rows and their stages to the input of a sweep.
#pragma once

#include "stats/stages.h"
#include "stats/sweep.h"

namespace exactroc {

// The rows in use by descending score. Each with a start is followed by its opposite, censored
// then.
Buffer<SweptRow> line_up(const Rows& rows, const Stages& stages, double scale, Executor& executor);

}  // namespace exactroc
