// Orders rows by group. The rows of one slice that share a combination of values are a lot. Slices
// find their lots, and equal lots are matched; the caller, who knows how values compare, says which
// group each combination is; then the slices place their rows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "executor.h"
#include "rows.h"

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
  struct Lot {
    std::int32_t first_row;
    std::int32_t size;
    std::int32_t earlier;       // rows with the same combination in earlier lots
    std::uint32_t combination;  // its place in `sizes_`
  };

  void find_lots(const std::vector<Words>& columns, Executor& executor);
  void match_lots(const std::vector<Words>& columns, Executor& executor);
  void list_representatives(Executor& executor);
  template <typename ValueOf, typename Use>
  void for_rows(const ValueOf& value_of, Executor& executor, const Use& use) const;

  std::size_t slice_rows_;
  Buffer<std::uint32_t> lot_of_;         // by row, counted within its slice
  std::vector<std::size_t> first_lots_;  // by slice, and then the number of lots
  Buffer<Lot> lots_;
  Buffer<std::int32_t> sizes_;  // by combination
  std::vector<std::int32_t> representatives_;
  Buffer<std::uint32_t> combination_of_;  // by representative
};

}  // namespace exactroc
