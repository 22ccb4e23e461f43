#include "stats/validation.h"

#include <algorithm>
#include <cmath>
#include <vector>

namespace exactroc {
namespace {

Losses mean_of(Losses sum, double weight) { return {sum.brier / weight, sum.log / weight}; }

// Zero for a row that the fit leaves out.
Terms fit_derivatives(const std::optional<LogisticFit>& fit, double x, const ScoredRow& row) {
  return fit && std::isfinite(x) ? fit->derivatives(x, row.side, row.weight) : Terms{};
}

std::vector<double> knots_at(const std::vector<double>& shares, const Logits& logits,
                             Executor& executor) {
  std::vector<double> knots = logits.quantiles(shares, executor);
  knots.erase(std::unique(knots.begin(), knots.end()), knots.end());
  return knots;
}

}  // namespace

Validation::Validation(const Tally& tally, const Score& score, Executor& executor) {
  const ScoreBlocks blocks = isotonic_blocks(tally, score, executor);
  for (const ScoreBlock& block : blocks) {
    all.extend(block);
  }
  of_scores = mean_of(score_losses(tally, score, executor), all.weight());
  of_isotonic = mean_of(block_losses(blocks), all.weight());
  of_prevalence = mean_of(block_losses({all}), all.weight());
  const Logits logits(tally, score, executor);
  certain = logits.certain;
  // A certain forecast that is right adds nothing to the likelihood. One that is wrong makes it
  // zero, whatever the coefficients.
  if (std::isfinite(of_scores.log)) {
    shift = fit_logistic(logits, Model::shift(), executor);
    line = fit_logistic(logits, Model::line(logits.mean), executor);
  }
}

UnitSums Validation::moments(const ScoredRows& rows, Executor& executor) const {
  const double ratio = observed_expected();
  const auto derive = [&](const ScoredRow& row, const auto& write) {
    Counts outcome;
    outcome.of(row.side) = 1;
    const Losses loss = Losses::of(outcome, row.score);
    const double x = logit(row.score);
    write(0, (loss.brier - of_scores.brier) / all.weight());
    write(1, (loss.log - of_scores.log) / all.weight());
    write(2, (outcome.pos - ratio * row.score) / all.expected);
    write(3, fit_derivatives(shift, x, row)[0]);
    write(4, fit_derivatives(line, x, row)[1]);
  };
  return rows.moments(kEstimates, Strata::kPooled, {}, executor, derive);
}

// The knots are at the quantiles that Harrell's "Regression Modeling Strategies" recommends.
SplineCurve::SplineCurve(const Tally& tally, const Score& score, Executor& executor) {
  const Logits logits(tally, score, executor);
  certain = logits.certain;
  for (const std::vector<double>& shares :
       {std::vector<double>{0.05, 0.35, 0.65, 0.95}, {0.1, 0.5, 0.9}, {}}) {
    const Model model = Model::spline(logits.mean, knots_at(shares, logits, executor));
    fit = fit_logistic(logits, model, executor);
    if (fit) {
      return;
    }
    straightened = true;
  }
}

UnitSums SplineCurve::moments(const ScoredRows& rows, Executor& executor) const {
  const auto derive = [&](const ScoredRow& row, const auto& write) {
    const Terms derivatives = fit_derivatives(fit, logit(row.score), row);
    for (std::size_t term = 0; term < kKnots; ++term) {
      write(term, derivatives[term]);
    }
  };
  return rows.moments(kKnots, Strata::kPooled, {}, executor, derive);
}

}  // namespace exactroc
