#include "stats/logistic.h"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

namespace exactroc {
namespace {

using Matrix = std::array<Terms, kMostTerms>;

constexpr std::size_t kRunsPerTask = std::size_t{1} << 14;

double dot(const Terms& a, const Terms& b, std::size_t size) {
  return std::inner_product(a.begin(), a.begin() + size, b.begin(), 0.0);
}

Terms times(const Matrix& matrix, const Terms& vector, std::size_t size) {
  Terms product{};
  for (std::size_t i = 0; i < size; ++i) {
    product[i] = dot(matrix[i], vector, size);
  }
  return product;
}

// Of a positive definite matrix, by sweeping; nothing if rounding has made it singular.
std::optional<Matrix> invert(const Matrix& matrix, std::size_t size) {
  Matrix swept = matrix;
  for (std::size_t k = 0; k < size; ++k) {
    const double pivot = swept[k][k];
    if (!(pivot > 1e-13 * matrix[k][k])) {
      return std::nullopt;
    }
    swept[k][k] = 1;
    for (double& value : swept[k]) {
      value /= pivot;
    }
    for (std::size_t i = 0; i < size; ++i) {
      const double factor = i == k ? 0 : std::exchange(swept[i][k], 0);
      for (std::size_t j = 0; j < size; ++j) {
        swept[i][j] -= factor * swept[k][j];
      }
    }
  }
  return swept;
}

// The probability of each class, both to full precision.
Counts class_risks(double log_odds) {
  const double odds = std::exp(-std::abs(log_odds));
  const double likelier = 1 / (1 + odds);
  // A table, since over rows in no order a branch would be a coin toss.
  const std::array<double, 2> risks{odds * likelier, likelier};
  return {risks[std::size_t{log_odds > 0}], risks[std::size_t{!(log_odds > 0)}]};
}

// The log-likelihood's gradient, and minus its second derivatives.
struct Curvature {
  Terms gradient{};
  Matrix information{};
};

// `kSize` is at least the model's; knowing it keeps the sums in registers.
template <std::size_t kSize>
Curvature add_runs(const LogitRun* run, const LogitRun* end, const Model& model,
                   const Terms& coefficients) {
  Curvature sums;
  for (; run != end; ++run) {
    const Terms terms = model.terms<kSize>(run->logit);
    const Counts risk =
        class_risks(dot(terms, coefficients, kSize) + (kSize == 1 ? run->logit : 0));
    const double residual = run->counts.pos * risk.neg - run->counts.neg * risk.pos;
    const double weight = (run->counts.pos + run->counts.neg) * risk.pos * risk.neg;
    for (std::size_t i = 0; i < kSize; ++i) {
      sums.gradient[i] += residual * terms[i];
      for (std::size_t j = 0; j <= i; ++j) {
        sums.information[i][j] += weight * terms[i] * terms[j];
      }
    }
  }
  return sums;
}

template <std::size_t kSize>
Terms derivatives_of(const LogisticFit& fit, double x, Side side, double weight) {
  constexpr double kMostLeverage = 0.9;
  const Terms terms = fit.model.terms<kSize>(x);
  const Counts risk = class_risks(dot(terms, fit.coefficients, kSize) + (kSize == 1 ? x : 0));
  const Terms by = times(fit.inverse_information, terms, kSize);
  const double leverage = weight * risk.pos * risk.neg * dot(terms, by, kSize);
  const double residual =
      Counts{risk.neg, -risk.pos}.of(side) / (1 - std::min(leverage, kMostLeverage));
  return {by[0] * residual, by[1] * residual, by[2] * residual, by[3] * residual};
}

Curvature curvature_at(const Buffer<LogitRun>& runs, const Model& model, const Terms& coefficients,
                       Executor& executor) {
  const auto add = model.size() == 1   ? add_runs<1>
                   : model.size() == 2 ? add_runs<2>
                                       : add_runs<kMostTerms>;
  std::vector<Curvature> parts(Executor::range_count(runs.size(), kRunsPerTask));
  executor.for_ranges(runs.size(), kRunsPerTask, [&](std::size_t i, std::size_t end, Executor&) {
    parts[i / kRunsPerTask] = add(runs.data() + i, runs.data() + end, model, coefficients);
  });
  Curvature sums;
  for (const Curvature& part : parts) {
    for (std::size_t i = 0; i < model.size(); ++i) {
      sums.gradient[i] += part.gradient[i];
      for (std::size_t j = 0; j <= i; ++j) {
        sums.information[j][i] = sums.information[i][j] += part.information[i][j];
      }
    }
  }
  return sums;
}

// A bound on how far `step` moves any run's log-odds. Each term is largest at an end.
double reach_of(const Terms& step, const Buffer<LogitRun>& runs, const Model& model) {
  const Terms top = model.terms(runs[0].logit);
  const Terms bottom = model.terms(runs[runs.size() - 1].logit);
  double reach = 0;
  for (std::size_t i = 0; i < model.size(); ++i) {
    reach += std::abs(step[i]) * std::max(std::abs(top[i]), std::abs(bottom[i]));
  }
  return reach;
}

// Newton's method. A step is sure to raise the likelihood if that still rises where it ends, or if
// it moves no log-odds by more than 1; otherwise it is halved. So no logarithm is needed.
std::optional<LogisticFit> climb(const Buffer<LogitRun>& runs, const Model& model, Terms at,
                                 Executor& executor) {
  constexpr int kMostSteps = 100;
  constexpr double kSettled = 1e-6;  // the error that such a step leaves is about its square
  constexpr double kFurthest = 1e4;
  const std::size_t size = model.size();
  Curvature here = curvature_at(runs, model, at, executor);
  for (int steps = 0; steps < kMostSteps; ++steps) {
    const std::optional<Matrix> inverse = invert(here.information, size);
    const Terms step = inverse ? times(*inverse, here.gradient, size) : Terms{};
    const double reach = reach_of(step, runs, model);
    if (!inverse || !std::isfinite(reach)) {
      break;
    }
    const Terms from = at;
    double length = 2 * std::min(1.0, kFurthest / reach);
    do {
      length /= 2;
      for (std::size_t i = 0; i < size; ++i) {
        at[i] = from[i] + length * step[i];
      }
      if (reach < kSettled) {
        return LogisticFit{model, at, *inverse};
      }
      here = curvature_at(runs, model, at, executor);
    } while (length * reach > 1 && dot(here.gradient, step, size) < 0);
  }
  return std::nullopt;
}

// A fit to pooled neighbours costs little, and leaves about two passes over all the runs.
std::optional<LogisticFit> fit_from(const Buffer<LogitRun>& runs, const Model& model,
                                    const Terms& start, Executor& executor) {
  constexpr std::size_t kPooled = 32;
  if (runs.size() < 64 * kPooled) {
    return climb(runs, model, start, executor);
  }
  const Buffer<LogitRun> pooled(Executor::range_count(runs.size(), kPooled));
  executor.for_items(pooled.size(), kRunsPerTask / kPooled, [&](std::size_t pool) {
    LogitRun sum{0, {}};
    for (std::size_t i = pool * kPooled; i < std::min(runs.size(), (pool + 1) * kPooled); ++i) {
      sum.logit += runs[i].logit * (runs[i].counts.pos + runs[i].counts.neg);
      sum.counts = sum.counts + runs[i].counts;
    }
    const double weight = sum.counts.pos + sum.counts.neg;
    pooled[pool] = {weight > 0 ? sum.logit / weight : runs[pool * kPooled].logit, sum.counts};
  });
  const std::optional<LogisticFit> rough = fit_from(pooled, model, start, executor);
  return climb(runs, model, rough ? rough->coefficients : start, executor);
}

}  // namespace

Logits::Logits(const Tally& tally, const Score& score, Executor& executor)
    : scale(unit_scale(tally.total.pos + tally.total.neg)) {
  if (tally.size == 0) {
    return;
  }
  const auto is_at = [&](const Run& run, double risk) {
    const bool found = score.threshold(run.key) == risk;
    certain += found ? run.counts.pos + run.counts.neg : 0;
    return static_cast<std::size_t>(found);
  };
  const Segment& lowest = tally.segments.back();
  first = is_at(tally.segments[0].runs[0], 1);
  const std::size_t end = tally.size - is_at(lowest.runs[lowest.size - 1], 0);
  runs = Buffer<LogitRun>(end - first);
  const auto sums = tally.map(executor, [&](const Segment& segment) {
    LogitRun sum{0, {}};
    const std::size_t last = std::min(end, segment.first + segment.size);
    for (std::size_t i = std::max(first, segment.first); i < last; ++i) {
      const Run& run = segment.runs[i - segment.first];
      const Counts counts{run.counts.pos * scale, run.counts.neg * scale};
      const double x = logit(score.threshold(run.key));
      runs[i - first] = {x, counts};
      sum = {sum.logit + x * (counts.pos + counts.neg), sum.counts + counts};
    }
    return sum;
  });
  for (const LogitRun& sum : sums) {
    mean += sum.logit;
    total = total + sum.counts;
  }
  mean /= total.pos + total.neg;
}

std::vector<double> Logits::quantiles(const std::vector<double>& shares, Executor& executor) const {
  constexpr double kSlack = 1 - 1e-13;  // so that 35 rows of 100 reach 0.35
  std::vector<double> found;
  double below = 0;
  executor.in_turn(runs.size(), [&](std::size_t i) {
    const LogitRun& run = runs[runs.size() - 1 - i];
    below += run.counts.pos + run.counts.neg;
    while (found.size() < shares.size() &&
           below >= shares[found.size()] * (total.pos + total.neg) * kSlack) {
      found.push_back(run.logit);
    }
  });
  return found;
}

bool Logits::classes_overlap() const {
  const auto above = [&](Side high, Side low) {
    std::size_t top = 0;
    std::size_t end = runs.size();
    while (top < end && !(runs[top].counts.of(high) > 0)) {
      ++top;
    }
    while (top < end && !(runs[end - 1].counts.of(low) > 0)) {
      --end;
    }
    return top < end && runs[top].logit > runs[end - 1].logit;
  };
  return above(kPositive, kNegative) && above(kNegative, kPositive);
}

Model Model::spline(double centre, const std::vector<double>& knots) {
  Model model = line(centre);
  model.size_ = std::clamp<std::size_t>(knots.size(), 2, kMostTerms);
  std::copy_n(knots.begin(), std::min(knots.size(), kMostTerms), model.knots_.begin());
  const double last = model.knots_[model.size_ - 1];
  for (std::size_t i = 0; model.size_ > 2 && i + 1 < model.size_; ++i) {
    model.scales_[i] = 1 / ((last - knots[i]) * (last - knots[0]));
  }
  return model;
}

double Model::log_odds(double x, const Terms& coefficients) const {
  return size_ == 1 ? coefficients[0] + x : dot(terms(x), coefficients, kMostTerms);
}

double LogisticFit::risk(double x) const {
  return class_risks(model.log_odds(x, coefficients)).pos;
}

double LogisticFit::variance(double x) const {
  const Terms terms = model.terms(x);
  return dot(terms, times(inverse_information, terms, model.size()), model.size());
}

Terms LogisticFit::derivatives(double x, Side side, double weight) const {
  return model.size() == 1   ? derivatives_of<1>(*this, x, side, weight)
         : model.size() == 2 ? derivatives_of<2>(*this, x, side, weight)
                             : derivatives_of<kMostTerms>(*this, x, side, weight);
}

std::optional<LogisticFit> fit_logistic(const Logits& logits, const Model& model,
                                        Executor& executor) {
  const bool shift = model.size() == 1;
  if (!(logits.total.pos > 0 && logits.total.neg > 0 && (shift || logits.classes_overlap()))) {
    return std::nullopt;
  }
  const Terms flat{std::log(logits.total.pos / logits.total.neg) - (shift ? logits.mean : 0)};
  std::optional<LogisticFit> fit = fit_from(logits.runs, model, flat, executor);
  if (fit) {
    for (Terms& row : fit->inverse_information) {
      for (double& value : row) {
        value *= logits.scale;
      }
    }
  }
  return fit;
}

}  // namespace exactroc
