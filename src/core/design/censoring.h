// G, the Kaplan-Meier estimate of staying uncensored, in which events leave first at a tied time.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/executor.h"
#include "input/rows.h"

namespace exactroc {

// The distinct times of follow-up are numbered from 0, latest first.
class Censoring {
 public:
  // In `follow_up` the score is the time and `higher` is set. A positive row ends in an event of
  // any cause, and a negative one is censored.
  Censoring(const Rows& follow_up, Executor& executor);

  // kPositive for an event, kNegative if censored, or kDropped; then the next two mean nothing.
  [[nodiscard]] Side ending(std::size_t row) const { return ending_[row]; }
  [[nodiscard]] std::uint32_t time_of(std::size_t row) const { return time_of_[row]; }
  // G(T-) at the row's own time.
  [[nodiscard]] double before_row(std::size_t row) const { return before_[time_of_[row]]; }

  [[nodiscard]] std::size_t times() const { return before_.size(); }
  [[nodiscard]] double time(std::size_t time) const { return time_[time]; }
  [[nodiscard]] double before(std::size_t time) const { return before_[time]; }
  [[nodiscard]] bool any_censored_at(std::size_t time) const { return weight_[time].censored > 0; }
  // How many of the times are later than `horizon`.
  [[nodiscard]] std::size_t times_past(double horizon) const;

  // Writes G(t-) at each time, as it would be if the rows had these `weights`.
  void estimate_again(const double* weights, double* before, Executor& executor) const;

  // Takes by time, in `through`, an estimate's derivative by -log G(t-). Leaves there, for a row
  // that ends at that time, the derivative by the row's weight that passes through G; a censored
  // row gets the one in `if_censored` besides.
  void differentiate(double* through, double* if_censored, Executor& executor) const;

 private:
  struct Weight {
    double later;  // of the rows followed longer
    double censored;
  };
  void multiply_out(const Weight* weight, double* before, Executor& executor) const;

  Buffer<Side> ending_;
  Buffer<std::uint32_t> time_of_;
  Buffer<double> time_;
  Buffer<Weight> weight_;
  Buffer<double> before_;
};

}  // namespace exactroc
