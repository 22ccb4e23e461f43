// Concordant, tied and discordant pairs, and the AUC that follows from them.
#pragma once

#include <cstddef>
#include <functional>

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
// For at most kFitsInCache unweighted rows that were read. Overwrites `keys`, and as many `spare`.
Concordance concordance(Key* keys, const Side* sides, std::size_t n, Key* spare,
                        Executor& executor);
Concordance concordance(const Tally& tally, Executor& executor);
// `count` gives the pairs within a bucket that is not empty.
using CountBucket = std::function<Pairs<UInt128>(std::size_t bucket, Executor& local)>;
Concordance concordance(const Partition& partition, Executor& executor, const CountBucket& count);
// Each bucket's runs are summarised while they are in cache, and never stored. `tally` does as
// tally_bucket() does, and may use the runs too.
using TallyBucket = std::function<Segment(std::size_t bucket, Run* runs, Executor& local)>;
Concordance concordance(const Partition& partition, bool whole, Executor& executor,
                        const TallyBucket& tally);
// Unweighted rows need no tally, and 8 bytes a row.
Concordance concordance(const Rows& rows, Executor& executor);

}  // namespace exactroc
