// The two search loops, written once for any `Counter`: a running count of the stored keys below,
// and equal to, a query, taken kProbeWidth stored keys at a time.
#pragma once

#include "base/kernels.h"

namespace exactroc {

template <typename Counter>
Comparisons compare_all_with(const Key* stored, std::size_t n_stored, const Key* queries,
                             std::size_t n) {
  Counter counter{};
  for (std::size_t at = 0; at < n_stored; at += kProbeWidth) {
    for (std::size_t i = 0; i < n; ++i) {
      counter.add(stored + at, queries[i]);
    }
  }
  return counter.total();
}

// Reading past the end of a bin is harmless: later bins hold only higher keys.
template <typename Counter>
Comparisons probe_with(BinnedKeys stored, const Key* queries, const std::uint32_t* bins,
                       std::size_t n, Key** deferred) {
  Counter counter{};
  Comparisons in_whole_bins;
  for (std::size_t i = 0; i < n; ++i) {
    const std::uint32_t* bounds = stored.starts + bins[i];
    const std::uint32_t size = bounds[1] - bounds[0];
    in_whole_bins.lower += bounds[0];
    if (size <= kProbeWidth) {
      counter.add(stored.keys + bounds[0], queries[i]);
    } else if (const Key first = stored.keys[bounds[0]];
               size > kProbablyTied && first == stored.keys[bounds[1] - 1]) {
      in_whole_bins +=
          {size * std::uint64_t{first < queries[i]}, size * std::uint64_t{first == queries[i]}};
    } else if (size <= kCrowded) {
      for (std::uint32_t at = bounds[0]; at < bounds[1]; at += kProbeWidth) {
        counter.add(stored.keys + at, queries[i]);
      }
    } else {
      *(*deferred)++ = queries[i];
    }
  }
  return counter.total() += in_whole_bins;
}

}  // namespace exactroc
