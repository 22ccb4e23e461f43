#include "stats/scored-rows.h"

#include <algorithm>

namespace exactroc {

ScoredRows::ScoredRows(const Study& study, std::size_t group, Executor& executor)
    : study_(&study), group_(group), rows_(study.group_size(group)) {
  const Rows rows = study.rows(group, 0);
  const Rows sampled = study.sampled_rows(group);
  executor.for_ranges(
      rows.size, kRowsPerTask, [&](std::size_t begin, std::size_t end, Executor& local) {
        Scratch::Frame frame(local.scratch());
        auto* keys = frame.take<Key>(end - begin);
        auto* sides = frame.take<Side>(end - begin);
        read_rows(rows, begin, end - begin, local.kernels(), keys, sides);
        for (std::size_t i = begin; i < end; ++i) {
          const Side side = sides[i - begin];
          const double copies = study.frequency && side != kDropped ? sampled.weight(i) : 1;
          rows_[i] = {rows.score.threshold(keys[i - begin]), side, rows.weight(i) / copies};
        }
      });
}

Counts ScoredRows::typical_weights(Executor& executor) const {
  const Rows rows = study_->rows(group_, 0);
  Counts total;
  Counts mean;
  // A running mean, since squares of weights could overflow.
  executor.in_turn(rows_.size(), [&](std::size_t i) {
    const Side side = rows_[i].side;
    if (side != kDropped) {
      total.of(side) += rows.weight(i);
      mean.of(side) += (rows_[i].weight - mean.of(side)) * (rows.weight(i) / total.of(side));
    }
  });
  return mean;
}

}  // namespace exactroc
