// How each class's placements lie about its median run. Where that run holds most of the class, the
// few rows outside it are counted like rare events; see R/infer-sparse.R.
#pragma once

#include "stats/statistics.h"

namespace exactroc {

// For the positives, then the negatives, the numbers that R/statistic-modes.R names. All are sums
// or maxima over runs, so those of a table's ranges can be merged.
Statistic modes_statistic();

}  // namespace exactroc
