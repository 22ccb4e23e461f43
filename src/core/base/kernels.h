// The innermost loops, compiled once portably and once for AVX2, and chosen at run time.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/key.h"

namespace exactroc {

// The class of a row.
using Side = std::uint8_t;
constexpr Side kPositive = 0;
constexpr Side kNegative = 1;
constexpr Side kDropped = 2;

// A probe reads this many keys at a time, so the array it searches is padded with as many kNoKey.
constexpr std::uint32_t kProbeWidth = 4;
// Distinct keys seldom fill a bin beyond this, so a fuller one probably holds copies of one key.
constexpr std::uint32_t kProbablyTied = 12;
// A bin with more keys than this is split again and not searched.
constexpr std::uint32_t kCrowded = 32;

// Over all pairs of a query and a stored key: how often the stored key is lower, and equal.
struct Comparisons {
  std::uint64_t lower = 0;
  std::uint64_t equal = 0;

  Comparisons& operator+=(Comparisons other) {
    lower += other.lower;
    equal += other.equal;
    return *this;
  }
};

// Keys grouped into ordered bins: bin b is keys[starts[b]] up to keys[starts[b + 1]]. A bin with
// more than kProbablyTied keys begins and ends with the same key only if it holds no other.
struct BinnedKeys {
  const Key* keys;
  const std::uint32_t* starts;
};

struct Kernels {
  // Each of these three returns whether any row is missing.
  bool (*double_keys)(const double* scores, std::size_t n, Key flip, Key* keys);
  bool (*sides32)(const void* words, std::size_t n, std::uint32_t positive, std::uint32_t negative,
                  Side* sides);
  bool (*sides64)(const void* words, std::size_t n, std::uint64_t positive, std::uint64_t negative,
                  Side* sides);

  KeyRange (*range)(const Key* keys, std::size_t n);
  // Equal steps of the key, and equal steps of the double that the key stands for.
  void (*key_bins)(const Key* keys, std::size_t n, KeyRange range, unsigned shift,
                   std::uint32_t* bins);
  void (*value_bins)(const Key* keys, std::size_t n, KeyRange range, double scale,
                     std::uint32_t* bins);
  // Replaces counts by their running totals, and returns the largest count.
  std::uint32_t (*add_up)(std::uint32_t* counts, std::size_t n);

  Comparisons (*compare_all)(const Key* stored, std::size_t n_stored, const Key* queries,
                             std::size_t n);
  // Compares each query with all stored keys by searching its own bin. A query in a crowded bin is
  // compared with earlier bins only, and is appended to `*deferred`.
  Comparisons (*probe)(BinnedKeys stored, const Key* queries, const std::uint32_t* bins,
                       std::size_t n, Key** deferred);
};

const Kernels& portable_kernels();
// The AVX2 loops where the processor has them, else the portable ones.
const Kernels& fastest_kernels();

}  // namespace exactroc
