// The derivative of an area under a curve by the weight of each row.
#pragma once

#include <optional>

#include "rank/ranking.h"
#include "stats/areas.h"
#include "stats/statistics.h"

namespace exactroc {

// Under the ROC curve over a `range` or, without one, under the precision-recall curve.
struct Area {
  std::optional<RateRange> range;
  std::optional<double> prevalence;
  bool interpolated = false;

  // Whether it stays the same when every weight of one class is doubled.
  [[nodiscard]] bool by_class() const { return range || prevalence; }
  [[nodiscard]] double of(const Tally& tally, Executor& executor) const;
};

// Writes a value for every row of the ranking, which is 0 where the row is dropped.
void area_derivatives(const Ranking& ranking, const Area& area, double* out, Executor& executor);

// For independent rows of equal weight, and for one range of a table too: the Deviations of the
// derivatives times their class's total, and then what the range adds to those of all later ones.
Statistic area_deviations_statistic(const Area& area);

}  // namespace exactroc
