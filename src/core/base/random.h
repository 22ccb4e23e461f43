// Random numbers that depend on a seed alone: the same on every platform and thread.
#pragma once

#include <cstdint>

namespace exactroc {

// The SplitMix64 generator of Steele, Lea and Flood (2014).
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  // An unrelated generator for each number.
  [[nodiscard]] Random stream(std::uint64_t number) const {
    return Random(Random(Random(state_).bits() + number).bits());
  }

  std::uint64_t bits() {
    std::uint64_t mixed = state_ += 0x9e3779b97f4a7c15;
    mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9;
    mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111eb;
    return mixed ^ (mixed >> 31);
  }

  // Calls `use(i)` `draws` times, with i exactly uniform below `bound` (Lemire 2019).
  template <typename Use>
  void draw_below(std::uint32_t bound, std::uint32_t draws, const Use& use) {
    if (draws == 0) {
      return;
    }
    const std::uint32_t biased = (0U - bound) % bound;
    while (draws > 0) {
      const std::uint64_t word = bits();
      const std::uint64_t first = (word >> 32) * bound;
      const std::uint64_t second = (word & 0xffffffff) * bound;
      if (static_cast<std::uint32_t>(first) < biased ||
          static_cast<std::uint32_t>(second) < biased) {
        continue;
      }
      use(static_cast<std::uint32_t>(first >> 32));
      if (draws == 1) {
        return;
      }
      use(static_cast<std::uint32_t>(second >> 32));
      draws -= 2;
    }
  }

  // Strictly between 0 and 1.
  double uniform() { return (static_cast<double>(bits() >> 12) + 0.5) * 0x1p-52; }
  // Successes in a whole number of `trials`, in O(log trials).
  double binomial(double trials, double chance);

 private:
  double normal();
  double gamma(double shape);

  std::uint64_t state_;
};

}  // namespace exactroc
