// When the rows of one group left follow-up, and how. Its times are the distinct pairs of a stratum
// and a time, numbered from 0: stratum by stratum, and in each the latest first.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/executor.h"
#include "input/rows.h"

namespace exactroc {

// The weight that could be censored at a time. Events leave first, and so are in neither part.
struct AtRisk {
  double later;
  double censored;

  // Whether nearly all who are left are censored at once. That is a study closing, which says
  // nothing of who is lost sooner.
  [[nodiscard]] bool closes() const { return censored >= 9 * later; }
};

// Rows time by time: those of time k lie from `starts[k]` up to `starts[k + 1]`.
struct RowsByTime {
  Buffer<std::uint32_t> rows;
  std::vector<std::uint32_t> starts;
};

class Timeline {
 public:
  // In `follow_up` the score is the time and `higher` is set. A positive row ends in an event of
  // any cause, and a negative one is censored. `labels` goes by row of the data; null for one
  // stratum.
  Timeline(const Rows& follow_up, const double* labels, Executor& executor);

  [[nodiscard]] std::size_t rows() const { return ending_.size(); }
  // kPositive for an event, kNegative if censored, or kDropped; then the next two mean nothing.
  [[nodiscard]] Side ending(std::size_t row) const { return ending_[row]; }
  [[nodiscard]] std::uint32_t time_of(std::size_t row) const { return time_of_[row]; }
  [[nodiscard]] std::uint32_t stratum_of(std::size_t row) const {
    return stratum_of_.size() == 0 ? 0 : stratum_of_[row];
  }
  [[nodiscard]] const Side* endings() const { return ending_.data(); }

  [[nodiscard]] std::size_t strata() const { return first_time_.size() - 1; }
  [[nodiscard]] std::uint32_t first_time(std::size_t stratum) const { return first_time_[stratum]; }
  // The stratum's first time that is no later than `horizon`, or the end of its times.
  [[nodiscard]] std::uint32_t first_reached(std::size_t stratum, double horizon) const;

  [[nodiscard]] std::size_t times() const { return time_.size(); }
  [[nodiscard]] double time(std::size_t time) const { return time_[time]; }
  [[nodiscard]] const AtRisk* at_risk() const { return at_risk_.data(); }
  [[nodiscard]] double weight(std::size_t stratum) const { return weight_[stratum]; }
  // Writes at_risk() as it would be if the rows had these `weights`.
  void count_again(const double* weights, AtRisk* at_risk, Executor& executor) const;
  [[nodiscard]] RowsByTime rows_by_time(Executor& executor) const;

  // Call `step(time, first)` for each time of each stratum; `first` says that a stratum begins.
  template <typename Step>
  void latest_first(Executor& executor, const Step& step) const {
    std::size_t stratum = 0;
    executor.in_turn(times(), [&](std::size_t time) {
      const bool first = time == first_time_[stratum];
      stratum += static_cast<std::size_t>(first);
      step(time, first);
    });
  }
  template <typename Step>
  void earliest_first(Executor& executor, const Step& step) const {
    std::size_t stratum = strata();
    executor.in_turn(times(), [&](std::size_t i) {
      const bool first = times() - i == first_time_[stratum];
      stratum -= static_cast<std::size_t>(first);
      step(times() - 1 - i, first);
    });
  }

 private:
  void split(const Rows& follow_up, const double* labels, Executor& executor);

  Buffer<Side> ending_;
  Buffer<std::uint32_t> time_of_;
  Buffer<std::uint32_t> stratum_of_;
  std::vector<std::uint32_t> first_time_;
  std::vector<double> weight_;  // by stratum
  Buffer<double> time_;
  Buffer<AtRisk> at_risk_;
};

}  // namespace exactroc
