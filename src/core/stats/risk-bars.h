// The histogram of a cell's scores, divided among its blocks, so that a calibration curve carries
// it through whatever is done to its rows.
#pragma once

#include <string>
#include <vector>

#include "stats/calibration.h"

namespace exactroc {

// For each block, text such as "0.1 to 0.175: 12 40 3": the weights in equal bars, each of which
// holds its upper edge. At most 40 bars go up to `reach`, and scores past 80 bars are left out.
// histogram_edges in R/statistic-calibration.R lists every edge that can occur.
std::vector<std::string> block_histograms(const Tally& tally, const Score& score,
                                          const ScoreBlocks& blocks, double reach,
                                          Executor& executor);

}  // namespace exactroc
