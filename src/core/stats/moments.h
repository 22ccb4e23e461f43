// The one place where rows' influence is added up by sampling unit. R/infer-variance.R turns these
// sums into variances.
#pragma once

#include <cstddef>
#include <vector>

#include "base/executor.h"
#include "design/study.h"

namespace exactroc {

// What the rows of one group do to some estimates. The derivative of an estimate by the weight of
// row i is its value at i, divided by the `scale` of the row's side.
struct Influence {
  std::vector<Buffer<double>> of_estimate;
  // The stratum in which each row was sampled; all kPositive where there is only one.
  Buffer<Side> side;
  Counts scale{1, 1};
  // Empty, unless the rows are one stratum in which the classes still limit what can be known, as
  // under censoring. Then each row's class: kDropped for one in neither, whose influence counts
  // too.
  Buffer<Side> pooled_class;
};

// Sums of squares and products of the units' influence through each stratum.
struct Moments {
  Counts squares;
  double products = 0;
};

struct UnitSums {
  // By pair of estimates: on the diagonal of one estimate, elsewhere of their difference. Taking
  // differences first spares two near-identical estimates from cancellation.
  std::vector<Moments> moments;
  Counts units;      // independent units with a row in each stratum or, if `pooled`, each class
  Counts effective;  // how many units of equal weight those are worth (Kish's effective size)
  Counts steady;     // the same for the squared weights: the units behind a variance
  double all_units = 0;
  bool clustered = false;
  bool pooled = false;
};

UnitSums sum_by_unit(const Study& study, std::size_t group, const Influence& influence,
                     Executor& executor);

}  // namespace exactroc
