// The keys of a large input, grouped by bucket and side in one pass over the input. Each slice of
// rows is grouped within its own stretch of memory, which keeps the writes in cache and the
// workers apart; a bucket is then one piece from each slice.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/executor.h"
#include "input/rows.h"
#include "rank/buckets.h"

namespace exactroc {

// Inputs up to this size are ranked whole, without a partition.
constexpr std::size_t kFitsInCache = std::size_t{1} << 16;

class Partition {
 public:
  Partition(const Rows& rows, Executor& executor);

  [[nodiscard]] const Buckets& buckets() const { return buckets_; }
  [[nodiscard]] std::size_t missing() const;
  [[nodiscard]] std::size_t count(std::size_t bucket, Side side) const;
  // The total weight, for a bucket that holds one key.
  [[nodiscard]] double weight(std::size_t bucket, Side side) const;
  // Copies out the keys, and the weights if there are any, of a bucket that holds several keys.
  void copy(std::size_t bucket, Side side, Key* keys, double* weights) const;

 private:
  // Rows that are only counted.
  struct Unstored {
    std::size_t missing = 0;
    std::size_t dominant = 0;
    std::size_t dominant_negatives = 0;
  };

  static std::size_t set_aside(Key dominant, Key* keys, Side* sides, std::size_t n,
                               Unstored& unstored);
  // A slot is one side of one bucket; the slots of dropped rows come last.
  [[nodiscard]] std::size_t slot(std::size_t bucket, Side side) const {
    return side * buckets_.size() + bucket;
  }
  [[nodiscard]] std::size_t slots() const { return slot(0, kDropped + 1); }
  [[nodiscard]] const std::uint32_t* piece(std::size_t slice, std::size_t slot) const {
    return &starts_[slice * (slots() + 1) + slot];
  }
  void group_slice(const Rows& rows, std::size_t begin, std::size_t end, Executor& executor);

  Buckets buckets_;
  std::size_t slice_rows_;
  std::size_t slices_;
  Buffer<Key> keys_;
  Buffer<double> weights_;
  Buffer<std::uint32_t> starts_;     // by slice and slot
  Buffer<double> sums_;              // of weights, by slice and slot
  std::vector<Unstored> unstored_;   // by slice
  std::vector<std::size_t> counts_;  // by slot
};

}  // namespace exactroc
