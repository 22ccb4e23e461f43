// How well probabilities agree with outcomes: blocks of neighbouring scores, and mean losses.
#pragma once

#include <algorithm>
#include <cmath>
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

// A block for each of the descending `lowest` scores that has any runs from it up to the one
// before, and one for the runs that are left.
ScoreBlocks blocks_from(const Tally& tally, const Score& score, const std::vector<double>& lowest,
                        Executor& executor);
// The lowest score of a block that lies above `edge`.
inline double just_above(double edge) { return std::nextafter(edge, 2.0); }

// Bins of equal weight, each of which ends at the first score that fills it.
ScoreBlocks equal_blocks(const Tally& tally, const Score& score, double bins, Executor& executor);

// Weighted sums of the two losses.
struct Losses {
  double brier = 0;
  double log = 0;

  // Of forecasting `risk` for these rows. A certain forecast costs nothing, or infinitely much.
  static double brier_of(Counts counts, double risk) {
    return counts.pos * (1 - risk) * (1 - risk) + counts.neg * risk * risk;
  }
  static double log_of(Counts counts, double risk);
  // Of forecasting their own rate.
  static Losses of_rate(Counts counts);
  friend Losses operator+(Losses a, Losses b) { return {a.brier + b.brier, a.log + b.log}; }
};

// Of forecasting each block's own rate.
Losses block_losses(const ScoreBlocks& blocks);

// Weighted sums over the rows of a cell.
struct RiskSums {
  Counts total;
  Losses losses;
  double expected = 0;  // of the scores
  double certain = 0;   // of the rows with a score of 0 or 1
  double wrong = 0;     // of those of them that had the other outcome
  std::size_t missing = 0;

  [[nodiscard]] double weight() const { return total.pos + total.neg; }
  friend RiskSums operator+(const RiskSums& a, const RiskSums& b) {
    return {a.total + b.total,     a.losses + b.losses, a.expected + b.expected,
            a.certain + b.certain, a.wrong + b.wrong,   a.missing + b.missing};
  }
};

// The log loss, which costs most of the time, is 0 unless `with_log`.
RiskSums risk_sums(const Rows& rows, bool with_log, Executor& executor);
RiskSums risk_sums(const Tally& tally, const Score& score, bool with_log, Executor& executor);

}  // namespace exactroc
