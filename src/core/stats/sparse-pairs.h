// The pairs of each feature of a sparse matrix, for two classes with weights.
#pragma once

#include <cstdint>
#include <vector>

#include "base/executor.h"
#include "input/features.h"
#include "stats/pairs.h"

namespace exactroc {

// concordance() of `rows` with each feature as their score, in the direction that `higher` gives.
std::vector<Concordance> feature_concordances(const Matrix& matrix, const Rows& rows,
                                              const std::int32_t* higher, Executor& executor);

}  // namespace exactroc
