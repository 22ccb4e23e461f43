#include "input/grouping.h"

#include <algorithm>
#include <atomic>
#include <iterator>
#include <numeric>

#include "base/place.h"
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

}  // namespace

std::size_t find_groups(const std::vector<Words>& columns, std::size_t n, const GroupOrder& order,
                        std::int32_t* group_of, Executor& executor) {
  auto* numbers = reinterpret_cast<std::uint32_t*>(group_of);
  auto [by_number, ascending] = number_rows(columns, n, numbers, executor);
  std::vector<std::int32_t> groups;
  groups.reserve(by_number.size());
  std::remove_copy(by_number.begin(), by_number.end(), std::back_inserter(groups), kNoRow);
  if (ascending && order.as_integers) {
    std::iota(groups.begin(), groups.end(), 1);
  } else {
    groups = order.rank(groups);
  }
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
  if (out.families.order != nullptr) {
    order_by_families(group_of, n, groups, out.families, out.order, out.starts, executor);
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
