// An ordered outcome, reduced to what its pairs depend on. A case is a row whose event counts, and
// it is compared with every row of a lower stage. Stages rise by one at each time that has cases,
// from the latest to the earliest; any other row shares the stage of the next cases after it, and a
// row with a competing event has the lowest.
#pragma once

#include <cstddef>
#include <cstdint>
#include <limits>

#include "base/executor.h"
#include "design/censoring-model.h"
#include "input/rows.h"
#include "rank/tally.h"

namespace exactroc {

// What the rows' truth, which tells events from censoring, leaves out. Columns go by row.
struct FollowUp {
  Score time;                     // `higher` if high values are late, and so least like a case
  const double* start = nullptr;  // a row is compared only with cases after this; null for all
  double horizon = std::numeric_limits<double>::infinity();  // no later event is a case
  const CensoringModels* models = nullptr;  // by stratum, for Uno's weights; null for none
  const int* of_interest = nullptr;         // 0 where an event is a competing one; null if none is
  const double* own_horizon = nullptr;  // replaces `horizon`, and is the same throughout a group
  bool tested = true;                   // whether to test that the models suffice for each score

  [[nodiscard]] bool competes(const Rows& rows, std::size_t i) const {
    return of_interest != nullptr && of_interest[rows.source(i)] == 0 &&
           rows.truth.words[rows.source(i)] == rows.truth.positive;
  }
};

class Stages {
 public:
  Stages() = default;
  // The score of `rows` is their time. Weights are multiplied by `scale`. With `censoring`, one
  // Kaplan-Meier curve, a case's pairs weigh 1 / G(T-)^2; any other model needs WeightedPairs.
  Stages(const Rows& rows, const FollowUp& follow_up, const CensoringModel* censoring, double scale,
         Executor& executor);

  [[nodiscard]] std::size_t size() const { return size_; }
  // kPositive for a case, kNegative for another row, or kDropped; then the rest mean nothing.
  [[nodiscard]] Side role(std::size_t row) const { return role_[row]; }
  [[nodiscard]] std::uint32_t of_row(std::size_t row) const { return of_row_[row]; }
  // The stage of a row censored at this one's start: the pairs of such a row are the ones to omit.
  [[nodiscard]] std::uint32_t of_start(std::size_t row) const { return of_start_[row]; }
  [[nodiscard]] bool has_starts() const { return of_start_.size() > 0; }
  // Only with starts or WeightedPairs: the time of a stage's cases, and the stage of a row censored
  // at `time`.
  [[nodiscard]] double time(std::size_t stage) const { return time_[stage]; }
  [[nodiscard]] std::uint32_t at(double time) const;
  // By stage, what its cases' pairs are multiplied by; null where that is 1.
  [[nodiscard]] const double* factors() const { return factor_.data(); }
  // Starts loading what pairs() will need.
  void expect(std::size_t row) const {
    prefetch(pairs_.data() + (role_[row] == kDropped ? 0 : of_row_[row]), 1);
  }
  // For each unit of the row's weight, the weight of its pairs as the case and as the other row.
  [[nodiscard]] Counts pairs(std::size_t row) const {
    const Counts at = pairs_[of_row_[row]];
    return {at.pos * static_cast<double>(role_[row] == kPositive),
            has_starts() ? at.neg - pairs_[of_start_[row]].neg : at.neg};
  }

  double total = 0;  // of the weights, unscaled
  std::size_t missing = 0;
  double gross = 0;      // with starts, the weight of the pairs before any are omitted
  double all_pairs = 0;  // their weight, with the factors

 private:
  void place_cases(const Rows& rows, const FollowUp& follow_up, const CensoringModel* censoring,
                   double scale, Executor& executor);
  void place_rows(const std::uint32_t* codes, Executor& executor);
  void set_aside_idle(Executor& executor);
  void weigh_rows(const Rows& rows, double scale, Executor& executor);
  void weigh_cases(Executor& executor);

  std::size_t size_ = 0;
  Buffer<Side> role_;
  Buffer<std::uint32_t> of_row_;
  Buffer<std::uint32_t> of_start_;
  Buffer<double> time_;  // by stage, of its cases
  Buffer<double> factor_;
  Buffer<Counts> pairs_;  // by stage
};

}  // namespace exactroc
