// Orders rows by group. The distinct combinations of values are numbered; the caller, who knows how
// values compare, says which group each combination is; then a counting sort places the rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

#include "base/executor.h"
#include "input/families.h"
#include "input/rows.h"

namespace exactroc {

struct GroupOrder {
  // Given one row of each combination, returns their groups: from 1, with none left out.
  std::function<std::vector<std::int32_t>(const std::vector<std::int32_t>& rows)> rank;
  // Whether the columns compare as the 32-bit integers that they hold, which may spare that call.
  bool as_integers = false;
};

// Writes each row's group, and returns how many groups there are.
std::size_t find_groups(const std::vector<Words>& columns, std::size_t n, const GroupOrder& order,
                        std::int32_t* group_of, Executor& executor);

struct Ordering {
  std::int32_t* order;   // the rows, group by group
  std::int32_t* starts;  // the `groups + 1` positions at which groups begin and end
  Families families;     // null unless they are wanted
};

// Whether a group's rows lie so far apart that moving all into families costs less than seeking
// them.
bool is_scattered(const std::int32_t* group_of, std::size_t n, std::size_t groups,
                  Executor& executor);
void order_rows(const std::int32_t* group_of, std::size_t n, std::size_t groups, Ordering out,
                Executor& executor);

}  // namespace exactroc
