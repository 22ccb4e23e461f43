// A stable sort of keys that fit in cache.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/executor.h"
#include "base/key.h"

namespace exactroc {

// Sorts `keys` in place, and moves `weights` or `positions` with them.
void sort_keys(Key* keys, double* weights, std::size_t n, Executor& executor);
void sort_keys(Key* keys, std::uint32_t* positions, std::size_t n, Executor& executor);

}  // namespace exactroc
