#include "design/cox.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "design/cox-fit.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 14;
constexpr int kMostSplits = 3;  // in turn, which makes up to 8 periods

template <typename Weight>
Buffer<double> scaled_weights(const CoxData& data, Executor& executor, const Weight& weight) {
  Buffer<double> scaled(data.timeline->rows());
  executor.for_items(scaled.size(), kRowsPerTask,
                     [&](std::size_t row) { scaled[row] = weight(row) * data.scale; });
  return scaled;
}

class CoxModel final : public CensoringModel {
 public:
  CoxModel(Timeline times, const Rows& rows, const Covariates& terms, Executor& executor)
      : CensoringModel(std::move(times)),
        data_(timeline(), rows, terms, executor),
        weights_(scaled_weights(data_, executor, [&](std::size_t i) { return rows.weight(i); })),
        fit_(data_, weights_.data(), {0, timeline().times()}, std::vector<double>(data_.terms),
             executor) {
    if (terms.by_period && fit_.converged) {
      split(fit_, kMostSplits, executor);
    }
  }

  void weigh(const Cut& cut, const Rows& /*rows*/, std::size_t begin, std::size_t end,
             double* factors) const override {
    std::fill_n(factors, end - begin, 0);
    for (const CoxFit* fit : fits_before(cut)) {
      add_hazards(*fit, cut, begin, end, factors);
    }
    invert(begin, end, factors);
  }

  void weigh_again(const Cut& cut, const Rows& rows, const double* weights, double* factors,
                   Executor& executor) const override {
    const Buffer<double> scaled =
        scaled_weights(data_, executor, [=](std::size_t row) { return weights[row]; });
    std::fill_n(factors, rows.size, 0);
    for (const CoxFit* fit : fits_before(cut)) {
      const CoxFit again(data_, scaled.data(), fit->period, fit->coefficients, executor);
      add_hazards(again, cut, 0, rows.size, factors);
    }
    invert(0, rows.size, factors);
  }

  void differentiate(const Cut& cut, const Rows& rows, double* derivatives,
                     Executor& executor) const override {
    Scratch::Frame frame(executor.scratch());
    auto* by_hazard = frame.take<double>(rows.size);
    executor.for_items(rows.size, kRowsPerTask, [&](std::size_t row) {
      by_hazard[row] = derivatives[row] * rows.weight(row);
    });
    for (const CoxFit* fit : fits_before(cut)) {
      const std::vector<double> by_term =
          through_baseline(*fit, cut, by_hazard, derivatives, executor);
      through_coefficients(*fit, fit->solve(by_term), derivatives, executor);
    }
  }

  [[nodiscard]] double relative_hazard(std::size_t row) const override {
    return fit_.relative_hazard[row];
  }
  [[nodiscard]] double hazard_before(std::size_t time) const override {
    return fit_.hazard_before[time];
  }
  [[nodiscard]] double uncensored_before(std::size_t time) const override {
    return std::exp(-hazard_before(time));
  }
  [[nodiscard]] bool converged() const override { return fit_.converged; }

 private:
  // Adds to `periods_` those that `whole` falls into, and returns whether it does.
  bool split(const CoxFit& whole, int times, Executor& executor) {
    const std::size_t at = times > 0 ? whole.change_point(data_) : whole.period.end;
    if (at == whole.period.end) {
      return false;
    }
    CoxFit late(data_, weights_.data(), {whole.period.begin, at}, whole.coefficients, executor);
    CoxFit early(data_, weights_.data(), {at, whole.period.end}, whole.coefficients, executor);
    if (!late.converged || !early.converged) {
      return false;
    }
    for (CoxFit* part : {&late, &early}) {
      if (!split(*part, times - 1, executor)) {
        periods_.push_back(std::move(*part));
      }
    }
    return true;
  }
  // The fits whose hazards add up to a row's.
  [[nodiscard]] std::vector<const CoxFit*> fits_before(const Cut& cut) const {
    std::vector<const CoxFit*> fits;
    for (const CoxFit& fit : periods_) {
      if (fit.period.end > cut.outlasting[0]) {
        fits.push_back(&fit);
      }
    }
    return periods_.empty() ? std::vector{&fit_} : fits;
  }
  void add_hazards(const CoxFit& fit, const Cut& cut, std::size_t begin, std::size_t end,
                   double* hazards) const {
    for (std::size_t row = begin; row < end; ++row) {
      if (timeline().ending(row) != kDropped) {
        hazards[row - begin] +=
            fit.relative_hazard[row] * fit.hazard_before[cut.weighed_at(timeline(), row)];
      }
    }
  }
  void invert(std::size_t begin, std::size_t end, double* hazards) const {
    for (std::size_t row = begin; row < end; ++row) {
      double& own = hazards[row - begin];
      own = timeline().ending(row) == kDropped ? 0 : std::exp(std::min(own, kMostHazard));
    }
  }
  std::vector<double> through_baseline(const CoxFit& fit, const Cut& cut, const double* by_hazards,
                                       double* derivatives, Executor& executor) const;
  void through_coefficients(const CoxFit& fit, const std::vector<double>& direction,
                            double* derivatives, Executor& executor) const;

