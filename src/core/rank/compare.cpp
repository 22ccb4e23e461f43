#include "rank/compare.h"

#include <array>

#include "rank/bins.h"

namespace exactroc {
namespace {

Comparisons compare(KeySpan first, KeySpan second, bool first_round, Executor& executor);

Comparisons compare_few(KeySpan stored, KeySpan queries, const Kernels& kernels) {
  std::array<Key, kCrowded + kProbeWidth> padded;
  std::fill_n(std::copy_n(stored.keys, stored.size, padded.data()), kProbeWidth, kNoKey);
  return kernels.compare_all(padded.data(), stored.size, queries.keys, queries.size);
}

// Ends each full bin with a key other than its first, if it has one.
void mark_mixed_bins(Key* keys, const std::uint32_t* starts, std::size_t bins) {
  for (std::size_t bin = 0; bin < bins; ++bin) {
    if (starts[bin + 1] - starts[bin] > kProbablyTied) {
      Key* const first = keys + starts[bin];
      Key* const last = keys + starts[bin + 1] - 1;
      std::iter_swap(std::find_if(first, last, [=](Key key) { return key != *first; }), last);
    }
  }
}

// Settles the queries that fell into crowded bins, against the keys of those bins alone.
Comparisons compare_crowded(const Bins& bins, BinnedKeys stored, KeySpan queries,
                            Executor& executor) {
  Scratch::Frame frame(executor.scratch());
  auto* bin_of = frame.take<std::uint32_t>(queries.size);
  auto* starts = frame.take<std::uint32_t>(bins.size() + 2);
  auto* grouped = frame.take<Key>(queries.size);
  bins.assign(queries.keys, queries.size, bin_of);
  bins.group(bin_of, queries.size, starts, from_array(queries.keys), to_array(grouped));
  Comparisons counts;
  for (std::size_t bin = 0; bin < bins.size(); ++bin) {
    if (starts[bin + 1] > starts[bin]) {
      const std::uint32_t* bounds = stored.starts + bin;
      counts += compare({stored.keys + bounds[0], bounds[1] - bounds[0]},
                        {grouped + starts[bin], starts[bin + 1] - starts[bin]}, false, executor);
    }
  }
  return counts;
}

// Groups the stored keys into about as many bins, and looks each query up in its bin. There are `n`
// queries, and `for_pieces(visit)` calls `visit(keys, size)` with them where they lie.
template <typename ForPieces>
Comparisons look_up(KeySpan stored, std::size_t n, const ForPieces& for_pieces, bool first_round,
                    Executor& executor) {
  const Kernels& kernels = executor.kernels();
  Comparisons counts;
  if (stored.size <= kCrowded) {
    for_pieces([&](const Key* keys, std::size_t size) {
      counts += compare_few(stored, {keys, size}, kernels);
    });
    return counts;
  }
  const KeyRange range = kernels.range(stored.keys, stored.size);
  if (range.low == range.high) {
    const Comparisons each = look_up({stored.keys, 1}, n, for_pieces, false, executor);
    return {each.lower * stored.size, each.equal * stored.size};
  }
  const Bins bins(range, stored.size, first_round, executor.kernels());
  Scratch::Frame frame(executor.scratch());
  auto* bin_of = frame.take<std::uint32_t>(std::max(stored.size, kBlock));
  auto* starts = frame.take<std::uint32_t>(bins.size() + 2);
  auto* binned = frame.take<Key>(stored.size + kProbeWidth);
  auto* const deferred = frame.take<Key>(n);
  bins.assign(stored.keys, stored.size, bin_of);
  if (bins.group(bin_of, stored.size, starts, from_array(stored.keys), to_array(binned)) >
      kProbablyTied) {
    mark_mixed_bins(binned, starts, bins.size());
  }
  std::fill_n(binned + stored.size, kProbeWidth, kNoKey);

  Key* deferred_end = deferred;
  for_pieces([&](const Key* keys, std::size_t size) {
    for (std::size_t at = 0; at < size; at += kBlock) {
      const std::size_t block = std::min(kBlock, size - at);
      bins.assign(keys + at, block, bin_of);
      counts += kernels.probe({binned, starts}, keys + at, bin_of, block, &deferred_end);
    }
  });
  if (const auto size = static_cast<std::size_t>(deferred_end - deferred); size > 0) {
    counts += compare_crowded(bins, {binned, starts}, {deferred, size}, executor);
  }
  return counts;
}

Comparisons reversed(Comparisons counts, std::uint64_t pairs) {
  return {pairs - counts.lower - counts.equal, counts.equal};
}

// Storing a key costs more than looking one up, so the smaller set is stored.
Comparisons compare(KeySpan first, KeySpan second, bool first_round, Executor& executor) {
  if (first.size > second.size) {
    return reversed(compare(second, first, first_round, executor),
                    std::uint64_t{first.size} * second.size);
  }
  return look_up(
      first, second.size, [=](const auto& visit) { visit(second.keys, second.size); }, first_round,
      executor);
}

}  // namespace

Comparisons compare_keys(KeySpan first, KeySpan second, Executor& executor) {
  return compare(first, second, true, executor);
}

Comparisons compare_keys(const Partition& partition, std::size_t bucket, Executor& executor) {
  const bool more_positives =
      partition.count(bucket, kPositive) > partition.count(bucket, kNegative);
  const Side fewer = more_positives ? kNegative : kPositive;
  const Side more = more_positives ? kPositive : kNegative;
  const std::size_t stored = partition.count(bucket, fewer);
  const std::size_t queries = partition.count(bucket, more);
  Scratch::Frame frame(executor.scratch());
  auto* keys = frame.take<Key>(stored);
  partition.copy(bucket, fewer, keys, nullptr);
  const Comparisons counts = look_up(
      {keys, stored}, queries,
      [&](const auto& visit) { partition.for_pieces(bucket, more, visit); }, true, executor);
  return more_positives ? reversed(counts, std::uint64_t{stored} * queries) : counts;
}

}  // namespace exactroc
