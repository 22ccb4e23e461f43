#include "design/censoring.h"

#include <algorithm>
#include <utility>

#include "rank/ranking.h"

namespace exactroc {

Censoring::Censoring(const Rows& follow_up, Executor& executor) {
  Ranking ranking = rank_rows(follow_up, executor);
  const Tally& tally = ranking.tally;
  ending_ = std::move(ranking.side);
  time_of_ = std::move(ranking.run);
  time_ = Buffer<double>(tally.size);
  weight_ = Buffer<Weight>(tally.size);
  before_ = Buffer<double>(tally.size);
  executor.for_each(tally.segments.size(), [&](std::size_t i, Executor&) {
    std::size_t time = tally.segments[i].first;
    tally.segments[i].walk([&](const Run& run, Counts later, Counts) {
      time_[time] = follow_up.score.threshold(run.key);
      weight_[time++] = {later.pos + later.neg, run.counts.neg};
    });
  });
  multiply_out(weight_.data(), before_.data(), executor);
}

void Censoring::multiply_out(const Weight* weight, double* before, Executor& executor) const {
  double uncensored = 1;
  executor.in_turn(times(), [&](std::size_t i) {
    const std::size_t time = times() - 1 - i;
    const auto [later, censored] = weight[time];
    before[time] = uncensored;
    uncensored *= later > 0 ? later / (later + censored) : 0;
  });
}

std::size_t Censoring::times_past(double horizon) const {
  const double* first = time_.data();
  const auto is_past = [=](double time) { return time > horizon; };
  return static_cast<std::size_t>(std::partition_point(first, first + times(), is_past) - first);
}

void Censoring::estimate_again(const double* weights, double* before, Executor& executor) const {
  Scratch::Frame frame(executor.scratch());
  auto* weight = frame.take<Weight>(times());
  std::fill_n(weight, times(), Weight{0, 0});
  executor.in_turn(ending_.size(), [&](std::size_t row) {
    if (ending_[row] != kDropped) {
      weight[time_of_[row]].later += weights[row];
      weight[time_of_[row]].censored += weights[row] * ending_[row];  // kNegative is 1
    }
  });
  double later = 0;
  executor.in_turn(times(),
                   [&](std::size_t time) { later += std::exchange(weight[time].later, later); });
  multiply_out(weight, before, executor);
}

// The factor of G at a time is later / (later + censored), and it enters G(t-) at all later times.
void Censoring::differentiate(double* through, double* if_censored, Executor& executor) const {
  double at_later_times = 0;
  executor.in_turn(times(), [&](std::size_t time) {
    const auto [later, censored] = weight_[time];
    if_censored[time] = later > 0 ? at_later_times / (later + censored) : 0;
    at_later_times += through[time];
  });
  double outlasted = 0;
  executor.in_turn(times(), [&](std::size_t i) {
    const std::size_t time = times() - 1 - i;
    const auto [later, censored] = weight_[time];
    through[time] = outlasted;
    outlasted -= later > 0 ? if_censored[time] * (censored / later) : 0;
  });
}

}  // namespace exactroc