  CoxData data_;
  Buffer<double> weights_;
  CoxFit fit_;                   // to all times
  std::vector<CoxFit> periods_;  // in its place, if there are any
};

// Adds what each row does to the baseline hazard while the coefficients stay as they are, and
// returns the estimate's derivative by those.
std::vector<double> CoxModel::through_baseline(const CoxFit& fit, const Cut& cut,
                                               const double* by_hazards, double* derivatives,
                                               Executor& executor) const {
  const Timeline& times = timeline();
  std::vector<double> by_term(data_.terms);
  const auto add_by_term = [&](std::size_t row, double by_log_hazard) {
    for (std::size_t term = 0; term < data_.terms; ++term) {
      by_term[term] += by_log_hazard * data_.covariates(row)[term];
    }
  };
  Scratch::Frame frame(executor.scratch());
  // By time: the derivative by the hazard before it, and then by its own step of the hazard.
  auto* by_step = frame.take<double>(times.times());
  std::fill_n(by_step, times.times(), 0);
  executor.in_turn(times.rows(), [&](std::size_t row) {
    if (times.ending(row) != kDropped) {
      const std::uint32_t time = cut.weighed_at(times, row);
      const double by_hazard = by_hazards[row] * fit.relative_hazard[row];
      by_step[time] += by_hazard;
      add_by_term(row, by_hazard * fit.hazard_before[time]);
    }
  });
  double sum = 0;
  times.latest_first(executor, [&](std::size_t time, bool first) {
    sum = first ? 0 : sum;
    sum += std::exchange(by_step[time], sum);
  });
  double outlasted = 0;
  times.earliest_first(executor, [&](std::size_t time, bool first) {
    outlasted = first ? 0 : outlasted;
    const RiskSet& set = fit.sets[time];
    const Turns turns(set,
                      fit.ties(data_, time).censored * static_cast<double>(by_step[time] != 0));
    data_.for_rows_at(time, [&](std::size_t row, bool censored) {
      const double own = by_step[time] * static_cast<double>(censored);
      const double at_risk =
          -fit.relative_hazard[row] * (outlasted + own * set.weight * turns.later_censored);
      derivatives[row] += data_.scale * (at_risk + own * turns.later);
      add_by_term(row, weights_[row] * at_risk);
    });
    outlasted += by_step[time] * set.weight * turns.later_later;
  });
  return by_term;
}

// Adds the derivative by each row's weight of the likelihood's score in this `direction`.
void CoxModel::through_coefficients(const CoxFit& fit, const std::vector<double>& direction,
                                    double* derivatives, Executor& executor) const {
  const Timeline& times = timeline();
  const auto along = [&](std::size_t row) {
    return std::inner_product(direction.begin(), direction.end(), data_.covariates(row), 0.0);
  };
  Scratch::Frame frame(executor.scratch());
  auto* sums = frame.take<AtRisk>(times.times());  // of weight, relative hazard and along()
  double later = 0;
  times.latest_first(executor, [&](std::size_t time, bool first) {
    later = first ? 0 : later;
    sums[time] = {later, 0};
    data_.for_rows_at(time, [&](std::size_t row, bool censored) {
      const double product = weights_[row] * fit.relative_hazard[row] * along(row);
      sums[time].censored += product * static_cast<double>(censored);
      later += product;
    });
  });
  // Over the times that a row outlasted: their hazard, and that times the mean of along().
  double hazard = 0;
  double centre = 0;
  times.earliest_first(executor, [&](std::size_t time, bool first) {
    hazard = first ? 0 : hazard;
    centre = first ? 0 : centre;
    const RiskSet& set = fit.sets[time];
    const AtRisk sum = sums[time];
    const bool informs = fit.ties(data_, time).informs;
    const Turns turns(set, fit.ties(data_, time).censored * static_cast<double>(informs));
    data_.for_rows_at(time, [&](std::size_t row, bool censored) {
      const double own = along(row);
      const auto counts = static_cast<double>(censored) * static_cast<double>(informs);
      const double observed =
          counts * (own - turns.later * sum.later - turns.censored * sum.censored);
      const double expected = hazard * own - centre +
                              counts * set.weight *
                                  (turns.censored * own - turns.later_censored * sum.later -
                                   turns.censored_censored * sum.censored);
      derivatives[row] += data_.scale * (observed - fit.relative_hazard[row] * expected);
    });
    hazard += set.weight * turns.later;
    centre += set.weight * (turns.later_later * sum.later + turns.later_censored * sum.censored);
  });
}

}  // namespace

std::unique_ptr<const CensoringModel> fit_cox(Timeline timeline, const Rows& rows,
                                              const Covariates& terms, Executor& executor) {
  return std::make_unique<CoxModel>(std::move(timeline), rows, terms, executor);
}

}  // namespace exactroc
