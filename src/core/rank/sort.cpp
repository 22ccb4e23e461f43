#include "rank/sort.h"

#include <utility>

#include "rank/bins.h"

namespace exactroc {
namespace {

struct Items {
  Key* keys;
  double* weights;
};

// Insertion sort of `from` into `to`, which may be the same. Binned keys seldom move more than one
// place, so the first step is taken without a branch.
void insert_all(Items from, std::size_t n, Items to) {
  Key highest = std::numeric_limits<Key>::min();
  for (std::size_t i = 0; i < n; ++i) {
    const Key key = from.keys[i];
    const double weight = from.weights[i];
    std::size_t at = i - static_cast<std::size_t>(key < highest);
    highest = std::max(highest, key);
    to.keys[i] = highest;
    to.weights[i] = to.weights[at];
    for (; at > 0 && key < to.keys[at - 1]; --at) {
      to.keys[at] = to.keys[at - 1];
      to.weights[at] = to.weights[at - 1];
    }
    to.keys[at] = key;
    to.weights[at] = weight;
  }
}

void sort_items(Items items, std::size_t n, bool first_round, Executor& executor) {
  if (n <= kCrowded) {
    insert_all(items, n, items);
    return;
  }
  const KeyRange range = executor.kernels().range(items.keys, n);
  if (range.low == range.high) {
    return;
  }
  const Bins bins(range, n, first_round);
  Scratch::Frame frame(executor.scratch());
  auto* bin_of = frame.take<std::uint32_t>(n);
  auto* starts = frame.take<std::uint32_t>(bins.size() + 2);
  const Items binned{frame.take<Key>(n), frame.take<double>(n)};
  bins.assign(items.keys, n, executor.kernels(), bin_of);
  const std::uint32_t fullest = bins.group(
      bin_of, n, starts, [=](std::size_t i) { return std::pair(items.keys[i], items.weights[i]); },
      [=](std::uint32_t to, std::pair<Key, double> item) {
        binned.keys[to] = item.first;
        binned.weights[to] = item.second;
      });
  for (std::size_t bin = 0; fullest > kCrowded && bin < bins.size(); ++bin) {
    const std::uint32_t size = starts[bin + 1] - starts[bin];
    if (size > kCrowded) {
      sort_items({binned.keys + starts[bin], binned.weights + starts[bin]}, size, false, executor);
    }
  }
  insert_all(binned, n, items);
}

}  // namespace

void sort_keys(Key* keys, double* weights, std::size_t n, Executor& executor) {
  sort_items({keys, weights}, n, true, executor);
}

}  // namespace exactroc
