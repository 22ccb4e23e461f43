#include "stats/placements.h"

#include <cmath>
#include <optional>
#include <utility>

#include "rank/few-scores.h"
#include "rank/rank-among.h"
#include "stats/influence.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 14;

// Leaves in the partition, for each row, how many rows of the other class are above it within the
// bucket, ties counting a half.
Pairs<UInt128> place_unweighted(Partition& partition, std::size_t bucket, Executor& executor) {
  const std::size_t n_pos = partition.count(bucket, kPositive);
  const std::size_t n_neg = partition.count(bucket, kNegative);
  if (partition.buckets().holds_one_key(bucket)) {
    return Pairs<UInt128>::of_one_score(UInt128(n_pos), UInt128(n_neg));
  }
  Scratch::Frame frame(executor.scratch());
  auto* pos = frame.take<Key>(n_pos);
  auto* neg = frame.take<Key>(n_neg);
  auto* above = frame.take<double>(std::max(n_pos, n_neg));
  partition.copy(bucket, kPositive, pos, nullptr);
  partition.copy(bucket, kNegative, neg, nullptr);
  const Comparisons won = rank_among({pos, n_pos}, {neg, n_neg}, above, executor);
  partition.put_back(bucket, kNegative, above, nullptr);
  const Comparisons lost = rank_among({neg, n_neg}, {pos, n_pos}, above, executor);
  partition.put_back(bucket, kPositive, above, nullptr);
  return {UInt128(n_pos), UInt128(n_neg), UInt128(won.lower), UInt128(won.equal),
          UInt128(lost.lower)};
}

// The same for the other class's weight, with that at the row's own score kept apart.
Segment place_weighted(Partition& partition, std::size_t bucket, Run* runs, Executor& executor) {
  if (partition.buckets().holds_one_key(bucket)) {
    return tally_bucket(partition, bucket, true, runs, executor);
  }
  const std::size_t n = most_runs(partition, bucket);
  Scratch::Frame frame(executor.scratch());
  auto* run_of = frame.take<std::uint32_t>(n);
  const Segment segment = tally_bucket(partition, bucket, true, runs, executor, run_of);
  auto* by_run = frame.take<Counts>(segment.size);
  segment.walk([=](const Run& run, Counts within, Counts) { by_run[&run - runs] = within; });
  auto* above = frame.take<double>(n);
  auto* tied = frame.take<double>(n);
  for (const auto& [side, other] : {std::pair(kPositive, kNegative), {kNegative, kPositive}}) {
    const std::size_t count = partition.count(bucket, side);
    for (std::size_t i = 0; i < count; ++i) {
      above[i] = by_run[run_of[i]].of(other);
      tied[i] = runs[run_of[i]].counts.of(other);
    }
    partition.put_back(bucket, side, above, tied);
    run_of += count;
  }
  return segment;
}

// Also writes each bucket's total of each class.
Concordance place_buckets(const Rows& rows, Partition& partition, std::vector<Counts>& sums,
                          Executor& executor) {
  if (rows.weights != nullptr) {
    return concordance(partition, rows.whole, executor,
                       [&](std::size_t bucket, Run* runs, Executor& local) {
                         const Segment segment = place_weighted(partition, bucket, runs, local);
                         sums[bucket] = segment.sum;
                         return segment;
                       });
  }
  return concordance(partition, executor, [&](std::size_t bucket, Executor& local) {
    sums[bucket] = {partition.weight(bucket, kPositive), partition.weight(bucket, kNegative)};
    return place_unweighted(partition, bucket, local);
  });
}

// No tally is stored, and no row looks far for its run.
PlacedRows place_partitioned(const Rows& rows, Origin origin, Executor& executor) {
  Partition partition(rows, Partition::Use::kFollow, executor);
  std::vector<Counts> sums(partition.buckets().size());
  const Concordance pairs = place_buckets(rows, partition, sums, executor);
  struct Start {
    Counts before;
    Counts tied;  // in a bucket that holds one key
  };
  std::vector<Start> starts;
  Counts total;
  for (std::size_t bucket = 0; bucket < sums.size(); ++bucket) {
    starts.push_back({total, partition.buckets().holds_one_key(bucket) ? sums[bucket] : Counts()});
    total = total + sums[bucket];
  }
  PlacedRows placed{pairs, Buffer<double>(rows.size), Buffer<Side>(rows.size)};
  const double zero = origin == Origin::kAuc ? pairs.auc : 0;
  partition.for_rows(
      executor,
      [=, start = starts.data(), out = placed.placement.data(), sides = placed.side.data()](
          std::size_t row, Side side, std::size_t bucket, double above, double tied) {
        const Counts both = placement(start[bucket].tied + Counts{tied, tied},
                                      start[bucket].before + Counts{above, above}, total);
        out[row] = side == kDropped ? 0 : both.of(side) - zero;
        sides[row] = side;
      });
  return placed;
}

