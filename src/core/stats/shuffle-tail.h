// The upper tail of a sum of values drawn without replacement, by the saddlepoint approximation.
#pragma once

#include <array>
#include <cstddef>

#include "base/memory.h"

namespace exactroc {

// Rows whose values lie close together, and are taken as normal about their mean.
struct Clump {
  double rows;
  double mean;
  double squares;  // about the mean
};

// Some rows, of which at most half are `drawn`. The values of all of them sum to 0.
struct Draw {
  std::array<Clump, 3> clumps;
  double rows;
  double drawn;

  [[nodiscard]] double variance() const {
    double squares = 0;
    for (const Clump& clump : clumps) {
      squares += clump.rows * clump.mean * clump.mean + clump.squares;
    }
    return drawn / rows * (rows - drawn) / (rows - 1) * squares;
  }
};

// The normal deviate whose upper tail is the chance that independent `draws`, each with a variance
// above 0, add up to at least `sum`. That is above 1, and values differ by at least 2.
double shuffle_deviate(double sum, const Draw* draws, std::size_t count, Scratch& scratch);

}  // namespace exactroc
