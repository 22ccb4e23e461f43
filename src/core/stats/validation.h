// What is reported about the probabilities of one cell, and the moments behind its intervals.
#pragma once

#include <cstddef>
#include <optional>

#include "stats/calibration.h"
#include "stats/logistic.h"
#include "stats/scored-rows.h"

namespace exactroc {

struct Validation {
  // Brier score, log loss, observed over expected, intercept and slope.
  static constexpr std::size_t kEstimates = 5;

  Validation(const Tally& tally, const Score& score, Executor& executor);

  [[nodiscard]] double observed_expected() const { return all.counts.pos / all.expected; }
  [[nodiscard]] UnitSums moments(const ScoredRows& rows, Executor& executor) const;

  ScoreBlock all;
  Losses of_scores;  // means, as are the next two
  Losses of_isotonic;
  Losses of_prevalence;
  double certain = 0;  // the weight of the scores of 0 and 1
  std::optional<LogisticFit> shift;
  std::optional<LogisticFit> line;
};

// A natural cubic spline in the logit of the score.
struct SplineCurve {
  static constexpr std::size_t kKnots = 4;

  SplineCurve(const Tally& tally, const Score& score, Executor& executor);

  // Of kKnots coefficients; those that the model lacks are constant.
  [[nodiscard]] UnitSums moments(const ScoredRows& rows, Executor& executor) const;

  double certain = 0;
  bool straightened = false;  // the classes are too well separated for all the knots
  std::optional<LogisticFit> fit;
};

}  // namespace exactroc
