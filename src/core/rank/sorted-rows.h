// Rows in the order of their score, from which tallies under other classes and weights follow
// without ranking again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "rank/ranking.h"

namespace exactroc {

class SortedRows {
 public:
  SortedRows() = default;
  SortedRows(const Rows& rows, Executor& executor);

  // `rows` are those that were sorted, with the same score. They may drop more, but no fewer.
  [[nodiscard]] Tally tally(const Rows& rows, Executor& executor) const {
    return count(rows, false, executor).tally;
  }
  [[nodiscard]] Ranking ranking(const Rows& rows, Executor& executor) const {
    return count(rows, true, executor);
  }

 private:
  Ranking count(const Rows& rows, bool with_runs, Executor& executor) const;
  Segment count_piece(std::size_t piece, const Rows& rows, const Side* sides, Run* runs,
                      std::uint32_t* run_at) const;

  Buffer<Key> keys_;
  Buffer<std::uint32_t> rows_;
  std::vector<std::uint32_t> starts_;  // of pieces, which split no run
};

}  // namespace exactroc
