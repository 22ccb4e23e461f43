#include "input/grouping.h"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <utility>

#include "base/place.h"
#include "base/scatter.h"
#include "input/families.h"
#include "input/numbering.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 16;

bool is_in_order(const std::int32_t* group_of, std::size_t n, Executor& executor) {
  std::atomic<bool> sorted{true};
  executor.for_ranges(n, kRowsPerTask, [&](std::size_t begin, std::size_t end, Executor&) {
    if (sorted && !std::is_sorted(group_of + begin, group_of + std::min(end + 1, n))) {
      sorted = false;
    }
  });
  return sorted;
}

// Rows that have been moved into their Families.
class Members {
 public:
  Members(const std::int32_t* group_of, std::size_t n, const Families& families, Executor& executor)
      : members_(n), pieces_(families.size() + 1), bounds_(slices() * pieces_) {
    const auto in_family = static_cast<std::uint32_t>(families.width() - 1);
    executor.for_ranges(n, kSliceRows, [&](std::size_t begin, std::size_t end, Executor& local) {
      Scratch::Frame frame(local.scratch());
      auto* place = frame.take<std::uint16_t>(end - begin);
      families.group_slice(begin, end, place, &bounds_[begin / kSliceRows * pieces_],
                           local.scratch());
      std::uint32_t* const moved = &members_[begin];
      const std::uint32_t mask = in_family;
      for (std::uint32_t i = 0; i < end - begin; ++i) {
        const auto group = static_cast<std::uint32_t>(group_of[begin + i] - 1);
        moved[place[i]] = (group & mask) << Families::kSliceBits | i;
      }
    });
  }

  // Of the row that is now `at`: its group's place in the family, and where it was.
  [[nodiscard]] std::uint32_t group(std::size_t at) const {
    return members_[at] >> Families::kSliceBits;
  }
  [[nodiscard]] std::size_t row(std::size_t at) const {
    return at - at % kSliceRows + members_[at] % kSliceRows;
  }

  // Calls `visit(begin, end)` with each piece of a family, while the next ones load.
  template <typename Visit>
  void for_pieces(std::size_t family, const Visit& visit) const {
    constexpr std::size_t kAhead = 2;
    for (std::size_t slice = 0; slice < slices(); ++slice) {
      if (const std::size_t next = slice + kAhead; next < slices()) {
        prefetch(members_.data() + bound(next, family),
                 (bound(next, family + 1) - bound(next, family)) * sizeof(std::uint32_t));
      }
      visit(bound(slice, family), bound(slice, family + 1));
    }
  }

 private:
  static constexpr std::size_t kSliceRows = Families::kSliceRows;

  [[nodiscard]] std::size_t slices() const {
    return Executor::range_count(members_.size(), kSliceRows);
  }
  [[nodiscard]] std::size_t bound(std::size_t slice, std::size_t family) const {
    return slice * kSliceRows + bounds_[slice * pieces_ + family];
  }

  Buffer<std::uint32_t> members_;
  std::size_t pieces_;
  Buffer<std::uint16_t> bounds_;  // by slice and family
};

void order_by_families(const std::int32_t* group_of, std::size_t n, std::size_t groups,
                       Ordering out, Executor& executor) {
  const Families families(group_of, groups);
  const Members members(group_of, n, families, executor);
  const std::size_t width = families.width();
  executor.for_ranges(groups, width, [&](std::size_t first, std::size_t last, Executor& local) {
    Scratch::Frame frame(local.scratch());
    auto* next = frame.take<std::uint32_t>(width);
    std::fill_n(next, width, 0);
    std::uint32_t begin = 0;  // the rows of earlier families
    std::size_t slice = 0;
    members.for_pieces(first / width, [&](std::size_t at, std::size_t stop) {
      count_up(stop - at, [&](std::size_t i) { return next + members.group(at + i); });
      begin += static_cast<std::uint32_t>(at - slice++ * Families::kSliceRows);
    });
    std::uint32_t end = begin;
    for (std::size_t i = 0; i < last - first; ++i) {
      out.starts[first + i] = static_cast<std::int32_t>(end);
      end += std::exchange(next[i], end);
    }
    // Writing in order first brings the stretch into cache faster than scattered writes would.
    std::fill(out.in_families + begin, out.in_families + end, 0);
    members.for_pieces(first / width, [&](std::size_t at, std::size_t stop) {
      for (; at < stop; ++at) {
        out.in_families[next[members.group(at)]++] = static_cast<std::int32_t>(at);
      }
    });
    std::transform(out.in_families + begin, out.in_families + end, out.order + begin,
                   [&](std::int32_t at) {
                     return static_cast<std::int32_t>(members.row(static_cast<std::size_t>(at)));
                   });
  });
}

}  // namespace

std::size_t find_groups(const std::vector<Words>& columns, std::size_t n, const RankGroups& rank,
                        std::int32_t* group_of, Executor& executor) {
  auto* numbers = reinterpret_cast<std::uint32_t*>(group_of);
  std::vector<std::int32_t> by_number = number_rows(columns, n, numbers, executor);
  std::vector<std::int32_t> rows;
  rows.reserve(by_number.size());
  std::remove_copy(by_number.begin(), by_number.end(), std::back_inserter(rows), kNoRow);
  const std::vector<std::int32_t> groups = rank(rows);
  auto next = groups.begin();
  for (std::int32_t& entry : by_number) {
    entry = entry == kNoRow ? 0 : *next++;
  }
  executor.for_items(n, kRowsPerTask, [=, group = by_number.data()](std::size_t row) {
    group_of[row] = group[numbers[row]];
  });
  return n == 0 ? 0 : static_cast<std::size_t>(*std::max_element(groups.begin(), groups.end()));
}

bool is_scattered(const std::int32_t* group_of, std::size_t n, std::size_t groups,
                  Executor& executor) {
  constexpr std::size_t kRowsInCache = std::size_t{1} << 16;
  constexpr std::size_t kFewGroups = 16;
  return n > kRowsInCache && groups > kFewGroups && !is_in_order(group_of, n, executor);
}

void order_rows(const std::int32_t* group_of, std::size_t n, std::size_t groups, Ordering out,
                Executor& executor) {
  out.starts[groups] = static_cast<std::int32_t>(n);
  if (out.in_families != nullptr) {
    order_by_families(group_of, n, groups, out, executor);
  } else if (is_in_order(group_of, n, executor)) {
    executor.for_items(n, kRowsPerTask, [=](std::size_t row) {
      out.order[row] = static_cast<std::int32_t>(row);
      if (row == 0 || group_of[row] != group_of[row - 1]) {
        out.starts[group_of[row] - 1] = out.order[row];
      }
    });
  } else {
    const std::vector<std::uint32_t> bounds = place_by_kind(
        n, groups, [=](std::size_t row) { return static_cast<std::uint32_t>(group_of[row] - 1); },
        [=](std::size_t row, std::uint32_t at) { out.order[at] = static_cast<std::int32_t>(row); },
        executor);
    std::copy(bounds.begin(), bounds.end(), out.starts);
  }
}

}  // namespace exactroc
