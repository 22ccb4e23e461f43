// Parallel looks at a whole column, for the checks that come before any statistic.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "base/executor.h"
#include "input/rows.h"

namespace exactroc {

// The row at which each distinct word first appears, in order; at most `limit` of them.
std::vector<std::size_t> first_rows(Words words, std::size_t n, std::size_t limit,
                                    Executor& executor);

struct WeightScan {
  std::optional<std::size_t> first_invalid;  // negative, infinite or missing
  bool whole = true;
  double total = 0;
};

WeightScan scan_weights(const double* weights, std::size_t n, Executor& executor);

}  // namespace exactroc
