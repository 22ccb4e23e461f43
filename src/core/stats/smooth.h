// Smooth models of a ROC curve. ?roc_smooth defines them.
#pragma once

#include <optional>
#include <vector>

#include "base/executor.h"
#include "input/rows.h"
#include "rank/tally.h"

namespace exactroc {

// deviate(fpr) = intercept + slope * deviate(tpr)
struct Line {
  double intercept;
  double slope;
};

// The standard normal quantile of a share strictly between 0 and 1. Workers call it.
using Deviate = double (*)(double);

// By least squares through the points off the edges; none unless two differ in both rates.
std::optional<Line> binormal_line(const Tally& tally, Deviate deviate, Executor& executor);

// The two rates along the curve of kernel-smoothed scores, from the origin to (1, 1). Empty unless
// the scores are finite and not all equal.
std::vector<Counts> density_curve(const Tally& tally, const Score& score, Executor& executor);

// The other rate where the rate of `along` is `rate`: the best one, where the curve has several.
double read_curve(const std::vector<Counts>& curve, Side along, double rate);
double area_under(const std::vector<Counts>& curve);

}  // namespace exactroc
