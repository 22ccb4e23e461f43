// Orders rows by group. The distinct combinations of values are numbered; the caller, who knows how
// values compare, says which group each combination is; then a counting sort places the rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/executor.h"
#include "input/rows.h"

namespace exactroc {

// Given one row of each combination, returns their groups: from 1, with none left out.
using RankGroups = std::function<std::vector<std::int32_t>(const std::vector<std::int32_t>& rows)>;

// Writes each row's group, and returns how many groups there are.
std::size_t find_groups(const std::vector<Words>& columns, std::size_t n, const RankGroups& rank,
                        std::int32_t* group_of, Executor& executor);

struct Ordering {
  std::int32_t* order;   // the rows, group by group
  std::int32_t* starts;  // the `groups + 1` positions at which groups begin and end
  // Null, or the same as `order` for rows that have been moved into their Families.
  std::int32_t* in_families;
};

// Whether a group's rows lie so far apart that moving all into families costs less than seeking
// them.
bool is_scattered(const std::int32_t* group_of, std::size_t n, std::size_t groups,
                  Executor& executor);
void order_rows(const std::int32_t* group_of, std::size_t n, std::size_t groups, Ordering out,
                Executor& executor);

}  // namespace exactroc
