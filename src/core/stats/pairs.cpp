#include "stats/pairs.h"

#include <numeric>
#include <vector>

#include "rank/compare.h"
#include "rank/few-scores.h"
#include "rank/partition.h"

namespace exactroc {
namespace {

Pairs<double> scaled_pairs(const Segment& segment, Counts scale) {
  Pairs<double> pairs;
  for (const Run* run = segment.runs; run != segment.runs + segment.size; ++run) {
    pairs = pairs +
            Pairs<double>::of_one_score(run->counts.pos * scale.pos, run->counts.neg * scale.neg);
  }
  return pairs;
}

Pairs<UInt128> whole_pairs(const Segment& segment) {
  if (segment.sum.pos * segment.sum.neg < kExactInDouble) {
    const Pairs<double> pairs = scaled_pairs(segment, {1, 1});
    return {UInt128::of(pairs.pos), UInt128::of(pairs.neg), UInt128::of(pairs.concordant),
            UInt128::of(pairs.tied), UInt128::of(pairs.discordant)};
  }
  Pairs<UInt128> pairs;
  for (const Run* run = segment.runs; run != segment.runs + segment.size; ++run) {
    pairs = pairs + Pairs<UInt128>::of_one_score(UInt128::of(run->counts.pos),
                                                 UInt128::of(run->counts.neg));
  }
  return pairs;
}

// With weights that are not whole, each class is scaled near 1 so that products stay in range.
struct FractionalPairs {
  Counts sum;
  Pairs<double> scaled;
};

Counts scale_of(Counts sum) { return {unit_scale(sum.pos), unit_scale(sum.neg)}; }

FractionalPairs fractional_pairs(const Segment& segment) {
  return {segment.sum, scaled_pairs(segment, scale_of(segment.sum))};
}

Concordance merge(const std::vector<FractionalPairs>& parts) {
  Counts total;
  for (const FractionalPairs& part : parts) {
    total = total + part.sum;
  }
  const Counts scale = scale_of(total);
  Pairs<double> pairs;
  for (const auto& [sum, part] : parts) {
    const int pos = std::ilogb(scale.pos) - std::ilogb(scale_of(sum).pos);
    const int neg = std::ilogb(scale.neg) - std::ilogb(scale_of(sum).neg);
    pairs = pairs + Pairs<double>{std::ldexp(part.pos, pos), std::ldexp(part.neg, neg),
                                  std::ldexp(part.concordant, pos + neg),
                                  std::ldexp(part.tied, pos + neg),
                                  std::ldexp(part.discordant, pos + neg)};
  }
  const int exponent = -std::ilogb(scale.pos) - std::ilogb(scale.neg);
  return {(pairs.concordant + pairs.tied / 2) / (pairs.concordant + pairs.tied + pairs.discordant),
          std::ldexp(pairs.concordant, exponent),
          std::ldexp(pairs.tied, exponent),
          std::ldexp(pairs.discordant, exponent),
          total,
          0};
}

Concordance merge(const std::vector<Pairs<UInt128>>& parts) {
  return concordance(std::accumulate(parts.begin(), parts.end(), Pairs<UInt128>()));
}

Pairs<UInt128> compared_pairs(std::uint64_t pos, std::uint64_t neg, Comparisons counts) {
  return {UInt128(pos), UInt128(neg), UInt128(counts.lower), UInt128(counts.equal),
          UInt128(pos * neg - counts.lower - counts.equal)};
}

Concordance count_in_cache(const Rows& rows, Executor& executor) {
  Scratch::Frame frame(executor.scratch());
  auto* keys = frame.take<Key>(2 * rows.size);
  auto* sides = frame.take<Side>(rows.size);
  read_rows(rows, 0, rows.size, executor.kernels(), keys, sides);
  return concordance(keys, sides, rows.size, keys + rows.size, executor);
}

Pairs<UInt128> pairs_in_bucket(const Partition& partition, std::size_t bucket, Executor& executor) {
  const std::size_t n_pos = partition.count(bucket, kPositive);
  const std::size_t n_neg = partition.count(bucket, kNegative);
  if (partition.buckets().holds_one_key(bucket) || n_pos == 0 || n_neg == 0) {
    return Pairs<UInt128>::of_one_score(UInt128(n_pos), UInt128(n_neg));
  }
  return compared_pairs(n_pos, n_neg, compare_keys(partition, bucket, executor));
}

// `summarise(bucket, local)` gives the pairs of a bucket that is not empty.
template <typename Summarise>
Concordance merge_buckets(const Partition& partition, Executor& executor,
                          const Summarise& summarise) {
  std::vector<decltype(summarise(0, executor))> parts(partition.buckets().size());
  executor.for_each(parts.size(), [&](std::size_t bucket, Executor& local) {
    if (most_runs(partition, bucket) > 0) {
      parts[bucket] = summarise(bucket, local);
    }
  });
  Concordance result = merge(parts);
  result.missing = partition.missing();
  return result;
}

Concordance count_partitioned(const Rows& rows, Executor& executor) {
  const Partition partition(rows, Partition::Use::kCount, executor);
  if (rows.weights != nullptr) {
    return concordance(partition, rows.whole, executor,
                       [&](std::size_t bucket, Run* runs, Executor& local) {
                         return tally_bucket(partition, bucket, true, runs, local);
                       });
  }
  return concordance(partition, executor, [&](std::size_t bucket, Executor& local) {
    return pairs_in_bucket(partition, bucket, local);
  });
}

}  // namespace

Concordance concordance(const Pairs<UInt128>& pairs) {
  const UInt128 all = pairs.pos * pairs.neg;
  return {UInt128::share(pairs.concordant + pairs.concordant + pairs.tied, all + all),
          pairs.concordant.rounded(),
          pairs.tied.rounded(),
          pairs.discordant.rounded(),
          {pairs.pos.rounded(), pairs.neg.rounded()},
          0};
}

Concordance concordance(Key* keys, const Side* sides, std::size_t n, Key* spare,
                        Executor& executor) {
  std::size_t n_pos = 0;
  std::size_t n_neg = 0;
  for (std::size_t i = 0; i < n; ++i) {
    const Side side = sides[i];
    spare[n_neg] = keys[n_pos] = keys[i];
    n_pos += static_cast<std::size_t>(side == kPositive);
    n_neg += side & kNegative;
  }
  const Comparisons counts = compare_keys({keys, n_pos}, {spare, n_neg}, executor);
  // So few pairs are exact in doubles.
  const Counts total{static_cast<double>(n_pos), static_cast<double>(n_neg)};
  const double all = total.pos * total.neg;
  const auto concordant = static_cast<double>(counts.lower);
  const auto tied = static_cast<double>(counts.equal);
  return {(concordant + tied / 2) / all, concordant, tied,
          all - concordant - tied,       total,      n - n_pos - n_neg};
}

Concordance concordance(const Tally& tally, Executor& executor) {
  Concordance result = tally.whole ? merge(tally.map(executor, &whole_pairs))
                                   : merge(tally.map(executor, &fractional_pairs));
  result.missing = tally.missing;
  return result;
}

Concordance concordance(const Partition& partition, Executor& executor, const CountBucket& count) {
  return merge_buckets(partition, executor, count);
}

Concordance concordance(const Partition& partition, bool whole, Executor& executor,
                        const TallyBucket& tally) {
  const auto merge_with = [&](auto* pairs_of) {
    return merge_buckets(partition, executor, [&](std::size_t bucket, Executor& local) {
      Scratch::Frame frame(local.scratch());
      return pairs_of(tally(bucket, frame.take<Run>(most_runs(partition, bucket)), local));
    });
  };
  return whole ? merge_with(&whole_pairs) : merge_with(&fractional_pairs);
}

Concordance concordance(const Rows& rows, Executor& executor) {
  if (rows.size <= kFitsInCache) {
    return rows.weights == nullptr ? count_in_cache(rows, executor)
                                   : concordance(tally_rows(rows, executor), executor);
  }
  const std::optional<Tally> few = tally_few_scores(rows, executor);
  return few ? concordance(*few, executor) : count_partitioned(rows, executor);
}

}  // namespace exactroc
