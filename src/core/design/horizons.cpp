#include "design/horizons.h"

#include <algorithm>
#include <array>
#include <memory>
#include <utility>

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;

}  // namespace

// One group and score at one horizon.
class Horizons::View {
 public:
  View(const Horizons& all, std::size_t group, std::size_t predictor)
      : censoring(all.censoring(group, predictor)),
        rows(all.follow_up_.rows(group / all.size(), predictor)),
        event_(all.event_) {
    const double horizon = event_.horizons[group % all.size()];
    past_ = static_cast<std::uint32_t>(censoring.times_past(horizon));
    const bool unresolved = past_ == 0 && censoring.times() > 0 && censoring.any_censored_at(0);
    ends_there = unresolved && censoring.time(0) == horizon;
    // Beyond the last censored row nothing stands for those who are still free of events.
    competing_ = event_.event_free || (unresolved && !ends_there) ? kDropped : kNegative;
  }

  // For a row that `censoring` has.
  [[nodiscard]] Side side(std::size_t i) const {
    const std::uint32_t time = censoring.time_of(i);
    const Side ending = censoring.ending(i);
    if (time < past_ || (ends_there && time == 0 && ending == kNegative)) {
      return kNegative;
    }
    // A table, since a branch on how the row ends would be a coin toss.
    const std::array<Side, 4> by_ending{competing_, kPositive, kDropped, kDropped};
    return by_ending[2U * ending + static_cast<unsigned>(event_.of_interest[rows.source(i)] == 1)];
  }
  // The time whose G(t-) the row is divided by: its own, or the first past the horizon.
  [[nodiscard]] std::uint32_t weighed_at(std::size_t i) const {
    return std::max(censoring.time_of(i) + 1, past_) - 1;
  }
  [[nodiscard]] bool has_class(std::size_t i) const {
    return censoring.ending(i) != kDropped && side(i) != kDropped;
  }
  [[nodiscard]] double uncensored(std::size_t i) const { return censoring.before(weighed_at(i)); }

  const Censoring& censoring;
  Rows rows;
  bool ends_there;

 private:
  const Event& event_;
  std::uint32_t past_;
  Side competing_;
};

Horizons::Horizons(Study follow_up, Event event, Executor& executor)
    : follow_up_(std::move(follow_up)), event_(std::move(event)), censoring_(follow_up_.cells()) {
  follow_up_.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    if (const std::size_t predictor = cell % event_.pattern.size(); has_own_rows(predictor)) {
      Rows by_time = follow_up_.rows(cell);
      by_time.score = {{event_.time, sizeof(double)}, ScoreType::kDouble, true};
      censoring_[cell].emplace(by_time, local);
    }
  });
}

void Horizons::classify_rows(Executor& executor) {
  const std::size_t scores = event_.pattern.size();
  classes_.resize(scores * size());
  for (std::size_t i = 0; i < classes_.size(); ++i) {
    if (has_own_rows(i / size())) {
      const std::size_t n = follow_up_.predictors[0].size;
      classes_[i] = {Buffer<std::int32_t>(n), Buffer<double>(n)};
    }
  }
  follow_up_.schedule(scores, size(), executor, [&](std::size_t cell, Executor& local) {
    const std::size_t predictor = cell % scores;
    for (std::size_t horizon = 0; horizon < size() && has_own_rows(predictor); ++horizon) {
      const View view(*this, cell / scores * size() + horizon, predictor);
      const Classes& out = classes_[predictor * size() + horizon];
      local.for_items(view.rows.size, kRowsPerTask, [&](std::size_t i) {
        const std::size_t row = view.rows.source(i);
        if (view.censoring.ending(i) == kDropped) {  // it keeps its weight, to count as missing
          out.truth[row] = kDropped;
          out.weights[row] = view.rows.weight(i);
          return;
        }
        const Side side = view.side(i);
        out.truth[row] = side;
        const double weight = event_.counts_rows ? 1 : view.rows.weight(i) / view.uncensored(i);
        out.weights[row] = weight * static_cast<double>(side != kDropped);
      });
    }
  });
}

void Horizons::sort_scores(Executor& executor) {
  sorted_.resize(follow_up_.cells());
  follow_up_.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    sorted_[cell] = SortedRows(follow_up_.rows(cell), local);
  });
}

