#include "stats/stages.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <optional>
#include <utility>
#include <vector>

#include "design/censoring.h"
#include "rank/ranking.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;

}  // namespace

Stages::Stages(const Rows& rows, const FollowUp& follow_up, double scale, Executor& executor) {
  Rows times = rows;
  times.score = follow_up.time;
  Ranking ranking = rank_rows(times, executor);
  const Tally& tally = ranking.tally;
  total = tally.total.pos + tally.total.neg;
  missing = tally.missing;

  const auto has_cases = [&](const Run& run) {
    return run.counts.pos > 0 && times.score.threshold(run.key) <= follow_up.horizon;
  };
  std::vector<std::size_t> first_stage = tally.map(executor, [&](const Segment& segment) {
    return static_cast<std::size_t>(
        std::count_if(segment.runs, segment.runs + segment.size, has_cases));
  });
  for (std::size_t& stages : first_stage) {
    size_ += std::exchange(stages, size_);
  }
  pairs_ = Buffer<Counts>(++size_);
  pairs_[0] = {};
  std::optional<Censoring> censoring;
  if (follow_up.inverse_censoring) {
    censoring.emplace(times, executor);
    factor_ = Buffer<double>(size_);
    factor_[0] = 0;
  }

  // Until weigh_cases(), a stage's pairs are the weight of the rows below it, and of its cases.
  const Buffer<std::uint32_t> of_time(tally.size);  // twice its stage if censored; odd with cases
  const Buffer<double> case_times(follow_up.start == nullptr ? 0 : size_);
  executor.for_each(tally.segments.size(), [&](std::size_t i, Executor&) {
    std::size_t time = tally.segments[i].first;
    std::size_t stage = first_stage[i];
    tally.segments[i].walk([&](const Run& run, Counts later, Counts) {
      of_time[time] = static_cast<std::uint32_t>(2 * stage);
      if (has_cases(run)) {
        ++of_time[time];
        pairs_[++stage] = {(later.pos + later.neg + run.counts.neg) * scale,
                           run.counts.pos * scale};
        if (censoring) {
          factor_[stage] = 1 / (censoring->before(time) * censoring->before(time));
        }
        if (follow_up.start != nullptr) {
          case_times[stage] = times.score.threshold(run.key);
        }
      }
      ++time;
    });
  });
  role_ = std::move(ranking.side);
  of_row_ = std::move(ranking.run);
  executor.for_items(
      rows.size, kRowsPerTask,
      [role = role_.data(), stage = of_row_.data(), codes = of_time.data()](std::size_t row) {
        if (role[row] != kDropped) {
          const std::uint32_t code = codes[stage[row]];
          const std::uint32_t is_case = code & static_cast<std::uint32_t>(role[row] == kPositive);
          stage[row] = code / 2 + is_case;
          role[row] = is_case == 1 ? kPositive : kNegative;
        }
      });
  if (follow_up.start != nullptr) {
    omit_before_starts(rows, follow_up.start, case_times.data(), scale, executor);
  }
  weigh_cases(executor);
}

void Stages::omit_before_starts(const Rows& rows, const double* start, const double* case_times,
                                double scale, Executor& executor) {
  of_start_ = Buffer<std::uint32_t>(rows.size);
  const double* times = case_times + 1;
  executor.for_items(rows.size, kRowsPerTask, [&](std::size_t row) {
    const double* reached =
        std::lower_bound(times, case_times + size_, start[rows.source(row)], std::greater<>());
    of_start_[row] = static_cast<std::uint32_t>(reached - times);
  });
  std::vector<double> starting(size_);
  executor.in_turn(rows.size, [&](std::size_t row) {
    starting[of_start_[row]] += role_[row] == kDropped ? 0 : rows.weight(row) * scale;
  });
  double unstarted = 0;
  executor.in_turn(size_, [&](std::size_t stage) {
    pairs_[stage].pos -= unstarted;
    unstarted += starting[stage];
  });
}

void Stages::weigh_cases(Executor& executor) {
  double above = 0;
  CaseSpread without;
  CaseSpread with;
  executor.in_turn(size_, [&](std::size_t i) {
    const std::size_t stage = size_ - 1 - i;
    const auto [below, cases] = pairs_[stage];
    const double factor = factors() == nullptr ? 1 : factor_[stage];
    pairs_[stage] = {below * factor, above};
    above += cases * factor;
    without.add(cases, below);
    with.add(cases, below * factor);
  });
  plain = without;
  corrected = with;
}

}  // namespace exactroc
