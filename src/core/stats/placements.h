// A row's placement is the share of its pairs that it wins. The AUC is the mean placement in either
// class, and its variance follows from theirs (DeLong, DeLong and Clarke-Pearson 1988).
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/executor.h"
#include "design/study.h"
#include "rank/ranking.h"
#include "stats/moments.h"
#include "stats/pairs.h"

namespace exactroc {

// The placement of a positive and of a negative in a run.
inline Counts placement(Counts run, Counts above, Counts total) {
  return {1 - (above.neg + run.neg / 2) / total.neg, (above.pos + run.pos / 2) / total.pos};
}
Buffer<Counts> placements_by_run(const Tally& tally, Executor& executor);

struct PlacedRows {
  Concordance pairs;
  Buffer<double> placement;  // 0 for a dropped row, and NaN without the other class
  Buffer<Side> side;
};

// What placements are measured from.
enum class Origin : std::uint8_t { kZero, kAuc };

PlacedRows place_rows(const Rows& rows, Origin origin, Executor& executor);

// The fast path for rows of equal weight: for each class, the sum over its runs of their share of
// the class times the squared distance of their placement from `centre`.
Counts placement_deviation(const Tally& tally, Counts centre, Executor& executor);

// The AUCs of one group's scores, which must drop the same rows.
struct JointAuc {
  std::vector<double> auc;
  UnitSums sums;
  Counts total;
  std::size_t missing = 0;
};

JointAuc joint_auc(const Study& study, std::size_t group, Executor& executor);

}  // namespace exactroc
