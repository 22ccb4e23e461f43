// Numbers the distinct combinations of values in some columns.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/executor.h"
#include "input/rows.h"

namespace exactroc {

constexpr std::int32_t kNoRow = -1;

struct Numbering {
  std::vector<std::int32_t> rows;  // for each number any one of its rows, or kNoRow
  // The numbers ascend with the columns read as 32-bit integers, first to last, missing values
  // last.
  bool ascending = true;
};

// Writes each row's number.
Numbering number_rows(const std::vector<Words>& columns, std::size_t n, std::uint32_t* numbers,
                      Executor& executor);

}  // namespace exactroc
