#include "rank/buckets.h"

#include <algorithm>
#include <array>
#include <utility>

#include "base/random.h"
#include "rank/sort.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerBucket = 16384;
constexpr std::size_t kFewestBuckets = 32;
constexpr std::size_t kMostBuckets = 1024;
constexpr std::size_t kSamplesPerBucket = 12;
constexpr std::uint64_t kFewestBins = 1 << 12;
constexpr std::uint64_t kMostBins = 1 << 18;
// Up to this many bucket ends in one bin of the table merge into one at the bin's edge.
constexpr std::size_t kMergeable = 5;

std::vector<Key> sorted_sample(const Rows& rows, std::size_t n, Executor& executor) {
  std::vector<std::int32_t> index;
  Random(rows.size).draw_below(
      static_cast<std::uint32_t>(rows.size), static_cast<std::uint32_t>(n),
      [&](std::uint32_t i) { index.push_back(static_cast<std::int32_t>(rows.source(i))); });
  Rows sample = rows;
  sample.index = index.data();
  sample.size = n;
  std::vector<Key> keys(n);
  std::vector<Side> sides(n);
  read_rows(sample, 0, n, executor.kernels(), keys.data(), sides.data());
  std::size_t kept = 0;
  for (std::size_t i = 0; i < n; ++i) {
    keys[kept] = keys[i];
    kept += static_cast<std::size_t>(sides[i] != kDropped);
  }
  keys.resize(kept);
  std::vector<double> unused(kept);
  sort_keys(keys.data(), unused.data(), kept, executor);
  return keys;
}

// The highest key of every bucket but the last, in ascending order; never empty.
std::vector<Key> choose_ends(const std::vector<Key>& sample) {
  std::vector<Key> ends;
  std::size_t filled = 0;
  for (auto run = sample.begin(); run != sample.end();) {
    const Key key = *run;
    const auto next = std::find_if(run, sample.end(), [=](Key other) { return other != key; });
    const auto copies = static_cast<std::size_t>(next - run);
    const bool frequent = copies >= kSamplesPerBucket;
    if (frequent && key > std::numeric_limits<Key>::min() &&
        (ends.empty() || ends.back() < key - 1)) {
      ends.push_back(key - 1);
    }
    filled += copies;
    if (filled >= kSamplesPerBucket) {
      ends.push_back(key);
      filled = 0;
    }
    run = next;
  }
  return ends.empty() ? std::vector<Key>{0} : ends;
}

// The smallest table in which no bin holds three ends, or else the largest.
std::uint64_t bins_for(const std::vector<Key>& ends, KeyRange range) {
  std::uint64_t closest = key_distance(range.low, range.high);
  for (std::size_t i = 2; i < ends.size(); ++i) {
    closest = std::min(closest, key_distance(ends[i - 2], ends[i]));
  }
  return 2 * std::clamp(key_distance(range.low, range.high) / std::max<std::uint64_t>(closest, 1),
                        kFewestBins / 2, kMostBins / 2);
}

// The ends after merging, and the most that remain strictly inside one bin.
struct Layout {
  std::vector<Key> ends;
  std::size_t most_inside = 0;
};

Layout lay_out(const std::vector<Key>& ends, KeyRange range, unsigned shift) {
  Layout layout;
  for (auto first = ends.begin(); first != ends.end();) {
    const std::uint32_t bin = range.bin(*first, shift);
    const auto last =
        std::find_if(first, ends.end(), [&](Key end) { return range.bin(end, shift) != bin; });
    const auto count = static_cast<std::size_t>(last - first);
    const auto before = first == ends.begin() ? first : first - 1;
    const auto after = last == ends.end() ? last : last + 1;
    const bool bounds_one_key =
        std::adjacent_find(before, after, [](Key a, Key b) { return a + 1 == b; }) != after;
    if (count > kMergeable || bounds_one_key) {
      layout.ends.insert(layout.ends.end(), first, last);
      layout.most_inside = std::max(layout.most_inside, count);
    } else if (bin > 0) {
      const std::uint64_t edge =
          static_cast<std::uint64_t>(range.low) + (std::uint64_t{bin} << shift);
      if (layout.ends.empty() || layout.ends.back() < bit_cast<Key>(edge - 1)) {
        layout.ends.push_back(bit_cast<Key>(edge - 1));
      }
    }
    first = last;
  }
  return layout;
}

