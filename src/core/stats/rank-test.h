// The Mann-Whitney test. A row's lead is the number of rows that it outscores, less the number that
// outscore it, and the statistic is the lead of all the positives.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/executor.h"
#include "rank/tally.h"

namespace exactroc {

// The runs that lie wholly in the first, or the last, half of the rows.
struct Flank {
  double rows = 0;
  double cubes = 0;  // of the runs' sizes

  friend Flank operator+(Flank a, Flank b) { return {a.rows + b.rows, a.cubes + b.cubes}; }
};

// All that the test needs to know of the scores. The rows in neither flank are one tie. Only that
// tie can be large enough to spoil the normal approximation, or to cost the variance its digits.
struct Ties {
  Flank first;
  Flank last;

  friend Ties operator+(Ties a, Ties b) { return {a.first + b.first, a.last + b.last}; }
};

Ties ties_of(const Tally& tally, Executor& executor);

// Rows among which the labels could have been shuffled.
struct Batch {
  Counts rows;
  Ties ties;
};

enum class Alternative : std::int8_t { kLess = -1, kTwoSided = 0, kGreater = 1 };

struct RankTest {
  Alternative alternative = Alternative::kTwoSided;
  bool normal = false;  // whether to keep the normal approximation even where it is too small

  // The normal deviate whose upper tail is the p-value, or half of a two-sided one. `lead` is
  // summed over the batches. NaN if none of them has both classes.
  [[nodiscard]] double deviate(double lead, const Batch* batches, std::size_t count,
                               Scratch& scratch) const;
};

}  // namespace exactroc
