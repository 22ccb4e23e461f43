#include "rank/sort.h"

#include <utility>

#include "rank/bins.h"

namespace exactroc {
namespace {

template <typename Tag>
struct Items {
  Key* keys;
  Tag* tags;
};

// Insertion sort of `from` into `to`, which may be the same. Binned keys seldom move more than one
// place, so the first step is taken without a branch.
template <typename Tag>
void insert_all(Items<Tag> from, std::size_t n, Items<Tag> to) {
  Key highest = std::numeric_limits<Key>::min();
  for (std::size_t i = 0; i < n; ++i) {
    const Key key = from.keys[i];
    const Tag tag = from.tags[i];
    std::size_t at = i - static_cast<std::size_t>(key < highest);
    highest = std::max(highest, key);
    to.keys[i] = highest;
    to.tags[i] = to.tags[at];
    for (; at > 0 && key < to.keys[at - 1]; --at) {
      to.keys[at] = to.keys[at - 1];
      to.tags[at] = to.tags[at - 1];
    }
    to.keys[at] = key;
    to.tags[at] = tag;
  }
}

template <typename Tag>
void sort_items(Items<Tag> items, std::size_t n, bool first_round, Executor& executor) {
  if (n <= kCrowded) {
    insert_all(items, n, items);
    return;
  }
  const KeyRange range = executor.kernels().range(items.keys, n);
  if (range.low == range.high) {
    return;
  }
  const Bins bins(range, n, first_round, executor.kernels());
  Scratch::Frame frame(executor.scratch());
  auto* bin_of = frame.take<std::uint32_t>(n);
  auto* starts = frame.take<std::uint32_t>(bins.size() + 2);
  const Items<Tag> binned{frame.take<Key>(n), frame.take<Tag>(n)};
  bins.assign(items.keys, n, bin_of);
  const std::uint32_t fullest = bins.group(
      bin_of, n, starts, [=](std::size_t i) { return std::pair(items.keys[i], items.tags[i]); },
      [=](std::uint32_t to, std::pair<Key, Tag> item) {
        binned.keys[to] = item.first;
        binned.tags[to] = item.second;
      });
  for (std::size_t bin = 0; fullest > kCrowded && bin < bins.size(); ++bin) {
    const std::uint32_t size = starts[bin + 1] - starts[bin];
    if (size > kCrowded) {
      sort_items<Tag>({binned.keys + starts[bin], binned.tags + starts[bin]}, size, false,
                      executor);
    }
  }
  insert_all(binned, n, items);
}

}  // namespace

void sort_keys(Key* keys, double* weights, std::size_t n, Executor& executor) {
  sort_items<double>({keys, weights}, n, true, executor);
}

void sort_keys(Key* keys, std::uint32_t* positions, std::size_t n, Executor& executor) {
  sort_items<std::uint32_t>({keys, positions}, n, true, executor);
}

}  // namespace exactroc
