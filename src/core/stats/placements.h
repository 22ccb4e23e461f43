// A row's placement is the share of its pairs that it wins. The AUC is the mean placement in either
// class, and its variance follows from their spread (DeLong, DeLong and Clarke-Pearson 1988).
#pragma once

#include <cstddef>
#include <vector>

#include "base/executor.h"
#include "design/study.h"
#include "rank/ranking.h"

namespace exactroc {

// The placement of a positive and of a negative in each run.
Buffer<Counts> placements_by_run(const Tally& tally, Executor& executor);

// For each class, the mean squared distance of its placements from `auc`.
Counts placement_spread(const Tally& tally, double auc, Executor& executor);

// The AUCs of one group's scores, which must drop the same rows.
struct JointAuc {
  std::vector<double> auc;
  // By pair of scores: on the diagonal an AUC's variance, elsewhere that of the difference. Taking
  // differences first spares two near-identical scores from cancellation.
  std::vector<double> variance;
  Counts total;
  Counts units;  // independent units that hold a positive, and a negative
  std::size_t missing = 0;
};

// With sampling units of several rows, the variance is Obuchowski's (1997).
JointAuc joint_auc(const Study& study, std::size_t group, Executor& executor);

}  // namespace exactroc
