// Times that differ only by rounding, as exit age minus entry age leaves them, are one time.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/executor.h"

namespace exactroc {

struct MovedTime {
  double from;
  double to;
};

// Each run of near ties takes its smallest value. Returns the times that so have to move, in
// ascending order, and moves each of the `horizons` onto the time that it nearly equals, if any.
std::vector<MovedTime> find_near_ties(const double* times, std::size_t n,
                                      std::vector<double>& horizons, Executor& executor);
// Writes the times as `moves` leaves them. NaN stays as it is.
void move_times(const double* times, std::size_t n, const std::vector<MovedTime>& moves,
                double* out, Executor& executor);

// Writes the rows, counted from 1, from the earliest time to the latest and then any NaN.
void order_times(const double* times, std::size_t n, std::int32_t* order, Executor& executor);

}  // namespace exactroc
