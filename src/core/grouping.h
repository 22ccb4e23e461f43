// Orders rows by group. Each slice of rows numbers its own combinations of values; the caller,
// who knows how values compare, says which group each number is; then the slices place their rows.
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

  // One row for each combination in each slice.
  [[nodiscard]] std::vector<std::int32_t> representatives() const;

  // `group_of` gives each representative's group, from 0. Writes the rows to `order`, group by
  // group, and to `starts` the `groups + 1` positions at which groups begin and end.
  void order_rows(const std::int32_t* group_of, std::size_t groups, std::int32_t* order,
                  std::int32_t* starts, Executor& executor);

 private:
  struct Combination {
    std::int32_t first_row;
    std::int32_t size;  // becomes the position of its next row
  };

  void number_slice(const std::vector<Words>& columns, std::size_t begin, std::size_t end);

  Buffer<std::uint32_t> number_of_;
  std::vector<std::vector<Combination>> slices_;
};

}  // namespace exactroc
