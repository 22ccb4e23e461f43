// Summaries of a whole curve. Each adds up (or, for the last, maximises) over ranges of scores.
#pragma once

#include <optional>

#include "base/executor.h"
#include "rank/tally.h"

namespace exactroc {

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
