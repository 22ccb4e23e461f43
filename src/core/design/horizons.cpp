#include "design/horizons.h"

#include <algorithm>
#include <array>
#include <stdexcept>
#include <utility>

#include "base/kish.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;
constexpr std::size_t kMostClassified = std::size_t{1} << 20;  // rows times horizons
// Below this efficiency of weights that differ by row, simulated intervals cover about 70%.
constexpr double kLeastEfficiency = 0.1;
constexpr double kMostStranded = 0.01;  // of the weight; about the relative bias of a risk

struct FactorSums {
  double rows = 0;
  // Powers of 1 / G, times the weight.
  double zeroth = 0;
  double first = 0;
  double second = 0;

  // The weights as sampled count as copies, so that only those of censoring lower it.
  [[nodiscard]] double efficiency() const {
    return rows > 0 ? kish_size(first / zeroth, second / zeroth) : 1;
  }
  void add(FactorSums more) {
    *this = {rows + more.rows, zeroth + more.zeroth, first + more.first, second + more.second};
  }
};

// By side; under kDropped, the censored rows without a class.
using SumsBySide = std::array<FactorSums, 3>;

}  // namespace

// One group and score at one horizon.
class Horizons::View {
 public:
  View(const Horizons& all, std::size_t group, std::size_t predictor)
      : model(all.censoring(group, predictor)),
        timeline(model.timeline()),
        rows(all.followed(group, predictor)),
        cut{{}, group % all.size()},
        of_interest_(all.event_.of_interest) {
    const double horizon = all.horizon(group);
    std::vector<AtRisk> event_free;  // by stratum: followed past the horizon, and censored on it
    AtRisk total{0, 0};
    double stranded = 0;
    double weight = 0;
    bool ends_early = false;
    for (std::size_t stratum = 0; stratum < timeline.strata(); ++stratum) {
      weight += timeline.weight(stratum);
      past_.push_back(timeline.first_reached(stratum, horizon));
      const bool reached = past_.back() < timeline.first_time(stratum + 1);
      event_free.push_back(reached ? timeline.at_risk()[past_.back()] : AtRisk{0, 0});
      if (!reached) {
        event_free.back().later = timeline.weight(stratum);
      } else if (timeline.time(past_.back()) < horizon) {
        if (event_free.back().later == 0 && !model.is_given()) {
          stranded += event_free.back().censored / model.uncensored_before(past_.back());
        }
        ends_early = ends_early || (event_free.back().later == 0 && event_free.back().censored > 0);
        event_free.back().censored = 0;
      }
      total = {total.later + event_free.back().later, total.censored + event_free.back().censored};
    }
    // Where many are censored on the horizon, the study ends there and they are controls too.
    const bool closes = 9 * total.censored > total.later;
    for (std::size_t stratum = 0; stratum < timeline.strata(); ++stratum) {
      const auto [later, censored] = event_free[stratum];
      cut.outlasting.push_back(past_[stratum] + unsigned{censored > 0 && (closes || later == 0)});
    }
    ends_there = closes && total.later == 0;
    // Beyond the last censored row nothing stands for those who are still free of events.
    const bool unresolved = ends_early && total.later + total.censored == 0;
    is_stranded_ = !unresolved && stranded > kMostStranded * weight;
    by_ending_ = {all.event_.event_free || unresolved ? kDropped : kNegative, kPositive, kDropped,
                  kDropped};
  }

  // kDropped where the row has no class.
  [[nodiscard]] Side side(std::size_t i) const {
    const Side ending = timeline.ending(i);
    if (ending == kDropped) {
      return kDropped;
    }
    const std::uint32_t stratum = timeline.stratum_of(i);
    const std::uint32_t time = timeline.time_of(i);
    if (time < cut.outlasting[stratum] && (time < past_[stratum] || ending == kNegative)) {
      return kNegative;
    }
    // A table, since a branch on how the row ends would be a coin toss.
    return by_ending_[2U * ending + static_cast<unsigned>(of_interest_[rows.source(i)] == 1)];
  }

  // Calls `use(begin, end, factors)` for each range of rows, with the 1 / G of each.
  template <typename Use>
  void for_factors(Executor& executor, const Use& use) const {
    executor.for_ranges(rows.size, kRowsPerTask,
                        [&](std::size_t begin, std::size_t end, Executor& local) {
                          Scratch::Frame frame(local.scratch());
                          auto* factors = frame.take<double>(end - begin);
                          model.weigh(cut, rows, begin, end, factors);
                          use(begin, end, factors);
                        });
  }

