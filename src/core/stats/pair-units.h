// The independent units behind a C-index. Summing the rows' influence by unit counts each pair at
// both of its ends, which is right only while every unit is paired with many others.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/executor.h"
#include "design/study.h"
#include "stats/moments.h"

namespace exactroc {

// Pairs are formed inside strata, and pooled over each group's.
struct PairStrata {
  Study study;                // whose groups are the strata; it says which rows are dropped
  const std::int32_t* first;  // by group, its first stratum; then the number of strata

  [[nodiscard]] std::size_t begin(std::size_t group) const {
    return static_cast<std::size_t>(first[group]);
  }
  [[nodiscard]] std::size_t end(std::size_t group) const { return begin(group + 1); }
};

class PairUnits {
 public:
  // `side` is by row of the data, and `pairs` has the weight of each stratum's.
  PairUnits(const Study& study, const PairStrata& strata, const Side* side,
            const std::vector<double>& pairs, Executor& executor);
  PairUnits(const PairUnits&) = delete;
  PairUnits& operator=(const PairUnits&) = delete;

  // Whether the group has many small strata, such as matched sets, which are then its units.
  [[nodiscard]] bool are_strata(std::size_t group) const { return are_strata_[group] == 1; }
  // The study, with this group's units and its rows in their order.
  [[nodiscard]] const Study& of(std::size_t group) const {
    return are_strata(group) ? by_strata_ : study_;
  }
  // Halves the influence in each stratum that lies inside one unit, so that its pairs count once.
  void count_once(std::size_t group, const Influence& influence, Executor& executor) const;

 private:
  const Study& study_;
  Study by_strata_;
  std::vector<std::int32_t> starts_;      // of by_strata_
  Buffer<std::int32_t> stratum_of_;       // by row; empty if no group has several
  std::vector<double> units_;             // by stratum
  std::vector<std::uint8_t> are_strata_;  // by group
};

}  // namespace exactroc
