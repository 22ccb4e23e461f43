#include "design/score-terms.h"

#include <algorithm>

#include "design/cox.h"
#include "rank/ranking.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;
constexpr double kMostTerms = 32;  // a fit takes time as their square

// Ranks in a tail of this size count as one. A fit that is extrapolated further can give a single
// row a weight of thousands, the more so the more rows there are.
constexpr double kTail = 0.01;

// Of each row's weighted mid-rank. Empty for a constant score.
Buffer<double> normal_scores(const Rows& rows, double (*quantile)(double), Executor& executor) {
  const Ranking ranking = rank_rows(rows, executor);
  const Tally& tally = ranking.tally;
  if (tally.size < 2) {
    return {};
  }
  const Buffer<double> by_run(tally.size);
  executor.for_each(tally.segments.size(), [&](std::size_t i, Executor&) {
    double* out = &by_run[tally.segments[i].first];
    tally.segments[i].walk([&](const Run& run, Counts above, Counts) {
      const double middle = above.pos + above.neg + (run.counts.pos + run.counts.neg) / 2;
      const double share = middle / (tally.total.pos + tally.total.neg);
      *out++ = quantile(std::clamp(share, kTail, 1 - kTail));
    });
  });
  Buffer<double> by_row(rows.size);
  executor.for_items(rows.size, kRowsPerTask, [&](std::size_t row) {
    by_row[row] = ranking.side[row] == kDropped ? 0 : by_run[ranking.run[row]];
  });
  return by_row;
}

}  // namespace

ScoreTerms::ScoreTerms(const Timeline& timeline, const Rows& rows, const CensoringTerms& given,
                       Executor& executor) {
  double censored = 0;
  executor.in_turn(rows.size, [&](std::size_t row) {
    if (timeline.ending(row) != kDropped) {
      const double copies = given.frequency ? rows.weight(row) : 1;
      const AtRisk at_risk = timeline.at_risk()[timeline.time_of(row)];
      censored += timeline.ending(row) == kNegative && !at_risk.closes() ? copies : 0;
    }
  });
  const double most = std::min(censored / kCensoredPerTerm, kMostTerms);
  Rows scored = rows;
  for (std::size_t i = 0; most >= 1 && i < given.scores.size(); ++i) {
    scored.score = given.scores[i];
    Buffer<double> normal = normal_scores(scored, given.normal_quantile, executor);
    if (normal.size() > 0) {
      normal_.push_back(std::move(normal));
    }
  }
  while (static_cast<double>(size()) > most) {
    simplify(executor);
  }
}

double ScoreTerms::value(std::size_t term, std::size_t row) const {
  if (term < normal_.size()) {
    return normal_[term][row];
  }
  // Knots at the 10th, 50th and 90th centiles, as Harrell (2015) places three.
  constexpr double kKnot = 1.28;
  const auto cube = [](double x) { return x > 0 ? x * x * x : 0; };
  const double z = normal_[term - normal_.size()][row];
  return cube(z + kKnot) - 2 * cube(z) + cube(z - kKnot);
}

void ScoreTerms::simplify(Executor& executor) {
  if (curved_) {
    curved_ = false;
    return;
  }
  curved_ = normal_.size() > 1;
  const auto scores = static_cast<double>(normal_.size());
  executor.for_items(normal_[0].size(), kRowsPerTask, [&](std::size_t row) {
    double sum = 0;
    for (const Buffer<double>& normal : normal_) {
      sum += normal[row];
    }
    normal_[0][row] = sum / scores;
  });
  normal_.resize(curved_ ? 1 : 0);
}

}  // namespace exactroc
