// Concordant, tied and discordant pairs, and the AUC that follows from them.
#pragma once

#include <cstddef>

#include "base/executor.h"
#include "base/uint128.h"
#include "input/rows.h"
#include "rank/tally.h"

namespace exactroc {

// The pairs within one range of scores. `Count` is UInt128 for whole counts, else double.
template <typename Count>
struct Pairs {
  Count pos{};
  Count neg{};
  Count concordant{};
  Count tied{};
  Count discordant{};

  static Pairs of_one_score(Count pos, Count neg) { return {pos, neg, {}, pos * neg, {}}; }

  // The one merge rule, for runs, buckets and streamed ranges alike: `upper` is the range whose
  // scores all point more strongly to the positive class.
  friend Pairs operator+(const Pairs& upper, const Pairs& lower) {
    return {upper.pos + lower.pos, upper.neg + lower.neg,
            upper.concordant + (lower.concordant + upper.pos * lower.neg), upper.tied + lower.tied,
            upper.discordant + (lower.discordant + upper.neg * lower.pos)};
  }
};

struct Concordance {
  double auc = 0;  // NaN without both classes
  double concordant = 0;
  double tied = 0;
  double discordant = 0;
  Counts total;
  std::size_t missing = 0;
};

Concordance concordance(const Pairs<UInt128>& pairs);
Concordance concordance(const Tally& tally, Executor& executor);
// Unweighted rows need no tally, and 8 bytes a row.
Concordance concordance(const Rows& rows, Executor& executor);

}  // namespace exactroc
