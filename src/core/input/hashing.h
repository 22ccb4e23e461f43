// Numbers the distinct values of any column through a hash table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/executor.h"
#include "input/rows.h"

namespace exactroc {

// Writes each row's number, from 0 in order of appearance, and returns the first row of each.
// Unless the column is the `first`, rows whose `numbers` differ already are kept apart.
std::vector<std::int32_t> number_by_hash(Words column, std::size_t n, bool first,
                                         std::uint32_t* numbers, Executor& executor);

}  // namespace exactroc
