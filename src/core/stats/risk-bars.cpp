#include "stats/risk-bars.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <functional>

namespace exactroc {
namespace {

constexpr int kBarsInReach = 40;
constexpr int kMostBars = 80;

// Edges are made by one division, so they are the decimals that a rounded score has.
struct Bars {
  double units;
  double scale;

  [[nodiscard]] double edge(int bar) const { return bar * units / scale; }
  // Counted from 1.
  [[nodiscard]] int bar_of(double risk) const {
    const int near = static_cast<int>(std::min<double>(risk * scale / units + 0.5, kMostBars));
    return std::max(near + static_cast<int>(risk > edge(near)), 1);
  }
};

Bars narrowest_bars(double reach) {
  for (const double scale : {1e8, 1e7, 1e6, 1e5, 1e4, 1e3}) {
    for (const double units : {10, 25, 50}) {
      if (const Bars bars{units, scale}; reach <= bars.edge(kBarsInReach)) {
        return bars;
      }
    }
  }
  return {1, kBarsInReach};
}

// Formatting a double is many times slower than a count.
std::string as_text(double number) {
  if (number < 1e7 && number == std::floor(number)) {
    return std::to_string(static_cast<int>(number));
  }
  std::array<char, 32> text{};
  std::snprintf(text.data(), text.size(), "%.7g", number);
  return text.data();
}

}  // namespace

std::vector<std::string> block_histograms(const Tally& tally, const Score& score,
                                          const ScoreBlocks& blocks, double reach,
                                          Executor& executor) {
  const Bars bars = narrowest_bars(reach);
  std::vector<double> lowest;
  for (int bar = kMostBars; bar > 0; --bar) {
    lowest.push_back(just_above(bars.edge(bar)));
  }
  for (const ScoreBlock& block : blocks) {
    lowest.push_back(block.lowest);
  }
  std::inplace_merge(lowest.begin(), lowest.begin() + kMostBars, lowest.end(), std::greater<>());
  const ScoreBlocks pieces = blocks_from(tally, score, lowest, executor);

  std::vector<std::string> texts(blocks.size());
  auto piece = pieces.rbegin();
  for (std::size_t i = blocks.size(); i-- > 0;) {
    const int first = bars.bar_of(blocks[i].lowest);
    int last = first - 1;
    std::string weights;
    for (; piece != pieces.rend() && piece->lowest <= blocks[i].highest; ++piece) {
      if (const int bar = bars.bar_of(piece->lowest); bar <= kMostBars) {
        while (++last < bar) {
          weights += " 0";
        }
        weights += ' ' + as_text(piece->weight());
      }
    }
    if (last >= first) {
      texts[i] = as_text(bars.edge(first - 1)) + " to " + as_text(bars.edge(last)) + ':' + weights;
    }
  }
  return texts;
}

}  // namespace exactroc
