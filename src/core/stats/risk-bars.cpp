#include "stats/risk-bars.h"

#include <algorithm>

namespace exactroc {
namespace {

// The first 80 multiples of each round width. An edge is made by one division, so it is the
// decimal that a rounded score has.
std::vector<double> bar_edges() {
  std::vector<double> edges{0};
  for (const double scale : {1e8, 1e7, 1e6, 1e5, 1e4, 1e3}) {
    for (const double units : {10, 25, 50}) {
      for (int bar = 1; bar <= 80; ++bar) {
        edges.push_back(bar * units / scale);
      }
    }
  }
  std::sort(edges.begin(), edges.end());
  edges.erase(std::unique(edges.begin(), edges.end()), edges.end());
  return edges;
}

}  // namespace

std::vector<std::vector<RiskBar>> block_histograms(const Tally& tally, const Score& score,
                                                   const ScoreBlocks& blocks, Executor& executor) {
  static const std::vector<double> edges = bar_edges();
  const auto edge_above = [](double risk) {
    return std::lower_bound(edges.begin() + 1, edges.end() - 1, risk);
  };
  std::vector<double> lowest;
  for (const ScoreBlock& block : blocks) {
    const auto first = edge_above(block.lowest);
    for (auto edge = edge_above(block.highest); edge != first; --edge) {
      lowest.push_back(just_above(*(edge - 1)));
    }
    lowest.push_back(block.lowest);
  }
  const ScoreBlocks pieces = blocks_from(tally, score, lowest, executor);

  std::vector<std::vector<RiskBar>> bars(blocks.size());
  auto piece = pieces.rbegin();
  for (std::size_t i = blocks.size(); i-- > 0;) {
    for (; piece != pieces.rend() && piece->lowest <= blocks[i].highest; ++piece) {
      const auto edge = edge_above(piece->lowest);
      bars[i].push_back({*(edge - 1), *edge, piece->weight()});
    }
  }
  return bars;
}

}  // namespace exactroc
