// The pairs of one stratum, with whatever weights censoring gives them.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "design/dependence.h"
#include "design/study.h"
#include "stats/weighted-pairs.h"

namespace exactroc {

// How a group's weights are multiplied together without overflow or, if whole, without rounding.
struct Arithmetic {
  double scale = 1;
  bool exact = false;
  bool wide = false;
};

class StratumPairs {
 public:
  // The strata are the groups of `study`.
  StratumPairs(const Study& study, std::size_t stratum, FollowUp follow_up, Arithmetic arithmetic,
               Executor& executor);
  StratumPairs(const StratumPairs&) = delete;
  StratumPairs& operator=(const StratumPairs&) = delete;

  // As for Stages and WeightedPairs.
  [[nodiscard]] Counts pairs(std::size_t row) const {
    return weighted_ ? weighted_->pairs(row) : stages.pairs(row);
  }
  [[nodiscard]] double all_pairs() const {
    return weighted_ ? weighted_->all_pairs : stages.all_pairs;
  }
  [[nodiscard]] double lost() const { return weighted_ ? weighted_->lost : 0; }
  [[nodiscard]] Dependence dependence(std::size_t score) const {
    return dependence_.empty() ? Dependence() : dependence_[score];
  }
  // `rows` are the stratum's with a score. Writes `net` by the ids of line_up().
  PairSums sweep(const Rows& rows, double* net, Executor& executor) const;

  Stages stages;
  bool converged = true;  // the model of censoring

 private:
  Arithmetic arithmetic_;
  std::unique_ptr<const WeightedPairs> weighted_;
  std::vector<Dependence> dependence_;  // by score
};

}  // namespace exactroc
