#include "rank/tally.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "rank/few-scores.h"
#include "rank/partition.h"
#include "rank/sort.h"

namespace exactroc {
namespace {

// `signed_weight(i, run)` is told which run each of the sorted keys joins.
template <typename SignedWeight>
Segment add_up_runs(const Key* keys, std::size_t n, Run* runs, const SignedWeight& signed_weight) {
  Segment segment;
  segment.runs = runs;
  Counts sum;
  std::size_t size = 0;
  for (std::size_t i = 0; i < n;) {
    const Key key = keys[i];
    Counts counts;
    do {
      const auto bits = bit_cast<Key>(signed_weight(i, size));
      const Key negative = -static_cast<Key>(bits < 0);  // a mask: a branch would be a coin toss
      counts.pos += bit_cast<double>(bits & ~negative);
      counts.neg -= bit_cast<double>(bits & negative);
    } while (++i < n && keys[i] == key);
    runs[size++] = {key, counts};
    sum = sum + counts;
  }
  segment.size = size;
  segment.sum = sum;
  return segment;
}

// While rows are sorted, a negative row carries its weight with a minus sign. `run_of`, unless
// null, gets the run of each key as given.
Segment collapse(Key* keys, double* signed_weights, std::size_t n, Run* runs, std::uint32_t* run_of,
                 Executor& executor) {
  if (run_of == nullptr) {
    sort_keys(keys, signed_weights, n, executor);
    return add_up_runs(keys, n, runs,
                       [=](std::size_t i, std::size_t) { return signed_weights[i]; });
  }
  Scratch::Frame frame(executor.scratch());
  auto* positions = frame.take<std::uint32_t>(n);
  std::iota(positions, positions + n, 0);
  sort_keys(keys, positions, n, executor);
  return add_up_runs(keys, n, runs, [=](std::size_t i, std::size_t run) {
    run_of[positions[i]] = static_cast<std::uint32_t>(run);
    return signed_weights[positions[i]];
  });
}

void tally_in_cache(const Rows& rows, Tally& tally, RowRuns followed, Executor& executor) {
  Scratch::Frame frame(executor.scratch());
  auto* keys = frame.take<Key>(rows.size);
  auto* weights = frame.take<double>(rows.size);
  auto* sides = followed ? followed.side : frame.take<Side>(rows.size);
  tally.missing = read_rows(rows, 0, rows.size, executor.kernels(), keys, sides);
  constexpr std::array<double, 3> kSign{1, -1, 0};
  std::size_t kept = 0;
  for (std::size_t i = 0; i < rows.size; ++i) {
    keys[kept] = keys[i];
    weights[kept] = kSign[sides[i]] * rows.weight(i);
    kept += static_cast<std::size_t>(sides[i] != kDropped);
  }
  tally.storage = Buffer<Run>(kept);
  tally.segments = {collapse(keys, weights, kept, tally.storage.data(), followed.run, executor)};
  // The runs of the rows kept move out to those rows' own places.
  for (std::size_t i = rows.size; followed && kept < i; --i) {
    followed.run[i - 1] = sides[i - 1] == kDropped ? 0 : followed.run[--kept];
  }
}

// Leaves in the partition each row's run, counted within the bucket.
Segment follow_bucket(Partition& partition, std::size_t bucket, bool weighted, Run* runs,
                      Executor& executor) {
  if (partition.buckets().holds_one_key(bucket)) {
    return tally_bucket(partition, bucket, weighted, runs, executor);
  }
  const std::size_t n = most_runs(partition, bucket);
  Scratch::Frame frame(executor.scratch());
  auto* run_of = frame.take<std::uint32_t>(n);
  const Segment segment = tally_bucket(partition, bucket, weighted, runs, executor, run_of);
  auto* found = frame.take<double>(n);
  std::copy_n(run_of, n, found);
  partition.put_back(bucket, kPositive, found, nullptr);
  partition.put_back(bucket, kNegative, found + partition.count(bucket, kPositive), nullptr);
  return segment;
}

void tally_partitioned(const Rows& rows, Tally& tally, RowRuns followed, Executor& executor) {
  Partition partition(rows, followed ? Partition::Use::kFollow : Partition::Use::kCount, executor);
  const bool weighted = rows.weights != nullptr;
  const std::size_t buckets = partition.buckets().size();
  std::vector<std::size_t> starts{0};
  for (std::size_t bucket = 0; bucket < buckets; ++bucket) {
    starts.push_back(starts.back() + most_runs(partition, bucket));
  }
  tally.missing = partition.missing();
  tally.storage = Buffer<Run>(starts.back());
  tally.segments.resize(buckets);
  // Neighbouring buckets share pages; a worker takes several so that workers seldom wait for the
  // same fresh page.
  const std::size_t grain = std::clamp<std::size_t>(buckets / (16 * executor.workers()), 1, 16);
  executor.for_ranges(buckets, rows.size >> 27 == 0 ? grain : 1,
                      [&](std::size_t begin, std::size_t end, Executor& local) {
                        for (std::size_t bucket = begin; bucket < end; ++bucket) {
                          if (starts[bucket + 1] > starts[bucket]) {
                            Run* runs = &tally.storage[starts[bucket]];
                            tally.segments[bucket] =
                                followed ? follow_bucket(partition, bucket, weighted, runs, local)
                                         : tally_bucket(partition, bucket, weighted, runs, local);
                          }
                        }
                      });
  if (followed) {
    tally.chain();
    partition.for_rows(
        executor, [followed, segments = tally.segments.data()](
                      std::size_t row, Side side, std::size_t bucket, double run, double) {
          followed.run[row] =
              static_cast<std::uint32_t>(segments[bucket].first + static_cast<std::uint32_t>(run));
          followed.side[row] = side;
        });
  }
}

}  // namespace

std::size_t most_runs(const Partition& partition, std::size_t bucket) {
  const std::size_t n = partition.count(bucket, kPositive) + partition.count(bucket, kNegative);
  return n > 0 && partition.buckets().holds_one_key(bucket) ? 1 : n;
}

Segment tally_bucket(const Partition& partition, std::size_t bucket, bool weighted, Run* runs,
                     Executor& executor, std::uint32_t* run_of) {
  if (partition.buckets().holds_one_key(bucket)) {
    const Counts counts{partition.weight(bucket, kPositive), partition.weight(bucket, kNegative)};
    runs[0] = {partition.buckets().highest_key(bucket), counts};
    return {runs, 1, counts, {}, 0};
  }
  const std::size_t positives = partition.count(bucket, kPositive);
  const std::size_t n = positives + partition.count(bucket, kNegative);
  Scratch::Frame frame(executor.scratch());
  auto* keys = frame.take<Key>(n);
  auto* weights = frame.take<double>(n);
  partition.copy(bucket, kPositive, keys, weights);
  partition.copy(bucket, kNegative, keys + positives, weights + positives);
  if (weighted) {
    std::transform(weights + positives, weights + n, weights + positives, std::negate<>());
  } else {
    std::fill(std::fill_n(weights, positives, 1.0), weights + n, -1.0);
  }
  return collapse(keys, weights, n, runs, run_of, executor);
}

void Tally::chain(Counts above) {
  size = 0;
  for (Segment& segment : segments) {
    segment.before = above;
    segment.first = size;
    above = segment.after();
    size += segment.size;
  }
  total = above;
}

void Tally::finish(const Rows& rows) {
  whole = rows.whole;
  const auto empty = [](const Segment& segment) { return segment.size == 0; };
  segments.erase(std::remove_if(segments.begin(), segments.end(), empty), segments.end());
  chain();
}

Tally tally_rows(const Rows& rows, Executor& executor, RowRuns followed) {
  Tally tally;
  if (rows.size <= kFitsInCache) {
    tally_in_cache(rows, tally, followed, executor);
  } else if (std::optional<Tally> few = tally_few_scores(rows, executor, followed)) {
    return std::move(*few);
  } else {
    tally_partitioned(rows, tally, followed, executor);
  }
  tally.finish(rows);
  return tally;
}

double unit_scale(double total) {
  constexpr int kLargestShift = 1000;
  return total > 0 ? std::ldexp(1.0, -std::clamp(std::ilogb(total), -kLargestShift, kLargestShift))
                   : 1;
}

}  // namespace exactroc
