// The histogram of a cell's scores, divided among its blocks, so that a calibration curve carries
// it through whatever is done to its rows.
#pragma once

#include <vector>

#include "stats/calibration.h"

namespace exactroc {

// The weight of the risks above `from` and up to `to`. The first bar also holds 0.
struct RiskBar {
  double from;
  double to;
  double weight;
};

// For each block, its bars that are not empty, in ascending order. They are finer towards 0, so
// that a plot can join them for a linear or a logarithmic axis of any length. histogram_edges in
// R/statistic-calibration.R lists the same edges.
std::vector<std::vector<RiskBar>> block_histograms(const Tally& tally, const Score& score,
                                                   const ScoreBlocks& blocks, Executor& executor);

}  // namespace exactroc
