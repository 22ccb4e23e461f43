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

void order_by_families(const std::int32_t* group_of, std::size_t n, std::size_t groups,
                       Ordering out, Executor& executor) {
  struct Member {
    std::int32_t row;
    std::int32_t group;
  };
  const Families families(group_of, groups);
  const Placing placing = families.placing(n, executor);
  const Buffer<Member> storage(n + kWriteAhead<Member>);
  Member* members = storage.data();
  placing.place(
      [=](std::size_t row, std::uint32_t at) {
        to_far_array(members)(at, {static_cast<std::int32_t>(row), group_of[row] - 1});
      },
      executor);
  const std::size_t width = families.width();
  executor.for_ranges(groups, width, [&](std::size_t first, std::size_t last, Executor& local) {
    const std::uint32_t begin = placing.starts()[first / width];
    const std::uint32_t end = placing.starts()[first / width + 1];
    Scratch::Frame frame(local.scratch());
    auto* next = frame.take<std::uint32_t>(width);
    std::fill_n(next, width, 0);
    const auto cursor = [=](Member member) {
      return next + (static_cast<std::size_t>(member.group) - first);
    };
    count_up(end - begin, [=](std::size_t i) { return cursor(members[begin + i]); });
    for (std::uint32_t at = begin, i = 0; i < last - first; ++i) {
      out.starts[first + i] = static_cast<std::int32_t>(at);
      at += std::exchange(next[i], at);
    }
    // Writing in order first brings the stretch into cache faster than scattered writes would.
    std::fill(out.in_families + begin, out.in_families + end, 0);
    for (std::uint32_t i = begin; i < end; ++i) {
      out.in_families[(*cursor(members[i]))++] = static_cast<std::int32_t>(i);
    }
    std::transform(out.in_families + begin, out.in_families + end, out.order + begin,
                   [=](std::int32_t i) { return members[i].row; });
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
