// How well probabilities agree with outcomes: blocks of neighbouring scores, and mean losses.
#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include "base/executor.h"
#include "rank/tally.h"

namespace exactroc {

// Consecutive runs of a tally, from the score `highest` down to `lowest`.
struct ScoreBlock {
  Counts counts;
  double expected = 0;  // the weighted sum of its scores
  double highest = 0;
  double lowest = 0;

  [[nodiscard]] double weight() const { return counts.pos + counts.neg; }
  [[nodiscard]] double mean() const { return std::clamp(expected / weight(), lowest, highest); }
  // Appends the block that follows.
  void extend(const ScoreBlock& next) {
    highest = weight() > 0 ? highest : next.highest;
    lowest = next.lowest;
    counts = counts + next.counts;
    expected += next.expected;
  }
};
using ScoreBlocks = std::vector<ScoreBlock>;

// The isotonic fit: a block for each edge of the ROC hull.
ScoreBlocks isotonic_blocks(const Tally& tally, const Score& score, Executor& executor);

// Bins of equal weight, each of which ends at the first score that fills it.
ScoreBlocks equal_blocks(const Tally& tally, const Score& score, double bins, Executor& executor);

// Weighted sums of the two losses.
struct Losses {
  double brier = 0;
  double log = 0;

  // Of forecasting `risk` for these rows. A certain forecast costs nothing, or infinitely much.
  static Losses of(Counts counts, double risk);
  friend Losses operator+(Losses a, Losses b) { return {a.brier + b.brier, a.log + b.log}; }
};

Losses score_losses(const Tally& tally, const Score& score, Executor& executor);
// Of forecasting each block's own rate.
Losses block_losses(const ScoreBlocks& blocks);

}  // namespace exactroc
