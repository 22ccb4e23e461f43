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

// Settles the queries that fell into crowded bins, against the keys of those bins alone.
Comparisons compare_crowded(const Bins& bins, BinnedKeys stored, const Key* queries,
                            const std::uint32_t* bin_of, const std::uint32_t* deferred,
                            std::size_t n, Executor& executor) {
  Scratch::Frame frame(executor.scratch());
  auto* deferred_bins = frame.take<std::uint32_t>(n);
  auto* starts = frame.take<std::uint32_t>(bins.size() + 2);
  auto* grouped = frame.take<Key>(n);
  std::transform(deferred, deferred + n, deferred_bins, [=](std::uint32_t i) { return bin_of[i]; });
  bins.group(
      deferred_bins, n, starts, [=](std::size_t i) { return queries[deferred[i]]; },
      to_array(grouped));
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

// Groups the stored keys into about as many bins, and looks each query up in its bin.
Comparisons look_up(KeySpan stored, KeySpan queries, bool first_round, Executor& executor) {
  const Kernels& kernels = executor.kernels();
  if (stored.size <= kCrowded) {
    return compare_few(stored, queries, kernels);
  }
  const KeyRange range = kernels.range(stored.keys, stored.size);
  if (range.low == range.high) {
    const Comparisons each = compare_few({stored.keys, 1}, queries, kernels);
    return {each.lower * stored.size, each.equal * stored.size};
  }
  const Bins bins(range, stored.size, first_round);
  Scratch::Frame frame(executor.scratch());
  auto* bin_of = frame.take<std::uint32_t>(queries.size);
  auto* starts = frame.take<std::uint32_t>(bins.size() + 2);
  auto* binned = frame.take<Key>(stored.size + kProbeWidth);
  auto* const deferred = frame.take<std::uint32_t>(queries.size);
  bins.assign(stored.keys, stored.size, kernels, bin_of);
  bins.group(bin_of, stored.size, starts, from_array(stored.keys), to_array(binned));
  std::fill_n(binned + stored.size, kProbeWidth, kNoKey);

  bins.assign(queries.keys, queries.size, kernels, bin_of);
  std::uint32_t* deferred_end = deferred;
  Comparisons counts =
      kernels.probe({binned, starts}, queries.keys, bin_of, queries.size, &deferred_end);
  if (deferred_end != deferred) {
    counts += compare_crowded(bins, {binned, starts}, queries.keys, bin_of, deferred,
                              static_cast<std::size_t>(deferred_end - deferred), executor);
  }
  return counts;
}

// Storing a key costs more than looking one up, so the smaller set is stored.
Comparisons compare(KeySpan first, KeySpan second, bool first_round, Executor& executor) {
  if (first.size <= second.size) {
    return look_up(first, second, first_round, executor);
  }
  const Comparisons reversed = look_up(second, first, first_round, executor);
  const std::uint64_t pairs = std::uint64_t{first.size} * second.size;
  return {pairs - reversed.lower - reversed.equal, reversed.equal};
}

}  // namespace

Comparisons compare_keys(KeySpan first, KeySpan second, Executor& executor) {
  return compare(first, second, true, executor);
}

}  // namespace exactroc
