// Orders rows by group. Local groups with equal values are matched; the caller, who knows how
// values compare, says which group each combination is; then the local groups place their rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/executor.h"
#include "input/local-groups.h"

namespace exactroc {

class Grouping {
 public:
  Grouping(const std::vector<Words>& columns, std::size_t n, Executor& executor);

  // The first row of each combination.
  [[nodiscard]] const std::vector<std::int32_t>& representatives() const {
    return representatives_;
  }

  // `group_of` gives each representative's group, from 0. Writes the rows to `order`, group by
  // group, and to `starts` the `groups + 1` positions at which groups begin and end.
  void order_rows(const std::int32_t* group_of, std::size_t groups, std::int32_t* order,
                  std::int32_t* starts, Executor& executor) const;

 private:
  void match_local_groups(const std::vector<Words>& columns, Executor& executor);
  void list_representatives(Executor& executor);

  LocalGroups locals_;
  Buffer<std::int32_t> sizes_;  // by combination
  std::vector<std::int32_t> representatives_;
  Buffer<std::uint32_t> combination_of_;  // by representative
};

}  // namespace exactroc
