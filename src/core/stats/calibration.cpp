#include "stats/calibration.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "stats/curve.h"
#include "stats/risk-rows.h"

namespace exactroc {
namespace {

ScoreBlock block_of(const Run& run, const Score& score) {
  const double risk = score.threshold(run.key);
  return {run.counts, risk * (run.counts.pos + run.counts.neg), risk, risk};
}

// Pools the `n` consecutive blocks `piece(i)` along the edges of their hull.
template <typename Piece>
ScoreBlocks pool_along_hull(std::size_t n, const Piece& piece, Executor& executor) {
  Scratch::Frame frame(executor.scratch());
  auto* tp = frame.take<double>(n + 1);
  auto* fp = frame.take<double>(n + 1);
  // A corner has a positive before it and a negative after it. Most points have not, and leaving
  // them out spares the hull as many unpredictable branches.
  auto* ends = frame.take<std::size_t>(n + 1);
  tp[0] = fp[0] = 0;
  ends[0] = 0;
  std::size_t candidates = 1;
  Counts reached;
  for (std::size_t i = 1; i <= n; ++i) {
    const Counts counts = piece(i - 1).counts;
    reached = reached + counts;
    tp[candidates] = reached.pos;
    fp[candidates] = reached.neg;
    ends[candidates] = i;
    candidates += i == n ? 1
                         : static_cast<std::size_t>(counts.pos > 0) &
                               static_cast<std::size_t>(piece(i).counts.neg > 0);
  }
  const std::vector<std::size_t> corners = hull_corners(fp, tp, candidates);
  ScoreBlocks blocks(corners.size() - 1);
  for (std::size_t edge = 0; edge < blocks.size(); ++edge) {
    ScoreBlock block;
    for (std::size_t i = ends[corners[edge]]; i < ends[corners[edge + 1]]; ++i) {
      block.extend(piece(i));
    }
    blocks[edge] = block;
  }
  return blocks;
}

RiskSums sums_at(Counts counts, double risk, bool with_log) {
  const double weight = counts.pos + counts.neg;
  const Losses losses{Losses::brier_of(counts, risk), with_log ? Losses::log_of(counts, risk) : 0};
  RiskSums sums{counts, losses, weight * risk};
  if (risk == 0 || risk == 1) {
    sums.certain = weight;
    sums.wrong = risk == 0 ? counts.pos : counts.neg;
  }
  return sums;
}

}  // namespace

// A corner of the whole hull is also one of its own segment's, so segments are pooled apart first.
ScoreBlocks isotonic_blocks(const Tally& tally, const Score& score, Executor& executor) {
  const auto pool_segment = [&](const Segment& segment, Executor& local) {
    return pool_along_hull(
        segment.size, [&](std::size_t i) { return block_of(segment.runs[i], score); }, local);
  };
  std::vector<ScoreBlocks> parts(tally.segments.size());
  executor.for_each(parts.size(), [&](std::size_t i, Executor& local) {
    parts[i] = pool_segment(tally.segments[i], local);
  });
  ScoreBlocks pieces;
  for (const ScoreBlocks& part : parts) {
    pieces.insert(pieces.end(), part.begin(), part.end());
  }
  return pool_along_hull(
      pieces.size(), [&](std::size_t i) { return pieces[i]; }, executor);
}

ScoreBlocks blocks_from(const Tally& tally, const Score& score, const std::vector<double>& lowest,
                        Executor& executor) {
  using Piece = std::pair<std::size_t, ScoreBlock>;
  const auto parts = tally.map(executor, [&](const Segment& segment) {
    std::vector<Piece> part;
    auto bin = lowest.begin();
    const Run* const end = segment.runs + segment.size;
    for (const Run* run = segment.runs; run != end;) {
      ScoreBlock piece = block_of(*run++, score);
      bin = std::lower_bound(bin, lowest.end(), piece.lowest, std::greater<>());
      const double floor = bin == lowest.end() ? -1 : *bin;
      for (; run != end && score.threshold(run->key) >= floor; ++run) {
        piece.extend(block_of(*run, score));
      }
      part.emplace_back(bin - lowest.begin(), piece);
    }
    return part;
  });
  ScoreBlocks blocks;
  std::size_t open = lowest.size() + 1;
  for (const std::vector<Piece>& part : parts) {
    for (const auto& [bin, piece] : part) {
      if (std::exchange(open, bin) != bin) {
        blocks.emplace_back();
      }
      blocks.back().extend(piece);
    }
  }
  return blocks;
}

ScoreBlocks equal_blocks(const Tally& tally, const Score& score, double bins, Executor& executor) {
  if (tally.size == 0) {
    return {};
  }
  const Points ends = points_at_steps(tally, Measure::kRows, bins, executor);
  // Runs too light to change the total can follow the last end; they join the last bin.
  std::vector<double> lowest(ends.size() - 1);
  std::transform(ends.begin(), ends.end() - 1, lowest.begin(),
                 [&](const Point& end) { return score.threshold(end.key); });
  return blocks_from(tally, score, lowest, executor);
}

double Losses::log_of(Counts counts, double risk) {
  return (counts.pos > 0 ? -counts.pos * std::log(risk) : 0) +
         (counts.neg > 0 ? -counts.neg * std::log1p(-risk) : 0);
}

// Both losses treat the classes alike, and the rarer one's rate is not rounded to 1.
Losses Losses::of_rate(Counts counts) {
  const auto [rare, common] = std::minmax(counts.pos, counts.neg);
  const double rate = rare / (rare + common);
  return {brier_of({rare, common}, rate), log_of({rare, common}, rate)};
}

Losses block_losses(const ScoreBlocks& blocks) {
  Losses sum;
  for (const ScoreBlock& block : blocks) {
    sum = sum + Losses::of_rate(block.counts);
  }
  return sum;
}

RiskSums risk_sums(const Rows& rows, bool with_log, Executor& executor) {
  auto [sums, missing] = sum_over_risks(
      rows, executor, [=](Counts counts, double risk) { return sums_at(counts, risk, with_log); });
  sums.missing = missing;
  return sums;
}

RiskSums risk_sums(const Tally& tally, const Score& score, bool with_log, Executor& executor) {
  RiskSums sums = tally.sum(executor, [&](const Segment& segment) {
    RiskSums sum;
    for (const Run* run = segment.runs; run != segment.runs + segment.size; ++run) {
      sum = sum + sums_at(run->counts, score.threshold(run->key), with_log);
    }
    return sum;
  });
  sums.missing = tally.missing;
  return sums;
}

}  // namespace exactroc
