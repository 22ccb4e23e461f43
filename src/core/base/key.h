// Scores as integers whose ascending order runs from "most positive" to "least positive".
#pragma once

#include <cstdint>
#include <cstring>
#include <limits>

namespace exactroc {

using Key = std::int64_t;

// No score has this key, so it can mark a missing score and pad a sorted array.
constexpr Key kNoKey = std::numeric_limits<Key>::max();
constexpr Key kInfinityBits = 0x7ff0000000000000;

template <typename To, typename From>
To bit_cast(From from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  std::memcpy(&to, &from, sizeof to);
  return to;
}

// Negates `value` when `mask` is all ones; leaves it when `mask` is zero.
inline Key negate_if(Key value, Key mask) { return (value ^ mask) - mask; }

// Sign and magnitude become two's complement, which also makes -0 tie with 0.
inline Key double_key(double score, Key flip) {
  const Key bits = bit_cast<Key>(score);
  const Key magnitude = bits & kNoKey;
  const Key key = negate_if(magnitude, -static_cast<Key>(bits < 0) ^ flip);
  return magnitude > kInfinityBits ? kNoKey : key;
}

// The inverse of double_key() without a flip.
inline double key_double(Key key) {
  const Key sign = -static_cast<Key>(key < 0);
  return bit_cast<double>(negate_if(key, sign) | (sign & ~kNoKey));
}

// The lowest integer is the missing value; the others move down by one to keep kNoKey free.
inline Key int64_key(std::int64_t score, Key flip) {
  return score == std::numeric_limits<std::int64_t>::min() ? kNoKey : negate_if(score, flip) - 1;
}

inline std::int64_t key_int64(Key key, Key flip) { return negate_if(key + 1, flip); }

// `high - low` for `low <= high`, which need not fit a Key.
inline std::uint64_t key_distance(Key low, Key high) {
  return static_cast<std::uint64_t>(high) - static_cast<std::uint64_t>(low);
}

struct KeyRange {
  Key low;
  Key high;

  // The smallest right shift that maps the range to fewer than `bins` bins (at least 2).
  [[nodiscard]] unsigned shift_for(std::uint64_t bins) const {
    const std::uint64_t excess = key_distance(low, high) / bins;
    unsigned shift = 0;
    for (unsigned step = 32; step > 0; step /= 2) {
      shift += (excess >> (shift + step - 1)) != 0 ? step : 0;
    }
    return shift;
  }

  [[nodiscard]] Key clamp(Key key) const {
    const Key raised = key < low ? low : key;
    return raised > high ? high : raised;
  }

  // Keys outside the range fall into its first or last bin.
  [[nodiscard]] std::uint32_t bin(Key key, unsigned shift) const {
    return static_cast<std::uint32_t>(key_distance(low, clamp(key)) >> shift);
  }
};

}  // namespace exactroc
