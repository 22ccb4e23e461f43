#include "input/families.h"

#include <utility>

#include "base/scatter.h"

namespace exactroc {

void Families::group_slice(std::size_t begin, std::size_t end, std::uint16_t* place,
                           std::uint16_t* bounds, Scratch& scratch) const {
  Scratch::Frame frame(scratch);
  auto* next = frame.take<std::uint32_t>(size_);
  std::fill_n(next, size_, 0);
  const std::int32_t* group_of = group_of_ + begin;
  // Until the last step, a row's `place` holds its family.
  count_up(end - begin, [=, shift = shift_](std::size_t i) {
    return next + (place[i] = static_cast<std::uint16_t>((group_of[i] - 1) >> shift));
  });
  bounds[0] = 0;
  for (std::size_t family = 0; family < size_; ++family) {
    bounds[family + 1] =
        static_cast<std::uint16_t>(bounds[family] + std::exchange(next[family], bounds[family]));
  }
  scatter(
      place, end - begin, next, [](std::size_t i) { return i; },
      [=](std::uint32_t to, std::size_t i) { place[i] = static_cast<std::uint16_t>(to); });
}

}  // namespace exactroc
