// The best points of a curve under a criterion.
#pragma once

#include <cstdint>
#include <optional>

#include "base/uint128.h"
#include "stats/curve.h"

namespace exactroc {

// Youden's J is kClosest with norm 1, and accuracy is kCost with equal costs.
enum class Goal : std::uint8_t {
  kClosest,
  kCost,
  kFScore,
  kSensitivity,
  kSpecificity,
  kPrecision,
  kSelectionRate
};

struct Criterion {
  Goal goal = Goal::kClosest;
  double norm = 1;
  double cost_fp = 1;
  double cost_fn = 1;
  double beta = 1;
  double target = 0;
  std::optional<double> prevalence;
};

// What a criterion minimises.
class Loss {
 public:
  Loss(const Criterion& criterion, Counts total, bool whole);

  // Infinite where a target is missed.
  double operator()(Counts positives) const;
  // No point of the curve between these two has a lower loss.
  [[nodiscard]] double bound(Counts before, Counts after) const;
  // The highest loss that may still be a tie with `loss`, given rounding.
  [[nodiscard]] double tie_limit(double loss) const { return loss * (1 + tolerance_); }
  // The optima among `candidates`, which are in curve order.
  [[nodiscard]] Points best_of(Points candidates) const;

 private:
  [[nodiscard]] double distance(double miss, double alarm) const;
  [[nodiscard]] double if_reached(double rate, double loss) const;
  [[nodiscard]] double precision(Counts positives) const;
  [[nodiscard]] double selection_rate(Counts positives) const;
  [[nodiscard]] std::optional<UInt128> exact(Counts positives) const;

  Criterion criterion_;
  Counts total_;
  bool whole_;
  double tolerance_;
  Counts scale_;  // brings each class's counts near 1
  Counts worth_;  // of one scaled count of each class
};

// Every optimum, in curve order; none where a target is out of reach.
Points best_points(const Tally& tally, const Criterion& criterion, Executor& executor);

}  // namespace exactroc
