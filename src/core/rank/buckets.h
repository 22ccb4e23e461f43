// Ordered buckets of about equal size, chosen from a sample of the keys. A key that fills a bucket
// by itself gets a bucket of its own, whose rows then need only be counted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/executor.h"
#include "input/rows.h"

namespace exactroc {

class Buckets {
 public:
  Buckets(const Rows& rows, Executor& executor);

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool holds_one_key(std::size_t bucket) const {
    return bucket > 0 && ends_[bucket - 1] + 1 == ends_[bucket];
  }
  [[nodiscard]] Key highest_key(std::size_t bucket) const { return ends_[bucket]; }

  [[nodiscard]] std::size_t bucket_of(Key key) const;
  // A key that about half the rows or more have, or else kNoKey. It has a bucket of its own.
  [[nodiscard]] Key dominant_key() const { return dominant_key_; }

  // Writes `side * size() + bucket` for each of at most kBlock rows, and adds one to that of the
  // `counts`.
  void assign(const Key* keys, const Side* sides, std::size_t n, const Kernels& kernels,
              std::uint16_t* slots, std::uint32_t* counts) const;

 private:
  void build_table(const std::vector<Key>& ends);

  std::size_t size_ = 0;
  Key dominant_key_ = kNoKey;
  std::vector<Key> ends_;  // the highest key of each bucket, then padding
  // A table from a key's high bits to the first bucket it can be in, and the first stride of the
  // binary search that finishes the job; smooth distributions need no search.
  KeyRange range_{};
  unsigned shift_ = 0;
  std::vector<std::uint16_t> table_;
  std::uint32_t stride_ = 0;
};

}  // namespace exactroc
