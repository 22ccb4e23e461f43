// From rows and their stages to the input of a sweep.
#pragma once

#include "stats/stages.h"
#include "stats/sweep.h"

namespace exactroc {

// The rows in an order of descending score, with each one's run of tied scores.
struct ScoreOrder {
  ScoreOrder(const Rows& rows, Executor& executor);

  [[nodiscard]] bool has(std::size_t row) const { return side[row] != kDropped; }
  [[nodiscard]] std::size_t place(std::size_t row) const {
    return tied_place.size() > 0 ? tied_place[row] : run[row];
  }

  std::size_t size = 0;  // rows that have a score and an outcome, whatever their weight
  Buffer<Side> side;
  Buffer<std::uint32_t> run;
  Buffer<std::uint32_t> tied_place;  // empty where no scores tie
};

// A row's `id` is its place in the data. One with a start is followed by its opposite, censored
// then, and their ids are twice that place and one more.
Buffer<SweptRow> line_up(const Rows& rows, const Stages& stages, double scale, Executor& executor);

}  // namespace exactroc