void Horizons::apply(std::size_t group, std::size_t predictor, Rows& rows) const {
  const Classes& classes = classes_[event_.pattern[predictor] * size() + group % size()];
  rows.truth = {{classes.truth.data(), sizeof(std::int32_t)}, kPositive, kNegative};
  rows.weights = classes.weights.data();
  rows.whole = false;
}

Observed Horizons::observed(std::size_t group, std::size_t predictor, Executor& executor) const {
  struct Sums {
    double rows = 0;
    std::array<double, 3> powers{};  // of 1 / G, times the weight

    [[nodiscard]] double efficiency() const {
      return rows > 0 ? powers[1] / powers[0] * (powers[1] / powers[2]) : 1;
    }
    void add(double copies, const std::array<double, 3>& more) {
      rows += copies;
      std::transform(powers.begin(), powers.end(), more.begin(), powers.begin(), std::plus<>());
    }
  };
  const View view(*this, group, predictor);
  std::vector<std::array<Sums, 3>> parts(Executor::range_count(view.rows.size, kRowsPerTask));
  executor.for_ranges(
      view.rows.size, kRowsPerTask, [&](std::size_t begin, std::size_t end, Executor&) {
        std::array<Sums, 3> by_side;
        for (std::size_t i = begin; i < end; ++i) {
          if (view.censoring.ending(i) != kDropped) {
            const double weight = view.rows.weight(i);
            const double factor = 1 / view.uncensored(i);
            by_side[view.side(i)].add(follow_up_.frequency ? weight : 1,
                                      {weight, weight * factor, weight * factor * factor});
          }
        }
        parts[begin / kRowsPerTask] = by_side;
      });
  std::array<Sums, 2> classes;
  Sums both;
  for (const auto& part : parts) {
    for (const Side side : {kPositive, kNegative}) {
      classes[side].add(part[side].rows, part[side].powers);
      both.add(part[side].rows, part[side].powers);
    }
  }
  return {{classes[kPositive].rows, classes[kNegative].rows},
          std::min({both.efficiency(), classes[kPositive].efficiency(),
                    classes[kNegative].efficiency()}),
          view.ends_there};
}

Buffer<Side> Horizons::classes(std::size_t group, std::size_t predictor, Executor& executor) const {
  const View view(*this, group, predictor);
  Buffer<Side> sides(view.rows.size);
  executor.for_items(sides.size(), kRowsPerTask, [&](std::size_t i) {
    sides[i] = view.censoring.ending(i) == kDropped ? kDropped : view.side(i);
  });
  return sides;
}

void Horizons::weigh_again(std::size_t group, std::size_t predictor, double* weights,
                           Executor& executor) const {
  const View view(*this, group, predictor);
  Scratch::Frame frame(executor.scratch());
  auto* before = frame.take<double>(view.censoring.times());
  view.censoring.estimate_again(weights, before, executor);
  executor.for_items(view.rows.size, kRowsPerTask, [&](std::size_t i) {
    weights[i] = weights[i] > 0 && view.has_class(i) ? weights[i] / before[view.weighed_at(i)] : 0;
  });
}

void Horizons::differentiate(std::size_t group, std::size_t predictor, double* derivatives,
                             Executor& executor) const {
  const View view(*this, group, predictor);
  const Censoring& censoring = view.censoring;
  Scratch::Frame frame(executor.scratch());
  auto* through = frame.take<double>(censoring.times());
  auto* if_censored = frame.take<double>(censoring.times());
  std::fill_n(through, censoring.times(), 0);
  executor.in_turn(view.rows.size, [&](std::size_t i) {
    if (censoring.ending(i) != kDropped) {
      derivatives[i] /= view.uncensored(i);
      through[view.weighed_at(i)] += derivatives[i] * view.rows.weight(i);
    }
  });
  censoring.differentiate(through, if_censored, executor);
  executor.for_items(view.rows.size, kRowsPerTask, [&](std::size_t i) {
    if (const Side ending = censoring.ending(i); ending != kDropped) {
      const std::uint32_t time = censoring.time_of(i);
      derivatives[i] += through[time] + if_censored[time] * ending;  // kNegative is 1
    }
  });
}

Study study_of_event(const Study& follow_up, Event event, bool ranked, Executor& executor) {
  const auto horizons = std::make_shared<Horizons>(follow_up, std::move(event), executor);
  horizons->classify_rows(executor);
  if (ranked && horizons->size() > 1) {
    horizons->sort_scores(executor);
  }
  Study study = follow_up;
  study.groups *= study.versions = horizons->size();
  study.horizons = horizons;
  return study;
}

}  // namespace exactroc