  // Also calls `use(i, side, factor)` for each row.
  template <typename Use>
  Observed observe(bool frequency, Executor& executor, const Use& use) const {
    std::vector<SumsBySide> parts(Executor::range_count(rows.size, kRowsPerTask));
    for_factors(executor, [&](std::size_t begin, std::size_t end, const double* factors) {
      SumsBySide by_side;
      for (std::size_t i = begin; i < end; ++i) {
        const Side own = side(i);
        const double factor = factors[i - begin];
        const bool counts = own == kDropped ? timeline.ending(i) == kNegative : factor > 0;
        const double weight = rows.weight(i) * static_cast<double>(counts);
        by_side[own].add({frequency ? weight : static_cast<double>(counts), weight, weight * factor,
                          weight * factor * factor});
        use(i, own, factor);
      }
      parts[begin / kRowsPerTask] = by_side;
    });
    SumsBySide sums;
    for (const SumsBySide& part : parts) {
      for (const Side each : {kPositive, kNegative, kDropped}) {
        sums[each].add(part[each]);
      }
    }
    FactorSums both = sums[kPositive];
    both.add(sums[kNegative]);
    const double efficiency =
        std::min({both.efficiency(), sums[kPositive].efficiency(), sums[kNegative].efficiency()});
    return {{sums[kPositive].rows, sums[kNegative].rows},
            sums[kDropped].rows,
            ends_there,
            efficiency < kLeastEfficiency && !model.is_one_curve(),
            is_stranded_,
            model.converged()};
  }

  const CensoringModel& model;
  const Timeline& timeline;
  Rows rows;
  Cut cut;
  bool ends_there = false;

 private:
  bool is_stranded_ = false;
  const std::int32_t* of_interest_;
  std::vector<std::uint32_t> past_;  // by stratum: the end of its times that are past the horizon
  std::array<Side, 4> by_ending_{};
};

CensoringModels fit_each_group(const Study& follow_up, const CensoringTerms& terms,
                               Executor& executor) {
  CensoringModels models(follow_up.groups);
  const std::size_t passes = 1 + 4 * terms.covariates.size() + 8 * terms.scores.size();
  follow_up.schedule(1, passes, executor, [&](std::size_t group, Executor& local) {
    models[group] = fit_censoring(follow_up.rows(group, 0), terms, local);
  });
  return models;
}

Horizons::Horizons(Study follow_up, Event event)
    : follow_up_(std::move(follow_up)), event_(std::move(event)) {}

double Horizons::horizon(std::size_t group) const {
  const Rows rows = follow_up_.rows(group / size(), 0);
  return event_.own_horizon != nullptr && rows.size > 0 ? event_.own_horizon[rows.source(0)]
                                                        : event_.horizons[group % size()];
}

Rows Horizons::followed(std::size_t group, std::size_t predictor) const {
  Rows rows = follow_up_.rows(group / size(), predictor);
  rows.truth = sample(group, predictor).ended;
  if (event_.by_horizon[predictor]) {
    Words& words = rows.score.words;
    words.data = words.address(group % size() * follow_up_.predictors[0].size);
  }
  return rows;
}

std::size_t Horizons::classify_rows(std::size_t first, Executor& executor) {
  if (first == first_classified_ && !classes_of_.empty()) {
    return classes_of_.size() / scores();
  }
  const std::size_t n = follow_up_.predictors[0].size;
  first_classified_ = first;
  classes_of_.clear();
  // Scores that lack the same rows share their classes. For each of those: a horizon and a score.
  std::vector<std::pair<std::size_t, std::size_t>> wanted;
  std::size_t horizon = first;
  do {
    const std::size_t begin = classes_of_.size();
    for (std::size_t predictor = 0; predictor < scores(); ++predictor) {
      const std::size_t alike = first_alike(horizon, predictor);
      classes_of_.push_back(alike == predictor ? wanted.size() : classes_of_[begin + alike]);
      if (alike == predictor) {
        wanted.emplace_back(horizon, predictor);
      }
    }
  } while (++horizon < size() && (wanted.size() + 1) * n <= kMostClassified);
  while (classes_.size() < wanted.size()) {
    classes_.push_back({Buffer<std::int32_t>(n), Buffer<double>(n)});
  }
  follow_up_.schedule(wanted.size(), 1, executor, [&](std::size_t item, Executor& local) {
    const auto [at, predictor] = wanted[item % wanted.size()];
    classify(item / wanted.size() * size() + at, predictor, classes_[item % wanted.size()], local);
  });
  return horizon - first;
}