// The first stride of a binary search that can pass `ends` bucket ends.
std::uint32_t stride_for(std::size_t ends) {
  std::uint32_t reach = 1;
  while (reach <= ends) {
    reach *= 2;
  }
  return reach / 2;
}

// Several binary searches in step and in registers, so that their latencies overlap.
constexpr std::size_t kSearchesAtOnce = 8;
struct Search {
  const std::uint16_t* table;
  const Key* ends;
  std::size_t first_stride;
  std::size_t buckets;
  std::uint32_t* counts;

  template <std::size_t... I>
  void operator()(std::index_sequence<I...> /*rows*/, const std::uint32_t* bins, const Key* keys,
                  const Side* sides, std::uint16_t* slots) const {
    std::array<std::size_t, sizeof...(I)> at{table[bins[I]]...};
    for (std::size_t stride = first_stride; stride > 0; stride /= 2) {
      const Key* last = ends + stride - 1;
      ((at[I] += stride * static_cast<std::size_t>(last[at[I]] < keys[I])), ...);
    }
    ((at[I] += sides[I] * buckets), ...);
    ((slots[I] = static_cast<std::uint16_t>(at[I])), ...);
    (++counts[at[I]], ...);
  }
};

}  // namespace

Buckets::Buckets(const Rows& rows, Executor& executor) {
  const std::size_t wanted = std::clamp(rows.size / kRowsPerBucket, kFewestBuckets, kMostBuckets);
  const std::vector<Key> sample = sorted_sample(rows, wanted * kSamplesPerBucket, executor);
  build_table(choose_ends(sample));
  if (sample.size() >= 2 * kSamplesPerBucket) {
    const Key median = sample[sample.size() / 2];
    const auto copies = static_cast<std::size_t>(std::count(sample.begin(), sample.end(), median));
    if (2 * copies >= sample.size() && holds_one_key(bucket_of(median))) {
      dominant_key_ = median;
    }
  }
}

void Buckets::build_table(const std::vector<Key>& ends) {
  range_ = {ends.front(), ends.back()};
  shift_ = range_.shift_for(bins_for(ends, range_));
  Layout layout = lay_out(ends, range_, shift_);
  stride_ = stride_for(layout.most_inside);
  ends_ = std::move(layout.ends);
  size_ = ends_.size() + 1;
  for (std::size_t bucket = 0; bucket + 1 < size_; ++bucket) {
    const Key end = ends_[bucket];
    table_.resize(range_.bin(end, shift_) + std::size_t{1}, static_cast<std::uint16_t>(bucket));
  }
  table_.resize(range_.bin(range_.high, shift_) + std::size_t{1},
                static_cast<std::uint16_t>(size_ - 1));
  ends_.resize(size_ + 2 * std::size_t{stride_}, kNoKey);
}

std::size_t Buckets::bucket_of(Key key) const {
  return static_cast<std::size_t>(std::lower_bound(ends_.begin(), ends_.end(), key) -
                                  ends_.begin());
}

void Buckets::assign(const Key* keys, const Side* sides, std::size_t n, const Kernels& kernels,
                     std::uint16_t* slots, std::uint32_t* counts) const {
  std::array<std::uint32_t, kBlock> bins;
  kernels.key_bins(keys, n, range_, shift_, bins.data());
  const Search search{table_.data(), ends_.data(), stride_, size_, counts};
  std::size_t i = 0;
  for (; i + kSearchesAtOnce <= n; i += kSearchesAtOnce) {
    search(std::make_index_sequence<kSearchesAtOnce>(), &bins[i], keys + i, sides + i, slots + i);
  }
  for (; i < n; ++i) {
    search(std::make_index_sequence<1>(), &bins[i], keys + i, sides + i, slots + i);
  }
}

}  // namespace exactroc
