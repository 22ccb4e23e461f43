// The way to moments for estimates whose derivative by a row's weight follows from its score and
// class alone.
#pragma once

#include <cstddef>
#include <cstdint>

#include "stats/influence.h"

namespace exactroc {

struct ScoredRow {
  double score;
  Side side;
  double weight;  // of one independent copy of it
};

// How the rows were drawn: within each class, or all together. kRange is the same as kPooled, but
// counts only the units that have a score in a range.
enum class Strata : std::uint8_t { kClasses, kPooled, kRange };

struct ScoreRange {
  double low = 0;
  double high = 1;

  [[nodiscard]] bool holds(double score) const { return score >= low && score <= high; }
};

// The rows of one group, by its first score.
class ScoredRows {
 public:
  ScoredRows(const Study& study, std::size_t group, Executor& executor);

  // For each class, the weight of the copy in which a typical unit of its weight lies.
  [[nodiscard]] Counts typical_weights(Executor& executor) const;

  // `derive(row, write)` calls `write(estimate, derivative)` for each of the `estimates`.
  template <typename Derive>
  UnitSums moments(std::size_t estimates, Strata strata, ScoreRange range, Executor& executor,
                   const Derive& derive) const {
    Influence influence;
    influence.side = Buffer<Side>(rows_.size());
    influence.pooled_class = Buffer<Side>(strata == Strata::kPooled ? rows_.size() : 0);
    for (std::size_t estimate = 0; estimate < estimates; ++estimate) {
      influence.of_estimate.emplace_back(rows_.size());
    }
    executor.for_items(rows_.size(), kRowsPerTask, [&](std::size_t i) {
      const ScoredRow& row = rows_[i];
      if (strata == Strata::kPooled) {
        influence.pooled_class[i] = row.side;
      }
      if (row.side == kDropped || (strata == Strata::kRange && !range.holds(row.score))) {
        influence.side[i] = kDropped;
        for (const Buffer<double>& values : influence.of_estimate) {
          values[i] = 0;
        }
        return;
      }
      influence.side[i] = strata == Strata::kClasses ? row.side : kPositive;
      derive(row, [&](std::size_t estimate, double derivative) {
        influence.of_estimate[estimate][i] = derivative;
      });
    });
    return influence_moments(*study_, group_, influence, executor);
  }

 private:
  static constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;

  const Study* study_;
  std::size_t group_;
  Buffer<ScoredRow> rows_;
};

}  // namespace exactroc
