#include "rank/rank-among.h"

#include <algorithm>

#include "rank/bins.h"
#include "rank/sort.h"

namespace exactroc {
namespace {

// Later bins hold only higher keys, so reading into them is harmless.
Comparisons scan_bin(const Key* keys, const Key* end, Key query) {
  const auto count = [](bool a, bool b, bool c) { return unsigned{a} + unsigned{b} + unsigned{c}; };
  Comparisons found;
  do {
    found += {count(keys[0] < query, keys[1] < query, keys[2] < query),
              count(keys[0] == query, keys[1] == query, keys[2] == query)};
  } while ((keys += 3) < end);
  return found;
}

Comparisons search_sorted_bin(const Key* keys, const Key* end, Key query) {
  const auto [first, last] = keys[0] == query && end[-1] == query
                                 ? std::pair(keys, end)
                                 : std::equal_range(keys, end, query);
  return {static_cast<std::uint64_t>(first - keys), static_cast<std::uint64_t>(last - first)};
}

}  // namespace

Comparisons rank_among(KeySpan stored, KeySpan queries, double* ranks, Executor& executor) {
  if (stored.size == 0) {
    std::fill_n(ranks, queries.size, 0);
    return {};
  }
  const Kernels& kernels = executor.kernels();
  const Bins bins(kernels.range(stored.keys, stored.size), stored.size, true, kernels);
  Scratch::Frame frame(executor.scratch());
  auto* bin_of = frame.take<std::uint32_t>(std::max(stored.size, queries.size));
  auto* starts = frame.take<std::uint32_t>(bins.size() + 2);
  auto* binned = frame.take<Key>(stored.size + kProbeWidth);
  bins.assign(stored.keys, stored.size, bin_of);
  const std::uint32_t fullest =
      bins.group(bin_of, stored.size, starts, from_array(stored.keys), to_array(binned));
  std::fill_n(binned + stored.size, kProbeWidth, kNoKey);
  for (std::size_t bin = 0; fullest > kCrowded && bin < bins.size(); ++bin) {
    if (const std::uint32_t size = starts[bin + 1] - starts[bin]; size > kCrowded) {
      sort_keys(binned + starts[bin], bin_of, size, executor);  // `bin_of` is only carried along
    }
  }

  bins.assign(queries.keys, queries.size, bin_of);
  Comparisons total;
  for (std::size_t i = 0; i < queries.size; ++i) {
    const std::uint32_t begin = starts[bin_of[i]];
    const std::uint32_t end = starts[bin_of[i] + 1];
    Comparisons found = end - begin > kCrowded
                            ? search_sorted_bin(binned + begin, binned + end, queries.keys[i])
                            : scan_bin(binned + begin, binned + end, queries.keys[i]);
    found.lower += begin;
    ranks[i] = static_cast<double>(static_cast<std::int64_t>(2 * found.lower + found.equal)) / 2;
    total += found;
  }
  return total;
}

}  // namespace exactroc