void Horizons::classify(std::size_t group, std::size_t predictor, const Classes& out,
                        Executor& executor) const {
  const View view(*this, group, predictor);
  const auto write = [&](std::size_t i, Side side, double factor) {
    const std::size_t row = view.rows.source(i);
    const double weight = view.rows.weight(i) * factor;
    out.truth[row] = side;
    if (view.timeline.ending(i) == kDropped) {  // it keeps its weight, to count as missing
      out.weights[row] = view.rows.weight(i);
    } else {
      out.weights[row] = (event_.counts_rows ? static_cast<double>(weight > 0) : weight) *
                         static_cast<double>(side != kDropped);
    }
  };
  if (const Observed seen = view.observe(false, executor, write);
      seen.dominated || seen.stranded || !seen.converged) {
    executor.for_items(view.rows.size, kRowsPerTask, [&](std::size_t i) { write(i, kDropped, 0); });
  }
}

Rows Horizons::classified(std::size_t group, std::size_t predictor) const {
  const std::size_t place = group % size() - first_classified_;  // huge for an earlier horizon
  if (place >= classes_of_.size() / scores()) {
    throw std::logic_error("a horizon's rows were read outside its task");
  }
  const Classes& classes = classes_[classes_of_[place * scores() + predictor]];
  Rows rows = followed(group, predictor);
  rows.truth = {{classes.truth.data(), sizeof(std::int32_t)}, kPositive, kNegative};
  rows.weights = classes.weights.data();
  rows.whole = false;
  return rows;
}

void Horizons::sort_scores(Executor& executor) {
  sorted_.resize(follow_up_.cells());
  follow_up_.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    if (!event_.by_horizon[cell % scores()]) {
      sorted_[cell] = SortedRows(follow_up_.rows(cell), local);
    }
  });
}

const SortedRows* Horizons::sorted(std::size_t group, std::size_t predictor) const {
  return sorted_.empty() || event_.by_horizon[predictor]
             ? nullptr
             : &sorted_[group / size() * scores() + predictor];
}

std::size_t Horizons::first_alike(std::size_t group, std::size_t predictor) const {
  const std::size_t* samples = &event_.sample[group % size() * scores()];
  return static_cast<std::size_t>(std::find(samples, samples + predictor, samples[predictor]) -
                                  samples);
}

Observed Horizons::observed(std::size_t group, std::size_t predictor, Executor& executor) const {
  return View(*this, group, predictor).observe(follow_up_.frequency, executor, [](auto...) {});
}

Dependence Horizons::dependence(std::size_t group, std::size_t predictor,
                                Executor& executor) const {
  return test_dependence(censoring(group, predictor), followed(group, predictor), horizon(group),
                         follow_up_.unit, follow_up_.frequency, executor);
}

Buffer<Side> Horizons::classes(std::size_t group, Executor& executor) const {
  const View view(*this, group, 0);
  Buffer<Side> sides(view.rows.size);
  executor.for_items(sides.size(), kRowsPerTask, [&](std::size_t i) { sides[i] = view.side(i); });
  return sides;
}

void Horizons::weigh_again(std::size_t group, std::size_t predictor, double* weights,
                           Executor& executor) const {
  const View view(*this, group, predictor);
  Scratch::Frame frame(executor.scratch());
  auto* factors = frame.take<double>(view.rows.size);
  view.model.weigh_again(view.cut, view.rows, weights, factors, executor);
  executor.for_items(view.rows.size, kRowsPerTask, [&](std::size_t i) {
    weights[i] = weights[i] > 0 && view.side(i) != kDropped ? weights[i] * factors[i] : 0;
  });
}

void Horizons::differentiate(std::size_t group, double* derivatives, Executor& executor) const {
  const View view(*this, group, 0);
  view.for_factors(executor, [&](std::size_t begin, std::size_t end, const double* factors) {
    std::transform(derivatives + begin, derivatives + end, factors, derivatives + begin,
                   std::multiplies<>());
  });
  view.model.differentiate(view.cut, view.rows, derivatives, executor);
}

Study study_of_event(const Study& follow_up, Event event, bool ranked, Executor& executor) {
  Study study = follow_up;
  study.horizons = std::make_shared<Horizons>(follow_up, std::move(event));
  study.groups *= study.versions = study.horizons->size();
  if (ranked && study.versions > 1) {
    study.horizons->sort_scores(executor);
  }
  return study;
}

}  // namespace exactroc
