#include "design/censoring-model.h"

#include "design/cox.h"
#include "design/score-terms.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;

class KaplanMeier final : public CensoringModel {
 public:
  KaplanMeier(Timeline times, Executor& executor)
      : CensoringModel(std::move(times)), before_(timeline().times()) {
    multiply_out(timeline().at_risk(), before_.data(), executor);
  }

  void weigh(const Cut& cut, const Rows& /*rows*/, std::size_t begin, std::size_t end,
             double* factors) const override {
    invert(cut, before_.data(), begin, end, factors);
  }

  void weigh_again(const Cut& cut, const Rows& rows, const double* weights, double* factors,
                   Executor& executor) const override {
    Scratch::Frame frame(executor.scratch());
    auto* at_risk = frame.take<AtRisk>(before_.size());
    auto* before = frame.take<double>(before_.size());
    timeline().count_again(weights, at_risk, executor);
    multiply_out(at_risk, before, executor);
    executor.for_ranges(rows.size, kRowsPerTask,
                        [&](std::size_t begin, std::size_t end, Executor&) {
                          invert(cut, before, begin, end, factors + begin);
                        });
  }

  // The factor of G at a time is later / (later + censored), and it enters G(t-) at later times.
  void differentiate(const Cut& cut, const Rows& rows, double* derivatives,
                     Executor& executor) const override {
    const Timeline& times = timeline();
    const AtRisk* at_risk = times.at_risk();
    Scratch::Frame frame(executor.scratch());
    // By time: first the derivative by -log G(t-), and then that by the weight of a row ending
    // there. A censored row gets `if_censored` besides.
    auto* through = frame.take<double>(times.times());
    auto* if_censored = frame.take<double>(times.times());
    std::fill_n(through, times.times(), 0);
    executor.in_turn(rows.size, [&](std::size_t i) {
      if (times.ending(i) != kDropped) {
        through[cut.weighed_at(times, i)] += derivatives[i] * rows.weight(i);
      }
    });
    double sum = 0;
    times.latest_first(executor, [&](std::size_t time, bool first) {
      const auto [later, censored] = at_risk[time];
      if_censored[time] = later > 0 ? sum / (later + censored) : 0;
      sum = (first ? 0 : sum) + through[time];
    });
    times.earliest_first(executor, [&](std::size_t time, bool first) {
      const auto [later, censored] = at_risk[time];
      through[time] = first ? 0 : sum;
      sum = through[time] - (later > 0 ? if_censored[time] * (censored / later) : 0);
    });
    executor.for_items(rows.size, kRowsPerTask, [&](std::size_t i) {
      if (const Side ending = times.ending(i); ending != kDropped) {
        const std::uint32_t time = times.time_of(i);
        derivatives[i] += through[time] + if_censored[time] * ending;  // kNegative is 1
      }
    });
  }

  [[nodiscard]] double uncensored_before(std::size_t time) const override { return before_[time]; }
  [[nodiscard]] bool is_one_curve() const override { return timeline().strata() == 1; }

 private:
  void multiply_out(const AtRisk* at_risk, double* before, Executor& executor) const {
    double uncensored = 1;
    timeline().earliest_first(executor, [&](std::size_t time, bool first) {
      const auto [later, censored] = at_risk[time];
      before[time] = first ? 1 : uncensored;
      uncensored = before[time] * (later > 0 ? later / (later + censored) : 0);
    });
  }

  void invert(const Cut& cut, const double* before, std::size_t begin, std::size_t end,
              double* factors) const {
    const Timeline& times = timeline();
    for (std::size_t i = begin; i < end; ++i) {
      factors[i - begin] = times.ending(i) == kDropped ? 0 : 1 / before[cut.weighed_at(times, i)];
    }
  }

  Buffer<double> before_;
};

class KnownWeights final : public CensoringModel {
 public:
  KnownWeights(Timeline times, std::vector<const double*> weights)
      : CensoringModel(std::move(times)), weights_(std::move(weights)) {}

  void weigh(const Cut& cut, const Rows& rows, std::size_t begin, std::size_t end,
             double* factors) const override {
    for (std::size_t i = begin; i < end; ++i) {
      const double given = weights_[cut.horizon][rows.source(i)];
      factors[i - begin] = timeline().ending(i) == kDropped || std::isnan(given) ? 0 : given;
    }
  }
  void weigh_again(const Cut& cut, const Rows& rows, const double* /*weights*/, double* factors,
                   Executor& /*executor*/) const override {
    weigh(cut, rows, 0, rows.size, factors);
  }
  void differentiate(const Cut& /*cut*/, const Rows& /*rows*/, double* /*derivatives*/,
                     Executor& /*executor*/) const override {}
  [[nodiscard]] double uncensored_before(std::size_t /*time*/) const override { return 1; }
  [[nodiscard]] bool is_given() const override { return true; }

 private:
  std::vector<const double*> weights_;
};

}  // namespace

std::unique_ptr<const CensoringModel> fit_censoring(const Rows& follow_up,
                                                    const CensoringTerms& terms,
                                                    Executor& executor) {
  Timeline timeline(follow_up, terms.stratum, executor);
  if (!terms.weights.empty()) {
    return std::make_unique<KnownWeights>(std::move(timeline), terms.weights);
  }
  if (!terms.covariates.empty()) {
    const auto value = [&](std::size_t term, std::size_t row) {
      return terms.covariates[term][follow_up.source(row)];
    };
    return fit_cox(std::move(timeline), follow_up,
                   {terms.covariates.size(), value, terms.frequency}, executor);
  }
  if (!terms.scores.empty()) {
    ScoreTerms scores(timeline, follow_up, terms, executor);
    const auto value = [&](std::size_t term, std::size_t row) { return scores.value(term, row); };
    for (; scores.size() > 0; scores.simplify(executor)) {
      auto model = fit_cox(std::move(timeline), follow_up,
                           {scores.size(), value, terms.frequency, true}, executor);
      if (model->converged()) {
        return model;
      }
      timeline = Timeline(follow_up, terms.stratum, executor);
    }
  }
  return std::make_unique<KaplanMeier>(std::move(timeline), executor);
}

}  // namespace exactroc
