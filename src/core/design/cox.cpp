#include "design/cox.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "design/cox-fit.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 14;

template <typename Weight>
Buffer<double> scaled_weights(const CoxData& data, Executor& executor, const Weight& weight) {
  Buffer<double> scaled(data.timeline->rows());
  executor.for_items(scaled.size(), kRowsPerTask,
                     [&](std::size_t row) { scaled[row] = weight(row) * data.scale; });
  return scaled;
}

class CoxModel final : public CensoringModel {
 public:
  CoxModel(Timeline times, const Rows& rows, const CensoringTerms& terms, Executor& executor)
      : CensoringModel(std::move(times)),
        data_(timeline(), rows, terms, executor),
        weights_(scaled_weights(data_, executor, [&](std::size_t i) { return rows.weight(i); })),
        fit_(data_, weights_.data(), std::vector<double>(data_.terms), executor) {}

  void weigh(const Cut& cut, const Rows& /*rows*/, std::size_t begin, std::size_t end,
             double* factors) const override {
    for (std::size_t row = begin; row < end; ++row) {
      factors[row - begin] = factor(fit_, cut, row);
    }
  }

  void weigh_again(const Cut& cut, const Rows& rows, const double* weights, double* factors,
                   Executor& executor) const override {
    const Buffer<double> scaled =
        scaled_weights(data_, executor, [=](std::size_t row) { return weights[row]; });
    const CoxFit again(data_, scaled.data(), fit_.coefficients, executor);
    executor.for_items(rows.size, kRowsPerTask,
                       [&](std::size_t row) { factors[row] = factor(again, cut, row); });
  }

  void differentiate(const Cut& cut, const Rows& rows, double* derivatives,
                     Executor& executor) const override {
    const std::vector<double> by_term = through_baseline(cut, rows, derivatives, executor);
    through_coefficients(fit_.solve(by_term), derivatives, executor);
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
  [[nodiscard]] double factor(const CoxFit& fit, const Cut& cut, std::size_t row) const {
    // One such weight already outweighs all others, and its square stays finite.
    constexpr double kMostHazard = 100;
    if (timeline().ending(row) == kDropped) {
      return 0;
    }
    const double baseline = fit.hazard_before[cut.weighed_at(timeline(), row)];
    return std::exp(std::min(fit.relative_hazard[row] * baseline, kMostHazard));
  }
  std::vector<double> through_baseline(const Cut& cut, const Rows& rows, double* derivatives,
                                       Executor& executor) const;
  void through_coefficients(const std::vector<double>& direction, double* derivatives,
                            Executor& executor) const;

  CoxData data_;
  Buffer<double> weights_;
  CoxFit fit_;
};

// Adds what each row does to the baseline hazard while the coefficients stay as they are, and
// returns the estimate's derivative by those.
std::vector<double> CoxModel::through_baseline(const Cut& cut, const Rows& rows,
                                               double* derivatives, Executor& executor) const {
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
  executor.in_turn(rows.size, [&](std::size_t row) {
    if (times.ending(row) != kDropped) {
      const std::uint32_t time = cut.weighed_at(times, row);
      const double by_hazard = derivatives[row] * rows.weight(row) * relative_hazard(row);
      by_step[time] += by_hazard;
      add_by_term(row, by_hazard * hazard_before(time));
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
    const RiskSet& set = fit_.sets[time];
    const Turns turns(set, by_step[time] == 0 ? 0 : data_.ties[time].censored);
    data_.for_rows_at(time, [&](std::size_t row, bool censored) {
      const double own = censored ? by_step[time] : 0;
      const double at_risk =
          -relative_hazard(row) * (outlasted + own * set.weight * turns.later_censored);
      derivatives[row] += data_.scale * (at_risk + own * turns.later);
      add_by_term(row, weights_[row] * at_risk);
    });
    outlasted += by_step[time] * set.weight * turns.later_later;
  });
  return by_term;
}

// Adds the derivative by each row's weight of the likelihood's score in this `direction`.
void CoxModel::through_coefficients(const std::vector<double>& direction, double* derivatives,
                                    Executor& executor) const {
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
      const double product = weights_[row] * relative_hazard(row) * along(row);
      sums[time].censored += censored ? product : 0;
      later += product;
    });
  });
  // Over the times that a row outlasted: their hazard, and that times the mean of along().
  double hazard = 0;
  double centre = 0;
  times.earliest_first(executor, [&](std::size_t time, bool first) {
    hazard = first ? 0 : hazard;
    centre = first ? 0 : centre;
    const RiskSet& set = fit_.sets[time];
    const AtRisk sum = sums[time];
    const bool informs = data_.ties[time].informs;
    const Turns turns(set, informs ? data_.ties[time].censored : 0);
    data_.for_rows_at(time, [&](std::size_t row, bool censored) {
      const double own = along(row);
      double expected = hazard * own - centre;
      double observed = 0;
      if (censored && informs) {
        observed = own - turns.later * sum.later - turns.censored * sum.censored;
        expected += set.weight * (turns.censored * own - turns.later_censored * sum.later -
                                  turns.censored_censored * sum.censored);
      }
      derivatives[row] += data_.scale * (observed - relative_hazard(row) * expected);
    });
    hazard += set.weight * turns.later;
    centre += set.weight * (turns.later_later * sum.later + turns.later_censored * sum.censored);
  });
}

}  // namespace

std::unique_ptr<const CensoringModel> fit_cox(Timeline timeline, const Rows& rows,
                                              const CensoringTerms& terms, Executor& executor) {
  return std::make_unique<CoxModel>(std::move(timeline), rows, terms, executor);
}

}  // namespace exactroc
