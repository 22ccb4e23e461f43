#include "pairs.h"

#include <numeric>
#include <vector>

#include "compare.h"
#include "few-scores.h"
#include "partition.h"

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

Pairs<Wide> whole_pairs(const Segment& segment) {
  if (segment.sum.pos * segment.sum.neg < kExactInDouble) {
    const Pairs<double> pairs = scaled_pairs(segment, {1, 1});
    return {Wide::of(pairs.pos), Wide::of(pairs.neg), Wide::of(pairs.concordant),
            Wide::of(pairs.tied), Wide::of(pairs.discordant)};
  }
  Pairs<Wide> pairs;
  for (const Run* run = segment.runs; run != segment.runs + segment.size; ++run) {
    pairs = pairs + Pairs<Wide>::of_one_score(Wide::of(run->counts.pos), Wide::of(run->counts.neg));
  }
  return pairs;
}

Concordance fractional_concordance(const Tally& tally, Executor& executor) {
  const Counts scale{unit_scale(tally.total.pos), unit_scale(tally.total.neg)};
  const Pairs<double> pairs =
      tally.sum(executor, [=](const Segment& segment) { return scaled_pairs(segment, scale); });
  const int exponent = -std::ilogb(scale.pos) - std::ilogb(scale.neg);
  return {(pairs.concordant + pairs.tied / 2) / (pairs.concordant + pairs.tied + pairs.discordant),
          std::ldexp(pairs.concordant, exponent),
          std::ldexp(pairs.tied, exponent),
          std::ldexp(pairs.discordant, exponent),
          tally.total,
          0};
}

Pairs<Wide> pairs_of_keys(KeySpan pos, KeySpan neg, Executor& executor) {
  const Comparisons counts = compare_keys(pos, neg, executor);
  return {Wide(pos.size), Wide(neg.size), Wide(counts.lower), Wide(counts.equal),
          Wide(std::uint64_t{pos.size} * neg.size - counts.lower - counts.equal)};
}

Concordance count_in_cache(const Rows& rows, Executor& executor) {
  Scratch::Frame frame(executor.scratch());
  auto* pos = frame.take<Key>(rows.size);
  auto* neg = frame.take<Key>(rows.size);
  auto* sides = frame.take<Side>(rows.size);
  const std::size_t missing = read_rows(rows, 0, rows.size, executor.kernels(), pos, sides);
  std::size_t n_pos = 0;
  std::size_t n_neg = 0;
  for (std::size_t i = 0; i < rows.size; ++i) {
    neg[n_neg] = pos[n_pos] = pos[i];
    n_pos += static_cast<std::size_t>(sides[i] == kPositive);
    n_neg += static_cast<std::size_t>(sides[i] == kNegative);
  }
  Concordance result = concordance(pairs_of_keys({pos, n_pos}, {neg, n_neg}, executor));
  result.missing = missing;
  return result;
}

Pairs<Wide> pairs_in_bucket(const Partition& partition, std::size_t bucket, Executor& executor) {
  const std::size_t n_pos = partition.count(bucket, kPositive);
  const std::size_t n_neg = partition.count(bucket, kNegative);
  if (partition.buckets().holds_one_key(bucket) || n_pos == 0 || n_neg == 0) {
    return Pairs<Wide>::of_one_score(Wide(n_pos), Wide(n_neg));
  }
  Scratch::Frame frame(executor.scratch());
  auto* keys = frame.take<Key>(n_pos + n_neg);
  partition.copy(bucket, kPositive, keys, nullptr);
  partition.copy(bucket, kNegative, keys + n_pos, nullptr);
  return pairs_of_keys({keys, n_pos}, {keys + n_pos, n_neg}, executor);
}

Concordance count_partitioned(const Rows& rows, Executor& executor) {
  const Partition partition(rows, executor);
  std::vector<Pairs<Wide>> parts(partition.buckets().size());
  executor.for_each(parts.size(), [&](std::size_t bucket, Executor& local) {
    parts[bucket] = pairs_in_bucket(partition, bucket, local);
  });
  Concordance result = concordance(std::accumulate(parts.begin(), parts.end(), Pairs<Wide>()));
  result.missing = partition.missing();
  return result;
}

}  // namespace

Concordance concordance(const Pairs<Wide>& pairs) {
  const Wide all = pairs.pos * pairs.neg;
  return {Wide::share(pairs.concordant + pairs.concordant + pairs.tied, all + all),
          pairs.concordant.rounded(),
          pairs.tied.rounded(),
          pairs.discordant.rounded(),
          {pairs.pos.rounded(), pairs.neg.rounded()},
          0};
}

Concordance concordance(const Tally& tally, Executor& executor) {
  Concordance result = tally.whole ? concordance(tally.sum(executor, &whole_pairs))
                                   : fractional_concordance(tally, executor);
  result.missing = tally.missing;
  return result;
}

Concordance concordance(const Rows& rows, Executor& executor) {
  if (rows.weights != nullptr) {
    return concordance(tally_rows(rows, executor), executor);
  }
  if (rows.size <= kFitsInCache) {
    return count_in_cache(rows, executor);
  }
  const std::optional<Tally> few = tally_few_scores(rows, executor);
  return few ? concordance(*few, executor) : count_partitioned(rows, executor);
}

}  // namespace exactroc
