#include "rank/tally.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "rank/few-scores.h"
#include "rank/partition.h"
#include "rank/sort.h"

namespace exactroc {
namespace {

// While rows are sorted, a negative row carries its weight with a minus sign.
Segment collapse(Key* keys, double* signed_weights, std::size_t n, Run* runs, Executor& executor) {
  sort_keys(keys, signed_weights, n, executor);
  Segment segment;
  segment.runs = runs;
  Counts sum;
  std::size_t size = 0;
  for (std::size_t i = 0; i < n;) {
    const Key key = keys[i];
    Counts counts;
    do {
      const auto bits = bit_cast<Key>(signed_weights[i]);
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

void tally_in_cache(const Rows& rows, Tally& tally, Executor& executor) {
  Scratch::Frame frame(executor.scratch());
  auto* keys = frame.take<Key>(rows.size);
  auto* weights = frame.take<double>(rows.size);
  auto* sides = frame.take<Side>(rows.size);
  tally.missing = read_rows(rows, 0, rows.size, executor.kernels(), keys, sides);
  constexpr std::array<double, 3> kSign{1, -1, 0};
  std::size_t kept = 0;
  for (std::size_t i = 0; i < rows.size; ++i) {
    keys[kept] = keys[i];
    weights[kept] = kSign[sides[i]] * rows.weight(i);
    kept += static_cast<std::size_t>(sides[i] != kDropped);
  }
  tally.storage = Buffer<Run>(kept);
  tally.segments = {collapse(keys, weights, kept, tally.storage.data(), executor)};
}

void tally_partitioned(const Rows& rows, Tally& tally, Executor& executor) {
  const Partition partition(rows, executor);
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
                            tally.segments[bucket] =
                                tally_bucket(partition, bucket, rows.weights != nullptr,
                                             &tally.storage[starts[bucket]], local);
                          }
                        }
                      });
}

}  // namespace

std::size_t most_runs(const Partition& partition, std::size_t bucket) {
  const std::size_t n = partition.count(bucket, kPositive) + partition.count(bucket, kNegative);
  return n > 0 && partition.buckets().holds_one_key(bucket) ? 1 : n;
}

Segment tally_bucket(const Partition& partition, std::size_t bucket, bool weighted, Run* runs,
                     Executor& executor) {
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
  return collapse(keys, weights, n, runs, executor);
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

Tally tally_rows(const Rows& rows, Executor& executor) {
  Tally tally;
  if (rows.size <= kFitsInCache) {
    tally_in_cache(rows, tally, executor);
  } else if (std::optional<Tally> few = tally_few_scores(rows, executor)) {
    return std::move(*few);
  } else {
    tally_partitioned(rows, tally, executor);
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
