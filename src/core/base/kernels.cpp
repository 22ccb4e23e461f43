#include "base/kernels.h"

#include <algorithm>

#include "base/kernels-search.h"

namespace exactroc {
namespace {

bool double_keys(const double* scores, std::size_t n, Key flip, Key* keys) {
  bool missing = false;
  for (std::size_t i = 0; i < n; ++i) {
    keys[i] = double_key(scores[i], flip);
    missing |= keys[i] == kNoKey;
  }
  return missing;
}

template <typename Word>
bool sides(const void* words, std::size_t n, Word positive, Word negative, Side* out) {
  int seen = 0;
  for (std::size_t i = 0; i < n; ++i) {
    Word word;
    std::memcpy(&word, static_cast<const char*>(words) + i * sizeof word, sizeof word);
    // Arithmetic, since a branch on the class would be a coin toss.
    const int side = kDropped - 2 * int{word == positive} - int{word == negative};
    out[i] = static_cast<Side>(side);
    seen |= side;
  }
  return (seen & kDropped) != 0;
}

KeyRange range(const Key* keys, std::size_t n) {
  KeyRange found{keys[0], keys[0]};
  for (std::size_t i = 1; i < n; ++i) {
    found = {std::min(found.low, keys[i]), std::max(found.high, keys[i])};
  }
  return found;
}

void key_bins(const Key* keys, std::size_t n, KeyRange range, unsigned shift, std::uint32_t* bins) {
  for (std::size_t i = 0; i < n; ++i) {
    bins[i] = range.bin(keys[i], shift);
  }
}

void value_bins(const Key* keys, std::size_t n, KeyRange range, double scale, std::uint32_t* bins) {
  const double origin = key_double(range.low);
  for (std::size_t i = 0; i < n; ++i) {
    bins[i] = static_cast<std::uint32_t>((key_double(range.clamp(keys[i])) - origin) * scale);
  }
}

std::uint32_t add_up(std::uint32_t* counts, std::size_t n) {
  std::uint32_t total = 0;
  std::uint32_t largest = 0;
  for (std::size_t i = 0; i < n; ++i) {
    largest = std::max(largest, counts[i]);
    counts[i] = total += counts[i];
  }
  return largest;
}

struct Counter {
  Comparisons counts;

  void add(const Key* stored, Key query) {
    for (std::uint32_t i = 0; i < kProbeWidth; ++i) {
      counts += {std::uint64_t{stored[i] < query}, std::uint64_t{stored[i] == query}};
    }
  }
  [[nodiscard]] Comparisons total() const { return counts; }
};

}  // namespace

const Kernels& portable_kernels() {
  static constexpr Kernels kPortable{
      double_keys, sides<std::uint32_t>,      sides<std::uint64_t>, range, key_bins, value_bins,
      add_up,      compare_all_with<Counter>, probe_with<Counter>};
  return kPortable;
}

}  // namespace exactroc
