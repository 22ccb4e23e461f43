// Times that differ only by rounding, as exit age minus entry age leaves them, are one time.
#pragma once

#include <cstddef>
#include <optional>
#include <vector>

#include "base/executor.h"

namespace exactroc {

// Returns the `n` times with each run of near ties at its smallest value, unless none has to move.
// Moves each of the `horizons` onto the time that it nearly equals, if any. NaN stays as it is.
std::optional<Buffer<double>> tie_times(const double* times, std::size_t n,
                                        std::vector<double>& horizons, Executor& executor);

// Writes the rows, counted from 1, from the earliest time to the latest and then any NaN.
void order_times(const double* times, std::size_t n, std::int32_t* order, Executor& executor);

}  // namespace exactroc
