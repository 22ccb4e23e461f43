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

// Calls `put(i, position)` so that the items end up grouped by `kind_of(i)`, which is below `kinds`
// or kLeftOut. Returns the `kinds + 1` positions at which the kinds begin and end.
template <typename KindOf, typename Put>
std::vector<std::uint32_t> place_by_kind(std::size_t n, std::size_t kinds, const KindOf& kind_of,
                                         const Put& put, Executor& executor) {
  constexpr std::size_t kMostSlices = 256;
  const std::size_t grain = std::max(std::size_t{1} << 16, Executor::range_count(n, kMostSlices));
  std::vector<std::vector<std::uint32_t>> cursors(Executor::range_count(n, grain));
  executor.for_ranges(n, grain, [&](std::size_t begin, std::size_t end, Executor&) {
    std::vector<std::uint32_t> sizes(kinds);
    for (std::size_t i = begin; i < end; ++i) {
      if (const std::uint32_t kind = kind_of(i); kind != kLeftOut) {
        ++sizes[kind];
      }
    }
    cursors[begin / grain] = std::move(sizes);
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
    std::vector<std::uint32_t> next = cursors[begin / grain];  // a copy shares no cache line
    for (std::size_t i = begin; i < end; ++i) {
      if (const std::uint32_t kind = kind_of(i); kind != kLeftOut) {
        put(i, next[kind]++);
      }
    }
  });
  return starts;
}

}  // namespace exactroc
