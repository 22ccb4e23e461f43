// Chosen points of a ROC curve.
#pragma once

#include <cstddef>
#include <vector>

#include "base/executor.h"
#include "rank/tally.h"

namespace exactroc {

// The true and false positives when keys up to `key` are called positive; kNoKey calls nobody.
struct Point {
  Key key = kNoKey;
  Counts positives;
};
using Points = std::vector<Point>;

Points join(const std::vector<Points>& parts);

// The point at each of `keys`, which need be neither observed nor sorted.
Points points_at(const Tally& tally, const std::vector<Key>& keys, Executor& executor);

// What is cut into equal steps: the curve's length (tpr + fpr), or the rows (tp + fp).
enum class Measure : std::uint8_t { kLength, kRows };

// The first point at or past each step, without repeats. The last is the end of the curve.
Points points_at_steps(const Tally& tally, Measure measure, double steps, Executor& executor);

// The same two choices among the `known` points of a curve, in order, which include those wanted.
Points points_at(const Points& known, const std::vector<Key>& keys);
Points points_at_steps(const Points& known, Counts total, bool whole, Measure measure,
                       double steps);

// Two points for each of `rates`, between which the curve passes that false-positive rate (`along`
// is kNegative) or reaches that true-positive rate. The first may be the origin; where the curve
// never passes the rate, both are its end.
Points points_across(const Tally& tally, Side along, const std::vector<double>& rates,
                     Executor& executor);
Points points_across(const Points& known, Counts total, Side along,
                     const std::vector<double>& rates);

// The true-positive rate at each of the ascending `fpr`: the top of a vertical stretch, and
// interpolated across a tie.
void sensitivity_at(const Tally& tally, const std::vector<double>& fpr, Executor& executor,
                    double* out);
// The lowest false-positive rate at each of the ascending `tpr`, likewise.
void fpr_at(const Tally& tally, const std::vector<double>& tpr, Executor& executor, double* out);

// The positions of the corners of the upper convex hull of a curve given in order.
std::vector<std::size_t> hull_corners(const double* fp, const double* tp, std::size_t n);

}  // namespace exactroc
