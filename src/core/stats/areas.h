// Summaries of a whole curve. Each adds up (or, for the last, maximises) over ranges of scores.
#pragma once

#include <cmath>
#include <optional>

#include "base/executor.h"
#include "rank/tally.h"

namespace exactroc {

// log(1 + x) / x. Past the first thousand rows of a curve, the series is exact to rounding.
inline double log_ratio(double x) {
  constexpr double kSmall = 0x1p-11;
  if (x < kSmall) {
    return 1 - x * (1.0 / 2 - x * (1.0 / 3 - x * (1.0 / 4 - x / 5)));
  }
  return std::isinf(x) ? 0 : std::log1p(x) / x;
}

// What a negative counts for where a `prevalence` is stated.
inline double negative_worth(Counts total, std::optional<double> prevalence) {
  return prevalence ? total.pos / total.neg * (1 - *prevalence) / *prevalence : 1;
}

struct PrArea {
  double average_precision = 0;
  double interpolated = 0;

  friend PrArea operator+(PrArea a, PrArea b) {
    return {a.average_precision + b.average_precision, a.interpolated + b.interpolated};
  }
};

// With a `prevalence`, precision is restated for a population with that share of positives.
PrArea pr_area(const Tally& tally, std::optional<double> prevalence, Executor& executor);

// A range of the false-positive rate (kNegative) or of the true-positive rate (kPositive).
struct RateRange {
  Side side = kNegative;
  double low = 0;
  double high = 1;
};

// The area of sensitivity over false-positive rates, or of specificity over true-positive rates.
double partial_area(const Tally& tally, RateRange range, Executor& executor);

// The two-sample Kolmogorov-Smirnov statistic: the largest |tpr - fpr|.
double ks_distance(const Tally& tally, Executor& executor);

}  // namespace exactroc
