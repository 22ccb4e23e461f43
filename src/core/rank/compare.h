// Compares every key of one set with every key of another, without sorting either.
#pragma once

#include <cstddef>

#include "base/executor.h"
#include "base/kernels.h"
#include "rank/partition.h"

namespace exactroc {

struct KeySpan {
  const Key* keys;
  std::size_t size;
};

// Counts the pairs in which the key from `first` is the lower, and those that are equal.
Comparisons compare_keys(KeySpan first, KeySpan second, Executor& executor);
// The same for the positives and the negatives of a bucket that holds several keys.
Comparisons compare_keys(const Partition& partition, std::size_t bucket, Executor& executor);

}  // namespace exactroc
