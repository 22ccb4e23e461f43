// Where each key of one set stands among those of another, without sorting either.
#pragma once

#include "rank/compare.h"

namespace exactroc {

// Writes for each query how many stored keys are lower, an equal one counting a half, and returns
// the totals.
Comparisons rank_among(KeySpan stored, KeySpan queries, double* ranks, Executor& executor);

}  // namespace exactroc
