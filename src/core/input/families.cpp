#include "input/families.h"

#include <algorithm>
#include <utility>

#include "base/key.h"
#include "base/scatter.h"

namespace exactroc {
namespace {

// Rows that have been moved into their families.
class Members {
 public:
  Members(const std::int32_t* group_of, std::size_t n, std::size_t groups, std::uint16_t* moved,
          Executor& executor)
      : shift_(std::min(KeyRange{0, static_cast<Key>(groups)}.shift_for(kUsualFamilies), 16U)),
        families_(Executor::range_count(groups, width())),
        slices_(Executor::range_count(n, kFamilySliceRows)),
        moved_(moved),
        group_(n),
        bounds_(slices_ * (families_ + 1)) {
    executor.for_ranges(n, kFamilySliceRows,
                        [&](std::size_t begin, std::size_t end, Executor& local) {
                          group_slice(group_of + begin, begin, end - begin, local.scratch());
                        });
  }

  // Groups in a family.
  [[nodiscard]] std::size_t width() const { return std::size_t{1} << shift_; }

  // One family's rows in one slice.
  struct Piece {
    std::size_t slice_start;
    std::size_t first;  // place in the slice
    std::size_t size;
    const std::uint16_t* group;  // counted within the family
    const std::uint16_t* row;
  };

  // Calls `visit(piece)` for each, while the next ones load.
  template <typename Visit>
  void for_pieces(std::size_t family, const Visit& visit) const {
    constexpr std::size_t kAhead = 2;
    for (std::size_t slice = 0; slice < slices_; ++slice) {
      const Piece next = piece(std::min(slice + kAhead, slices_ - 1), family);
      prefetch(next.group, next.size * sizeof *next.group);
      prefetch(next.row, next.size * sizeof *next.row);
      visit(piece(slice, family));
    }
  }

 private:
  static constexpr std::size_t kUsualFamilies = 256;

  [[nodiscard]] Piece piece(std::size_t slice, std::size_t family) const {
    const std::uint16_t* bounds = &bounds_[slice * (families_ + 1) + family];
    const std::size_t start = slice * kFamilySliceRows;
    return {start, bounds[0], std::size_t{bounds[1]} - bounds[0], group_.data() + start + bounds[0],
            moved_ + start + bounds[0]};
  }

  void group_slice(const std::int32_t* group_of, std::size_t begin, std::size_t n,
                   Scratch& scratch) const {
    Scratch::Frame frame(scratch);
    auto* next = frame.take<std::uint32_t>(families_);
    auto* family = frame.take<std::uint16_t>(n);
    std::fill_n(next, families_, 0);
    count_up(n, [=, shift = shift_](std::size_t i) {
      return next + (family[i] = static_cast<std::uint16_t>((group_of[i] - 1) >> shift));
    });
    std::uint16_t* bounds = &bounds_[begin / kFamilySliceRows * (families_ + 1)];
    bounds[0] = 0;
    for (std::size_t i = 0; i < families_; ++i) {
      bounds[i + 1] = static_cast<std::uint16_t>(bounds[i] + std::exchange(next[i], bounds[i]));
    }
    scatter(
        family, n, next, [](std::size_t i) { return i; },
        [group_of, moved = moved_ + begin, group = &group_[begin],
         in_family = static_cast<std::int32_t>(width() - 1)](std::uint32_t to, std::size_t i) {
          moved[to] = static_cast<std::uint16_t>(i);
          group[to] = static_cast<std::uint16_t>((group_of[i] - 1) & in_family);
        });
  }

  unsigned shift_;
  std::size_t families_;
  std::size_t slices_;
  std::uint16_t* moved_;
  Buffer<std::uint16_t> group_;
  Buffer<std::uint16_t> bounds_;  // by slice and family
};

}  // namespace

void order_by_families(const std::int32_t* group_of, std::size_t n, std::size_t groups,
                       Families families, std::int32_t* order, std::int32_t* starts,
                       Executor& executor) {
  const Members members(group_of, n, groups, families.moved, executor);
  const std::size_t width = members.width();
  executor.for_ranges(groups, width, [&](std::size_t first, std::size_t last, Executor& local) {
    Scratch::Frame frame(local.scratch());
    auto* next = frame.take<std::uint32_t>(width);
    std::fill_n(next, width, 0);
    std::uint32_t begin = 0;  // the rows of earlier families
    members.for_pieces(first / width, [&](Members::Piece piece) {
      count_up(piece.size, [=](std::size_t i) { return next + piece.group[i]; });
      begin += static_cast<std::uint32_t>(piece.first);
    });
    std::uint32_t end = begin;
    for (std::size_t i = 0; i < last - first; ++i) {
      starts[first + i] = static_cast<std::int32_t>(end);
      end += std::exchange(next[i], end);
    }
    // Writing in order first brings the stretches into cache faster than scattered writes would.
    std::fill(families.order + begin, families.order + end, 0);
    std::fill(order + begin, order + end, 0);
    members.for_pieces(first / width, [=](Members::Piece piece) {
      scatter(
          piece.group, piece.size, next, [](std::size_t i) { return i; },
          [=](std::uint32_t to, std::size_t i) {
            families.order[to] = static_cast<std::int32_t>(piece.slice_start + piece.first + i);
            order[to] = static_cast<std::int32_t>(piece.slice_start + piece.row[i]);
          });
    });
  });
}

}  // namespace exactroc
