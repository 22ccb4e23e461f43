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

// `kind_of(i)` is below `kinds`, or kLeftOut.
template <typename KindOf>
class Placing {
 public:
  Placing(std::size_t n, std::size_t kinds, KindOf kind_of, Executor& executor)
      : n_(n),
        grain_(std::max({std::size_t{1} << 16, Executor::range_count(n, kMostSlices), 4 * kinds})),
        kind_of_(kind_of),
        cursors_(Executor::range_count(n, grain_)),
        starts_(kinds + 1) {
    executor.for_ranges(n, grain_, [&](std::size_t begin, std::size_t end, Executor&) {
      const KindOf own = kind_of_;
      std::vector<std::uint32_t> sizes(kinds);
      for (std::size_t i = begin; i < end; ++i) {
        if (const std::uint32_t kind = own(i); kind != kLeftOut) {
          ++sizes[kind];
        }
      }
      cursors_[begin / grain_] = std::move(sizes);
    });
    for (std::size_t kind = 0; kind < kinds; ++kind) {
      std::uint32_t position = starts_[kind];
      for (std::vector<std::uint32_t>& slice : cursors_) {
        position += std::exchange(slice[kind], position);
      }
      starts_[kind + 1] = position;
    }
  }

  // The `kinds + 1` positions at which the kinds begin and end.
  [[nodiscard]] const std::vector<std::uint32_t>& starts() const { return starts_; }

  // Calls `put(i, position)` so that the items end up grouped by kind.
  template <typename Put>
  void place(const Put& put, Executor& executor) const {
    executor.for_ranges(n_, grain_, [&](std::size_t begin, std::size_t end, Executor&) {
      // Copies share no cache line, and nothing that is written can be mistaken for them.
      std::vector<std::uint32_t> next = cursors_[begin / grain_];
      const KindOf kind_of = kind_of_;
      const Put own = put;
      for (std::size_t i = begin; i < end; ++i) {
        if (const std::uint32_t kind = kind_of(i); kind != kLeftOut) {
          own(i, next[kind]++);
        }
      }
    });
  }

 private:
  static constexpr std::size_t kMostSlices = 256;

  std::size_t n_;
  std::size_t grain_;  // each slice has a cursor for every kind, so many kinds call for long slices
  KindOf kind_of_;
  std::vector<std::vector<std::uint32_t>> cursors_;
  std::vector<std::uint32_t> starts_;
};

// Places the items once, and returns Placing::starts().
template <typename KindOf, typename Put>
std::vector<std::uint32_t> place_by_kind(std::size_t n, std::size_t kinds, const KindOf& kind_of,
                                         const Put& put, Executor& executor) {
  const Placing placing(n, kinds, kind_of, executor);
  placing.place(put, executor);
  return placing.starts();
}

}  // namespace exactroc
