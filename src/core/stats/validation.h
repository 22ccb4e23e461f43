// What is reported about the probabilities of one cell, and the influence behind its intervals.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "stats/calibration.h"
#include "stats/influence.h"
#include "stats/logistic.h"

namespace exactroc {

// Those up to kSlope have derivatives, and those from kIntercept need the scores ranked.
enum class RiskEstimate : std::uint8_t {
  kObserved,
  kExpected,
  kBrier,
  kScaledBrier,
  kLogLoss,
  kObservedExpected,
  kIntercept,
  kSlope,
  kIci,
  kIsotonicBrier,
  kIsotonicLog,
  kFlatBrier,
  kFlatLog,
};
using RiskEstimates = std::vector<RiskEstimate>;

bool needs_ranks(const RiskEstimates& wanted);

// Of one cell. It does only the work that the `wanted` estimates need.
class Validation {
 public:
  Validation(const Study& study, std::size_t cell, const RiskEstimates& wanted, Executor& executor);

  [[nodiscard]] const RiskSums& sums() const { return sums_; }
  [[nodiscard]] double value(RiskEstimate estimate) const;
  // By the weights that the rows were sampled with. The scores must drop the same rows.
  [[nodiscard]] Influence influence(const RiskEstimates& estimates, Executor& executor) const;

 private:
  void fit(const Tally& tally, const RiskEstimates& wanted, Executor& executor);
  [[nodiscard]] double distance_to_spline(const Logits& logits, Executor& executor) const;
  [[nodiscard]] double expected() const { return followed_.expected / followed_.weight(); }
  [[nodiscard]] double observed() const { return sums_.total.pos / sums_.weight(); }

  const Study& study_;
  std::size_t group_;
  std::size_t score_;
  RiskSums sums_;
  RiskSums followed_;  // with the rows whose outcome was censored, at their sampled weights
  Losses isotonic_;
  double ici_ = 0;
  std::optional<LogisticFit> shift_;
  std::optional<LogisticFit> line_;
};

// A logistic regression on a natural cubic spline in the logit of the score.
struct SplineCurve {
  static constexpr std::size_t kKnots = 4;

  SplineCurve(const Logits& logits, Executor& executor);

  bool straightened = false;  // the classes are too well separated for all the knots
  std::optional<LogisticFit> fit;
};

// Of SplineCurve::kKnots coefficients; those that the model lacks are constant.
UnitSums coefficient_moments(const std::optional<LogisticFit>& fit, const Study& study,
                             std::size_t group, Executor& executor);

}  // namespace exactroc
