#include "stats/stages.h"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numeric>
#include <utility>
#include <vector>

#include "rank/ranking.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;

}  // namespace

Stages::Stages(const Rows& rows, const FollowUp& follow_up, const CensoringModel* censoring,
               double scale, Executor& executor) {
  place_cases(rows, follow_up, censoring, scale, executor);
  if (follow_up.of_interest != nullptr) {
    executor.for_items(rows.size, kRowsPerTask, [&](std::size_t row) {
      if (role_[row] != kDropped && follow_up.competes(rows, row)) {
        role_[row] = kNegative;
        of_row_[row] = 0;
      }
    });
  }
  if (follow_up.start != nullptr) {
    of_start_ = Buffer<std::uint32_t>(rows.size);
    executor.for_items(rows.size, kRowsPerTask, [&](std::size_t row) {
      // A start that ties with its own stop leaves the row at risk at no time.
      of_start_[row] = role_[row] == kDropped
                           ? 0
                           : std::max(at(follow_up.start[rows.source(row)]), of_row_[row]);
    });
    set_aside_idle(executor);
  }
  if (follow_up.of_interest != nullptr || follow_up.start != nullptr) {
    weigh_rows(rows, scale, executor);
  }
  weigh_cases(executor);
}

std::uint32_t Stages::at(double time) const {
  const double* times = time_.data() + 1;
  return static_cast<std::uint32_t>(
      std::lower_bound(times, times + (size_ - 1), time, std::greater<>()) - times);
}

// Takes every event by the horizon for a case.
void Stages::place_cases(const Rows& rows, const FollowUp& follow_up,
                         const CensoringModel* censoring, double scale, Executor& executor) {
  Ranking ranking = rank_rows(rows, executor);
  const Tally& tally = ranking.tally;
  total = tally.total.pos + tally.total.neg;
  missing = tally.missing;

  const auto has_cases = [&](const Run& run) {
    return run.counts.pos > 0 && rows.score.threshold(run.key) <= follow_up.horizon;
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
  if (censoring != nullptr) {
    factor_ = Buffer<double>(size_);
    factor_[0] = 0;
  }

  // Until weigh_cases(), a stage's pairs are the weight of the rows below it, and of its cases.
  const Buffer<std::uint32_t> of_time(tally.size);  // twice its stage if censored; odd with cases
  const bool weighted_pairs = follow_up.models != nullptr && censoring == nullptr;
  time_ = Buffer<double>(follow_up.start != nullptr || weighted_pairs ? size_ : 0);
  executor.for_each(tally.segments.size(), [&](std::size_t i, Executor&) {
    std::size_t time = tally.segments[i].first;
    std::size_t stage = first_stage[i];
    tally.segments[i].walk([&](const Run& run, Counts later, Counts) {
      of_time[time] = static_cast<std::uint32_t>(2 * stage);
      if (has_cases(run)) {
        ++of_time[time];
        pairs_[++stage] = {(later.pos + later.neg + run.counts.neg) * scale,
                           run.counts.pos * scale};
        if (censoring != nullptr) {
          const double uncensored = censoring->uncensored_before(time);
          factor_[stage] = 1 / (uncensored * uncensored);
        }
        if (time_.size() > 0) {
          time_[stage] = rows.score.threshold(run.key);
        }
      }
      ++time;
    });
  });
  role_ = std::move(ranking.side);
  of_row_ = std::move(ranking.run);
  place_rows(of_time.data(), executor);
}

// Turns each row's time into its stage, and its ending into its role, by the times' `codes`.
void Stages::place_rows(const std::uint32_t* codes, Executor& executor) {
  executor.for_ranges(role_.size(), kRowsPerTask, [&](std::size_t row, std::size_t end, Executor&) {
    constexpr std::size_t kAhead = 24;
    Side* const role = role_.data();
    std::uint32_t* const stage = of_row_.data();
    for (; row < end; ++row) {
      if (row + kAhead < end && role[row + kAhead] != kDropped) {
        prefetch(codes + stage[row + kAhead], 1);
      }
      if (role[row] != kDropped) {
        const std::uint32_t code = codes[stage[row]];
        const std::uint32_t is_case = code & static_cast<std::uint32_t>(role[row] == kPositive);
        stage[row] = code / 2 + is_case;
        role[row] = is_case == 1 ? kPositive : kNegative;
      }
    }
  });
}

// Pairs before a start are added and taken away again, and the rounding of a heavy row's could
// swamp the real ones. So a case with nobody at risk is no case, and a row that is at risk for no
// case goes above them all.
void Stages::set_aside_idle(Executor& executor) {
  std::vector<std::int32_t> at_risk(size_ + 1);
  executor.in_turn(role_.size(), [&](std::size_t row) {
    if (role_[row] != kDropped) {
      ++at_risk[of_row_[row] + 1];
      --at_risk[of_start_[row] + 1];
    }
  });
  std::partial_sum(at_risk.begin(), at_risk.end(), at_risk.begin());
  std::vector<std::uint32_t> with_cases(size_);  // stages, up to each
  executor.in_turn(role_.size(), [&](std::size_t row) {
    if (role_[row] == kPositive && at_risk[of_row_[row]] == 0) {
      role_[row] = kNegative;
    } else if (role_[row] == kPositive) {
      with_cases[of_row_[row]] = 1;
    }
  });
  std::partial_sum(with_cases.begin(), with_cases.end(), with_cases.begin());
  executor.for_items(role_.size(), kRowsPerTask, [&](std::size_t row) {
    if (role_[row] == kNegative && with_cases[of_row_[row]] == with_cases[of_start_[row]]) {
      of_row_[row] = of_start_[row] = static_cast<std::uint32_t>(size_ - 1);
    }
  });
}

// What place_cases() left in `pairs_`, anew for rows that have moved since.
void Stages::weigh_rows(const Rows& rows, double scale, Executor& executor) {
  std::fill_n(pairs_.data(), size_, Counts());
  std::vector<double> starting(size_);
  executor.in_turn(rows.size, [&](std::size_t row) {
    if (role_[row] != kDropped) {
      const double weight = rows.weight(row) * scale;
      Counts& sums = pairs_[of_row_[row]];
      sums = sums + Counts{weight, role_[row] == kPositive ? weight : 0};
      starting[has_starts() ? of_start_[row] : size_ - 1] += weight;
    }
  });
  double below = 0;
  double unstarted = 0;
  executor.in_turn(size_, [&](std::size_t stage) {
    gross += below * pairs_[stage].neg;
    below += std::exchange(pairs_[stage].pos, below - unstarted);
    unstarted += starting[stage];
  });
}

void Stages::weigh_cases(Executor& executor) {
  double above = 0;
  double all = 0;
  executor.in_turn(size_, [&](std::size_t i) {
    const std::size_t stage = size_ - 1 - i;
    const auto [below, cases] = pairs_[stage];
    const double factor = factors() == nullptr ? 1 : factor_[stage];
    pairs_[stage] = {below * factor, above};
    above += cases * factor;
    all += cases * (below * factor);
  });
  all_pairs = all;
}

}  // namespace exactroc