PlacedRows place_ranked(Ranking ranking, Origin origin, Executor& executor) {
  const std::size_t n = ranking.side.size();
  PlacedRows placed{concordance(ranking.tally, executor), Buffer<double>(n),
                    std::move(ranking.side)};
  const Buffer<Counts> by_run = placements_by_run(ranking.tally, executor);
  const double zero = origin == Origin::kAuc ? placed.pairs.auc : 0;
  const bool defined = ranking.tally.has_both_classes();
  executor.for_items(n, kRowsPerTask,
                     [=, side = placed.side.data(), run = ranking.run.data(),
                      places = by_run.data(), out = placed.placement.data()](std::size_t i) {
                       // Censoring drops many rows, and a branch on that would stall the reads.
                       const auto used = static_cast<std::uint32_t>(side[i] != kDropped);
                       if (defined) {
                         const Counts& both = places[run[i] & (0 - used)];
                         out[i] = (both.of(side[i]) - zero) * used;
                       } else {
                         out[i] = used == 1 ? std::nan("") : 0;
                       }
                     });
  return placed;
}

Influence auc_influence(const Study& study, std::size_t group, JointAuc& joint,
                        Executor& executor) {
  Influence influence;
  for (std::size_t score = 0; score < study.predictors.size(); ++score) {
    PlacedRows placed =
        study.is_sorted(group, score)
            ? place_ranked(study.ranking(group, score, executor), Origin::kAuc, executor)
            : place_rows(study.rows(group, score), Origin::kAuc, executor);
    joint.auc.push_back(placed.pairs.auc);
    joint.total = influence.scale = placed.pairs.total;
    joint.missing = placed.pairs.missing;
    influence.of_estimate.push_back(std::move(placed.placement));
    influence.side = std::move(placed.side);
  }
  return influence;
}

}  // namespace

Buffer<Counts> placements_by_run(const Tally& tally, Executor& executor) {
  Buffer<Counts> placements(tally.size);
  executor.for_each(tally.segments.size(), [&](std::size_t i, Executor&) {
    Counts* out = &placements[tally.segments[i].first];
    tally.segments[i].walk([&](const Run& run, Counts above, Counts) {
      *out++ = placement(run.counts, above, tally.total);
    });
  });
  return placements;
}

PlacedRows place_rows(const Rows& rows, Origin origin, Executor& executor) {
  if (rows.size <= kFitsInCache) {
    return place_ranked(rank_rows(rows, executor), origin, executor);
  }
  Ranking ranking{{}, Buffer<std::uint32_t>(rows.size), Buffer<Side>(rows.size)};
  std::optional<Tally> few =
      tally_few_scores(rows, executor, {ranking.run.data(), ranking.side.data()});
  if (!few) {
    return place_partitioned(rows, origin, executor);
  }
  ranking.tally = std::move(*few);
  return place_ranked(std::move(ranking), origin, executor);
}

Counts placement_deviation(const Tally& tally, Counts centre, Executor& executor) {
  const Counts total = tally.total;
  const Counts sums = tally.sum(executor, [=](const Segment& segment) {
    Counts sum;
    segment.walk([&](const Run& run, Counts above, Counts) {
      const Counts at = placement(run.counts, above, total);
      sum = sum + Counts{run.counts.pos * (at.pos - centre.pos) * (at.pos - centre.pos),
                         run.counts.neg * (at.neg - centre.neg) * (at.neg - centre.neg)};
    });
    return sum;
  });
  return {sums.pos / total.pos, sums.neg / total.neg};
}

JointAuc joint_auc(const Study& study, std::size_t group, Executor& executor) {
  JointAuc joint;
  Influence influence = auc_influence(study, group, joint, executor);
  joint.sums = influence_moments(study, group, influence, executor);
  return joint;
}

}  // namespace exactroc
