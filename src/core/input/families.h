// A family is a stretch of consecutive groups. There are few enough families for rows to stream to
// them, and each is small enough to stay in cache while its rows are read in any order.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/key.h"
#include "base/place.h"

namespace exactroc {

class Families {
 public:
  // `group_of` counts from 1.
  Families(const std::int32_t* group_of, std::size_t groups)
      : group_of_(group_of),
        groups_(groups),
        shift_(KeyRange{0, static_cast<Key>(groups)}.shift_for(kMost)) {}

  // Groups in a family.
  [[nodiscard]] std::size_t width() const { return std::size_t{1} << shift_; }
  // A row's family.
  std::uint32_t operator()(std::size_t row) const {
    return static_cast<std::uint32_t>(group_of_[row] - 1) >> shift_;
  }
  [[nodiscard]] Placing<Families> placing(std::size_t n, Executor& executor) const;

 private:
  static constexpr std::size_t kMost = 256;

  const std::int32_t* group_of_;
  std::size_t groups_;
  unsigned shift_;
};

inline Placing<Families> Families::placing(std::size_t n, Executor& executor) const {
  return {n, Executor::range_count(groups_, width()), *this, executor};
}

}  // namespace exactroc
