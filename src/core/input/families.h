// A family is a stretch of consecutive groups, small enough to stay in cache while its rows are
// read in any order. Each slice of rows is grouped by family within its own stretch of memory,
// which keeps the writes in cache too; a family is then one piece from each slice.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "base/executor.h"
#include "base/key.h"

namespace exactroc {

class Families {
 public:
  static constexpr unsigned kSliceBits = 15;
  static constexpr std::size_t kSliceRows = std::size_t{1} << kSliceBits;

  // `group_of` counts from 1.
  Families(const std::int32_t* group_of, std::size_t groups)
      : group_of_(group_of),
        shift_(std::min(KeyRange{0, static_cast<Key>(groups)}.shift_for(kUsual), 32 - kSliceBits)),
        size_(Executor::range_count(groups, width())) {}

  [[nodiscard]] std::size_t size() const { return size_; }
  // Groups in a family. A group's place in it and a row's in its slice fit 32 bits together.
  [[nodiscard]] std::size_t width() const { return std::size_t{1} << shift_; }

  // For the slice of rows from `begin` up to `end`, writes each row's `place` in it, and the
  // size() + 1 `bounds` of its pieces.
  void group_slice(std::size_t begin, std::size_t end, std::uint16_t* place, std::uint16_t* bounds,
                   Scratch& scratch) const;

 private:
  static constexpr std::size_t kUsual = 256;

  const std::int32_t* group_of_;
  unsigned shift_;
  std::size_t size_;
};

}  // namespace exactroc
