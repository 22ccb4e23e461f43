// A family is a stretch of consecutive groups, small enough to stay in cache while its rows are
// read in any order. Each slice of rows is grouped by family within its own stretch of memory,
// which keeps the writes in cache too; a family is then one piece from each slice.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/executor.h"

namespace exactroc {

// Not a power of two, at which a family's pieces would all compete for the same sets of the cache.
constexpr std::size_t kFamilySliceRows = (std::size_t{1} << 15) - 528;

// Each array has an item for every row.
struct Families {
  std::uint16_t* moved;  // the row that moves to each place, counted from the start of its slice
  std::int32_t* order;   // the places, group by group
};

// Also writes the rows themselves to `order`, and where each group begins in it to `starts`.
// `group_of` counts from 1.
void order_by_families(const std::int32_t* group_of, std::size_t n, std::size_t groups,
                       Families families, std::int32_t* order, std::int32_t* starts,
                       Executor& executor);

}  // namespace exactroc
