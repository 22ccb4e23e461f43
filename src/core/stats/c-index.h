// The C-index: the share of comparable pairs that a score puts in the order of their outcomes.
#pragma once

#include <cstddef>
#include <vector>

#include "base/executor.h"
#include "design/dependence.h"
#include "design/study.h"
#include "stats/moments.h"
#include "stats/pair-units.h"
#include "stats/stages.h"

namespace exactroc {

struct CIndex {
  double estimate = 0;  // NaN without a comparable pair
  double concordant = 0;
  double tied = 0;
  double discordant = 0;
  double total = 0;  // the weight of the rows
  std::size_t missing = 0;
  double lost = 0;          // WeightedPairs::lost, as a share of the pairs
  bool converged = true;    // the model of censoring
  Dependence dependence{};  // of censoring on the score; only for Uno's weights
  bool matched = false;     // whether the strata are the units
};

struct CIndices {
  std::vector<CIndex> cells;
  // By group if `joint`, and else by cell. All rows are one stratum, and its `effective` sizes are
  // those of the units as cases and as the other rows of pairs. The `steady` sizes fall short of
  // them as much as those of the units' own weights do.
  std::vector<UnitSums> sums;
};

// A row in which any score is missing must have a missing truth.
CIndices c_indices(const Study& study, const PairStrata& strata, const FollowUp& follow_up,
                   bool joint, Executor& executor);

// Writes, by score and row, the derivative of the C-index of the row's group by the row's weight.
void c_index_derivatives(const Study& study, const PairStrata& strata, const FollowUp& follow_up,
                         double* const* derivatives, Executor& executor);

// Writes two `roles` for each row: its share of its group's pairs as the case, and as the other
// row.
void pair_roles(const Study& study, const PairStrata& strata, const FollowUp& follow_up,
                double* roles, Executor& executor);

}  // namespace exactroc
