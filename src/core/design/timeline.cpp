#include "design/timeline.h"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "rank/ranking.h"

namespace exactroc {

Timeline::Timeline(const Rows& follow_up, const double* labels, Executor& executor) {
  Ranking ranking = rank_rows(follow_up, executor);
  const Tally& tally = ranking.tally;
  ending_ = std::move(ranking.side);
  time_of_ = std::move(ranking.run);
  first_time_ = {0, static_cast<std::uint32_t>(tally.size)};
  weight_ = {tally.total.pos + tally.total.neg};
  time_ = Buffer<double>(tally.size);
  at_risk_ = Buffer<AtRisk>(tally.size);
  executor.for_each(tally.segments.size(), [&](std::size_t i, Executor&) {
    std::size_t time = tally.segments[i].first;
    tally.segments[i].walk([&](const Run& run, Counts later, Counts) {
      time_[time] = follow_up.score.threshold(run.key);
      at_risk_[time++] = {later.pos + later.neg, run.counts.neg};
    });
  });
  if (labels != nullptr && times() > 0) {
    split(follow_up, labels, executor);
  }
}

// Until now the times are those of all strata together.
void Timeline::split(const Rows& follow_up, const double* labels, Executor& executor) {
  struct Stratum {
    std::uint32_t times = 0;
    std::uint32_t last = 0;
  };
  const RowsByTime sorted = rows_by_time(executor);
  std::unordered_map<double, std::uint32_t> numbers;
  std::vector<Stratum> found;
  std::vector<std::uint32_t> within(rows());
  stratum_of_ = Buffer<std::uint32_t>(rows());
  executor.in_turn(sorted.rows.size(), [&](std::size_t at) {
    const std::uint32_t row = sorted.rows[at];
    const auto next = static_cast<std::uint32_t>(found.size());
    stratum_of_[row] = numbers.try_emplace(labels[follow_up.source(row)], next).first->second;
    found.resize(numbers.size());
    Stratum& stratum = found[stratum_of_[row]];
    stratum.times +=
        static_cast<std::uint32_t>(stratum.times == 0 || stratum.last != time_of_[row]);
    stratum.last = time_of_[row];
    within[row] = stratum.times - 1;
  });
  first_time_ = {0};
  for (const Stratum& stratum : found) {
    first_time_.push_back(first_time_.back() + stratum.times);
  }
  const Buffer<double> pooled = std::exchange(time_, Buffer<double>(first_time_.back()));
  std::vector<double> weights(rows());
  weight_.assign(strata(), 0);
  executor.in_turn(sorted.rows.size(), [&](std::size_t at) {
    const std::uint32_t row = sorted.rows[at];
    const double time = pooled[time_of_[row]];
    time_[time_of_[row] = first_time_[stratum_of_[row]] + within[row]] = time;
    weight_[stratum_of_[row]] += weights[row] = follow_up.weight(row);
  });
  at_risk_ = Buffer<AtRisk>(times());
  count_again(weights.data(), at_risk_.data(), executor);
}

std::uint32_t Timeline::first_reached(std::size_t stratum, double horizon) const {
  const double* times = time_.data();
  const double* reached =
      std::partition_point(times + first_time_[stratum], times + first_time_[stratum + 1],
                           [=](double time) { return time > horizon; });
  return static_cast<std::uint32_t>(reached - times);
}

void Timeline::count_again(const double* weights, AtRisk* at_risk, Executor& executor) const {
  std::fill_n(at_risk, times(), AtRisk{0, 0});
  executor.in_turn(rows(), [&](std::size_t row) {
    if (ending_[row] != kDropped) {
      at_risk[time_of_[row]].later += weights[row];
      at_risk[time_of_[row]].censored += weights[row] * ending_[row];  // kNegative is 1
    }
  });
  double later = 0;
  latest_first(executor, [&](std::size_t time, bool first) {
    later = first ? 0 : later;
    later += std::exchange(at_risk[time].later, later);
  });
}

RowsByTime Timeline::rows_by_time(Executor& executor) const {
  // Counted one place on, so that placing the rows leaves each time's start.
  std::vector<std::uint32_t> starts(times() + 2);
  executor.in_turn(rows(), [&](std::size_t row) {
    if (ending_[row] != kDropped) {
      ++starts[time_of_[row] + 2];
    }
  });
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  Buffer<std::uint32_t> sorted(starts.back());
  executor.in_turn(rows(), [&](std::size_t row) {
    if (ending_[row] != kDropped) {
      sorted[starts[time_of_[row] + 1]++] = static_cast<std::uint32_t>(row);
    }
  });
  starts.pop_back();
  return {std::move(sorted), std::move(starts)};
}

}  // namespace exactroc
