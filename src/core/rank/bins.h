// Ordered bins over a range of keys: the counting-sort step that sorting and pair counting share.
// A crowded bin is binned again over its own range. Each round narrows that range at least
// sixteenfold, so the depth is bounded and the work is linear on any distribution.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "base/kernels.h"
#include "base/key.h"
#include "base/scatter.h"

namespace exactroc {

class Bins {
 public:
  // Keys space doubles logarithmically, which crowds a sample that spans zero or many powers of
  // two. So the first round takes equal steps of the value where the range is that wide.
  Bins(KeyRange range, std::size_t keys, bool first_round, const Kernels& kernels)
      : kernels_(&kernels), range_(range) {
    constexpr std::uint64_t kOnePowerOfTwo = std::uint64_t{1} << 52;
    constexpr std::size_t kMostBins = std::size_t{1} << 18;
    const std::size_t wanted = std::clamp<std::size_t>(keys + keys / 2, kCrowded, kMostBins);
    if (first_round && key_distance(range.low, range.high) > kOnePowerOfTwo &&
        range.low > -kInfinityBits && range.high < kInfinityBits) {
      const double width = key_double(range.high) - key_double(range.low);
      if (width > 1e-290 && width < 1e290) {
        scale_ = static_cast<double>(wanted - 1) / width;
        size_ = wanted;
        return;
      }
    }
    shift_ = range.shift_for(wanted);
    size_ = range.bin(range.high, shift_) + std::size_t{1};
  }

  [[nodiscard]] std::size_t size() const { return size_; }

  void assign(const Key* keys, std::size_t n, std::uint32_t* bins) const {
    if (scale_ > 0) {
      kernels_->value_bins(keys, n, range_, scale_, bins);
    } else {
      kernels_->key_bins(keys, n, range_, shift_, bins);
    }
  }

  // Calls `put(position, get(i))` so that items end up grouped by bin, in their given order. Then
  // bin b is positions starts[b] up to starts[b + 1]; `starts` has room for size() + 2. Returns the
  // size of the fullest bin.
  template <typename Get, typename Put>
  std::uint32_t group(const std::uint32_t* bins, std::size_t n, std::uint32_t* starts, Get get,
                      Put put) const {
    std::fill_n(starts, size_ + 2, 0);
    std::uint32_t* counts = starts + 2;
    count_up(n, [=](std::size_t i) { return counts + bins[i]; });
    const std::uint32_t fullest = kernels_->add_up(counts, size_);
    scatter(bins, n, starts + 1, get, put);
    return fullest;
  }

 private:
  const Kernels* kernels_;
  KeyRange range_;
  double scale_ = 0;
  unsigned shift_ = 0;
  std::size_t size_ = 0;
};

}  // namespace exactroc
