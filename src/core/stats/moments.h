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
  Counts units;  // independent units with a row in each stratum
  double all_units = 0;
};

UnitSums sum_by_unit(const Study& study, std::size_t group, const Influence& influence,
                     Executor& executor);

}  // namespace exactroc
