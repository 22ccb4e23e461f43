// A stable counting sort that workers share, for inputs too large for one task.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/executor.h"

namespace exactroc {

constexpr std::uint32_t kLeftOut = 0xffffffff;

// Calls `put(i, position)` so that the items end up grouped by kind, and returns the `kinds + 1`
// positions at which the kinds begin and end. `kind_of(i)` is below `kinds`, or kLeftOut.
template <typename KindOf, typename Put>
std::vector<std::uint32_t> place_by_kind(std::size_t n, std::size_t kinds, const KindOf& kind_of,
                                         const Put& put, Executor& executor) {
  constexpr std::size_t kMostSlices = 256;
  // Each slice has a cursor for every kind, so many kinds call for long slices.
  const std::size_t grain =
      std::max({std::size_t{1} << 16, Executor::range_count(n, kMostSlices), 4 * kinds});
  std::vector<std::vector<std::uint32_t>> cursors(Executor::range_count(n, grain));
  // Copies share no cache line, and nothing that is written can be mistaken for them.
  const auto advance = [&](std::vector<std::uint32_t> next, std::size_t i, std::size_t end,
                           auto own_put) {
    for (const KindOf own_kind = kind_of; i < end; ++i) {
      if (const std::uint32_t kind = own_kind(i); kind != kLeftOut) {
        own_put(i, next[kind]++);
      }
    }
    return next;
  };
  executor.for_ranges(n, grain, [&](std::size_t begin, std::size_t end, Executor&) {
    cursors[begin / grain] =
        advance(std::vector<std::uint32_t>(kinds), begin, end, [](std::size_t, std::uint32_t) {});
  });
  std::vector<std::uint32_t> starts(kinds + 1);
  for (std::size_t kind = 0; kind < kinds; ++kind) {
    std::uint32_t position = starts[kind];
    for (std::vector<std::uint32_t>& slice : cursors) {
      position += std::exchange(slice[kind], position);
    }
    starts[kind + 1] = position;
  }
  executor.for_ranges(n, grain, [&](std::size_t begin, std::size_t end, Executor&) {
    advance(cursors[begin / grain], begin, end, put);
  });
  return starts;
}

}  // namespace exactroc
