// A portable unsigned 128-bit integer, so that pair counts cannot overflow.
#pragma once

#include <cmath>
#include <cstdint>

namespace exactroc {

// Doubles hold every whole number up to here.
constexpr double kExactInDouble = 0x1p53;

class UInt128 {
 public:
  UInt128() = default;
  explicit UInt128(std::uint64_t value) : low_(value) {}

  // `value` must be whole and below 2^64.
  static UInt128 of(double value) { return UInt128(static_cast<std::uint64_t>(value)); }

  friend bool operator==(UInt128 a, UInt128 b) { return a.high_ == b.high_ && a.low_ == b.low_; }
  friend bool operator<(UInt128 a, UInt128 b) {
    return a.high_ != b.high_ ? a.high_ < b.high_ : a.low_ < b.low_;
  }
  friend UInt128 operator+(UInt128 a, UInt128 b) {
    const std::uint64_t low = a.low_ + b.low_;
    return {a.high_ + b.high_ + static_cast<std::uint64_t>(low < a.low_), low};
  }
  friend UInt128 operator-(UInt128 a, UInt128 b) {
    return {a.high_ - b.high_ - static_cast<std::uint64_t>(a.low_ < b.low_), a.low_ - b.low_};
  }
  friend UInt128 operator*(UInt128 a, UInt128 b) {
    constexpr std::uint64_t kHalf = 0xffffffff;
    const std::uint64_t lows = (a.low_ & kHalf) * (b.low_ & kHalf);
    const std::uint64_t first = (a.low_ >> 32) * (b.low_ & kHalf) + (lows >> 32);
    const std::uint64_t second = (a.low_ & kHalf) * (b.low_ >> 32) + (first & kHalf);
    const std::uint64_t carry = (a.low_ >> 32) * (b.low_ >> 32) + (first >> 32) + (second >> 32);
    return {a.high_ * b.low_ + a.low_ * b.high_ + carry, a.low_ * b.low_};
  }
  UInt128& operator+=(UInt128 other) { return *this = *this + other; }

  // The nearest double.
  [[nodiscard]] double rounded() const {
    std::uint64_t leading = low_;
    int dropped = 0;
    for (std::uint64_t high = high_; high != 0; high >>= 1, ++dropped) {
      leading = (high << 63) | (leading >> 1) | (leading & 1);  // a lost bit still breaks a tie
    }
    const auto value = static_cast<double>(leading);
    return dropped == 0 ? value : std::ldexp(value, dropped);
  }

  // The double nearest to `part / whole`, for `part <= whole < 2^127`.
  static double share(UInt128 part, UInt128 whole) {
    if (whole.rounded() < kExactInDouble || part == UInt128() || part == whole) {
      return part.rounded() / whole.rounded();
    }
    std::uint64_t quotient = 0;
    int exponent = 0;
    for (; quotient >> 60 == 0; --exponent) {
      part += part;
      const bool fits = !(part < whole);
      part = fits ? part - whole : part;
      quotient = 2 * quotient + static_cast<std::uint64_t>(fits);
    }
    const auto inexact = static_cast<std::uint64_t>(UInt128() < part);
    return std::ldexp(static_cast<double>(quotient | inexact), exponent);
  }

 private:
  UInt128(std::uint64_t high, std::uint64_t low) : high_(high), low_(low) {}

  std::uint64_t high_ = 0;
  std::uint64_t low_ = 0;
};

}  // namespace exactroc
