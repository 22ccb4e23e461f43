// Tables too large for memory arrive as ordered ranges of scores, most positive first. These are
// the summaries of a range that can be merged into those of the whole table.
#pragma once

#include <array>
#include <cstddef>

#include "base/executor.h"
#include "design/study.h"
#include "stats/cutoff.h"
#include "stats/pairs.h"

namespace exactroc {

// The true and false positives at the end of a cell's tally. Where the cell's context has a NaN
// total, no later range holds that class, and the tally's total becomes the count reached: sums of
// fractional weights, added in another order, would miss it by a rounding error.
Counts close_range(Tally& tally, const Study& study, std::size_t cell);

// The pairs of one cell, over the ranges added so far.
class MergedPairs {
 public:
  // `total` is that of the whole table.
  MergedPairs(Counts total, bool whole);

  void add(const Rows& rows, Executor& executor);
  void add(const Pairs<UInt128>& range) { exact_ = exact_ + range; }
  // For fractional weights: each count as a share of its class, or of all the table's pairs.
  void add_shares(const Pairs<double>& range);
  [[nodiscard]] Concordance result() const;

 private:
  bool whole_;
  Counts total_;
  Pairs<UInt128> exact_;
  Pairs<double> shares_;
};

// The optima of a whole curve, among `candidates` that hold those of each of its ranges, in order.
Points best_among(Points candidates, const Criterion& criterion, Counts total, bool whole);

// One class's placements in a range. Their squared distances from any AUC add up to
// `squares + weight * (centre - auc)^2`, which is exactly zero where they all equal it.
struct Deviation {
  double weight = 0;
  double centre = 0;
  double squares = 0;
};
using Deviations = std::array<Deviation, 2>;  // by Side

// Each run weighs its share of its class.
Deviations run_deviations(const Tally& tally, Executor& executor);
// The same for other values than placements.
Deviations run_deviations(const Tally& tally, const Buffer<Counts>& by_run, Executor& executor);
// Each row of the cell weighs its entry in `weights`. Also gives the `end` of the range.
Deviations row_deviations(const Study& study, std::size_t cell, const double* weights, Counts& end,
                          Executor& executor);
// Writes the six numbers, the positives' first.
void write_deviations(const Deviations& deviations, double* out);

}  // namespace exactroc
