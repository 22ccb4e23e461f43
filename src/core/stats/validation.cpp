#include "stats/validation.h"

#include <algorithm>
#include <cmath>
#include <initializer_list>
#include <limits>

#include "stats/risk-rows.h"

namespace exactroc {
namespace {

constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();

bool wants(const RiskEstimates& wanted, std::initializer_list<RiskEstimate> any) {
  return std::find_first_of(wanted.begin(), wanted.end(), any.begin(), any.end()) != wanted.end();
}

// Of rows that were drawn all together. `derive(risk, side, weight, write)` calls
// `write(estimate, derivative)` for each of the `estimates`; `weight` is that of one independent
// copy of the row.
template <typename Derive>
Influence risk_influence(const Study& study, std::size_t group, std::size_t score,
                         std::size_t estimates, Executor& executor, const Derive& derive) {
  const Rows rows = study.rows(group, score);
  const Rows sampled = study.sampled_rows(group, score);
  Influence influence;
  influence.side = Buffer<Side>(rows.size);
  influence.pooled_class = Buffer<Side>(rows.size);
  for (std::size_t estimate = 0; estimate < estimates; ++estimate) {
    influence.of_estimate.emplace_back(rows.size);
  }
  const auto visit = [&](std::size_t i, double risk, Side side) {
    const auto write = [&](std::size_t estimate, double derivative) {
      influence.of_estimate[estimate][i] = derivative;
    };
    influence.pooled_class[i] = side;
    influence.side[i] = side == kDropped ? kDropped : kPositive;
    if (side != kDropped) {
      derive(risk, side, rows.weight(i) / (study.repeated ? sampled.weight(i) : 1), write);
      return;
    }
    for (std::size_t estimate = 0; estimate < estimates; ++estimate) {
      write(estimate, 0);
    }
  };
  for_each_risk(rows, executor, visit);
  return influence;
}

// Zero for a row that the fit leaves out.
Terms fit_derivatives(const std::optional<LogisticFit>& fit, double x, Side side, double weight) {
  return fit && std::isfinite(x) ? fit->derivatives(x, side, weight) : Terms{};
}

std::vector<double> knots_at(const std::vector<double>& shares, const Logits& logits,
                             Executor& executor) {
  std::vector<double> knots = logits.quantiles(shares, executor);
  knots.erase(std::unique(knots.begin(), knots.end()), knots.end());
  return knots;
}

}  // namespace

bool needs_ranks(const RiskEstimates& wanted) {
  return std::any_of(wanted.begin(), wanted.end(),
                     [](RiskEstimate estimate) { return estimate >= RiskEstimate::kIntercept; });
}

Validation::Validation(const Study& study, std::size_t cell, const RiskEstimates& wanted,
                       Executor& executor)
    : study_(study),
      group_(cell / study.predictors.size()),
      score_(cell % study.predictors.size()) {
  const Rows rows = study.rows(cell);
  const bool with_log = wants(wanted, {RiskEstimate::kLogLoss});
  if (needs_ranks(wanted)) {
    const Tally tally = study.tally(cell, executor);
    sums_ = risk_sums(tally, rows.score, with_log, executor);
    fit(tally, wanted, executor);
  } else {
    sums_ = risk_sums(rows, with_log, executor);
  }
  followed_ = study.is_reweighted() &&
                      wants(wanted, {RiskEstimate::kExpected, RiskEstimate::kObservedExpected})
                  ? risk_sums(study.sampled_rows(group_, score_), false, executor)
                  : sums_;
}

void Validation::fit(const Tally& tally, const RiskEstimates& wanted, Executor& executor) {
  const Score score = study_.rows(group_, score_).score;
  if (wants(wanted, {RiskEstimate::kIsotonicBrier, RiskEstimate::kIsotonicLog})) {
    isotonic_ = block_losses(isotonic_blocks(tally, score, executor));
  }
  if (!wants(wanted, {RiskEstimate::kIntercept, RiskEstimate::kSlope, RiskEstimate::kIci})) {
    return;
  }
  const Logits logits(tally, score, executor);
  // A certain forecast that is right adds nothing to the likelihood. One that is wrong makes it
  // zero, whatever the coefficients.
  if (sums_.wrong == 0 && wants(wanted, {RiskEstimate::kIntercept})) {
    shift_ = fit_logistic(logits, Model::shift(), executor);
  }
  if (sums_.wrong == 0 && wants(wanted, {RiskEstimate::kSlope})) {
    line_ = fit_logistic(logits, Model::line(logits.mean), executor);
  }
  if (wants(wanted, {RiskEstimate::kIci})) {
    ici_ = distance_to_spline(logits, executor);
  }
}

// The spline does not reach scores of 0 and 1. Their distance is to the rate observed there.
double Validation::distance_to_spline(const Logits& logits, Executor& executor) const {
  const std::optional<LogisticFit> curve = SplineCurve(logits, executor).fit;
  if (!curve) {
    return kUnknown;
  }
  struct Sums {
    double distance;
    double weight;
    Sums operator+(Sums more) const { return {distance + more.distance, weight + more.weight}; }
  };
  const auto distance = [&](Counts counts, double risk) {
    const double weight = counts.pos + counts.neg;
    const double x = logit(risk);
    return Sums{std::isfinite(x) ? weight * std::abs(curve->risk(x) - risk) : 0, weight};
  };
  const Sums sums = sum_over_risks(study_.sampled_rows(group_, score_), executor, distance).first;
  return sums.distance / sums.weight + sums_.wrong / sums_.weight();
}

double Validation::value(RiskEstimate estimate) const {
  const double weight = sums_.weight();
  switch (estimate) {
    case RiskEstimate::kObserved:
      return observed();
    case RiskEstimate::kExpected:
      return expected();
    case RiskEstimate::kBrier:
      return sums_.losses.brier / weight;
    case RiskEstimate::kScaledBrier:
      return 1 - sums_.losses.brier / Losses::of_rate(sums_.total).brier;
    case RiskEstimate::kLogLoss:
      return sums_.losses.log / weight;
    case RiskEstimate::kObservedExpected:
      return observed() / expected();
    case RiskEstimate::kIntercept:
      return shift_ ? shift_->coefficients[0] : kUnknown;
    case RiskEstimate::kSlope:
      return line_ ? line_->coefficients[1] : kUnknown;
    case RiskEstimate::kIci:
      return ici_;
    case RiskEstimate::kIsotonicBrier:
      return isotonic_.brier / weight;
    case RiskEstimate::kIsotonicLog:
      return isotonic_.log / weight;
    case RiskEstimate::kFlatBrier:
      return Losses::of_rate(sums_.total).brier / weight;
    case RiskEstimate::kFlatLog:
      return Losses::of_rate(sums_.total).log / weight;
  }
  return kUnknown;
}

Influence Validation::influence(const RiskEstimates& estimates, Executor& executor) const {
  const double total = sums_.weight();
  const double rate = observed();
  const double mean = expected();
  const double brier = value(RiskEstimate::kBrier);
  const double log_loss = value(RiskEstimate::kLogLoss);
  const double flat = value(RiskEstimate::kFlatBrier);
  const bool fitted = shift_ || line_;
  const auto derive = [&](double risk, Side side, double weight, const auto& write) {
    const double outcome = 1 - static_cast<double>(side);
    const double error = (outcome - risk) * (outcome - risk);
    const double x = fitted ? logit(risk) : 0;
    const auto derivative = [&](RiskEstimate estimate) {
      switch (estimate) {
        case RiskEstimate::kObserved:
          return (outcome - rate) / total;
        case RiskEstimate::kBrier:
          return (error - brier) / total;
        case RiskEstimate::kScaledBrier:
          return (brier / flat * (outcome - rate) * (outcome - rate) - error) / flat / total;
        case RiskEstimate::kLogLoss:
          return (Losses::log_of({outcome, 1 - outcome}, risk) - log_loss) / total;
        case RiskEstimate::kObservedExpected:
          return (outcome - rate) / mean / total;
        case RiskEstimate::kIntercept:
          return fit_derivatives(shift_, x, side, weight)[0];
        case RiskEstimate::kSlope:
          return fit_derivatives(line_, x, side, weight)[1];
        default:
          return 0.0;
      }
    };
    for (std::size_t i = 0; i < estimates.size(); ++i) {
      write(i, derivative(estimates[i]));
    }
  };
  Influence influence = risk_influence(study_, group_, score_, estimates.size(), executor, derive);
  to_sampled_weights(study_, group_, influence, executor);
  // The expected risk does not pass through the censoring weights.
  const Rows rows = study_.sampled_rows(group_, score_);
  const auto add_expected = [&](RiskEstimate estimate, double by_expected) {
    const auto at = std::find(estimates.begin(), estimates.end(), estimate);
    if (at == estimates.end()) {
      return;
    }
    double* values = influence.of_estimate[static_cast<std::size_t>(at - estimates.begin())].data();
    const double factor = by_expected / followed_.weight();
    for_each_risk(rows, executor, [&](std::size_t i, double risk, Side side) {
      values[i] += side == kDropped ? 0 : factor * (risk - mean);
    });
  };
  add_expected(RiskEstimate::kExpected, 1);
  add_expected(RiskEstimate::kObservedExpected, -rate / mean / mean);
  return influence;
}

// The knots are at the quantiles that Harrell's "Regression Modeling Strategies" recommends.
SplineCurve::SplineCurve(const Logits& logits, Executor& executor) {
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

UnitSums coefficient_moments(const std::optional<LogisticFit>& fit, const Study& study,
                             std::size_t group, Executor& executor) {
  const auto derive = [&](double risk, Side side, double weight, const auto& write) {
    const Terms derivatives = fit_derivatives(fit, logit(risk), side, weight);
    for (std::size_t term = 0; term < SplineCurve::kKnots; ++term) {
      write(term, derivatives[term]);
    }
  };
  Influence influence = risk_influence(study, group, 0, SplineCurve::kKnots, executor, derive);
  return influence_moments(study, group, influence, executor);
}

}  // namespace exactroc
