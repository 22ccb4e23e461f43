// Kish's effective size.
#pragma once

namespace exactroc {

// How many units of equal weight are worth as much as those whose weights add up to `sum`, and
// whose squared weights to `squares`. 0 where there are none.
inline double kish_size(double sum, double squares) {
  return squares > 0 ? sum * (sum / squares) : 0;
}

}  // namespace exactroc
