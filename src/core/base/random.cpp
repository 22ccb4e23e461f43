#include "base/random.h"

#include <cmath>

namespace exactroc {

double Random::normal() {
  constexpr double kTurn = 6.283185307179586;
  const double radius = std::sqrt(-2 * std::log(uniform()));
  return radius * std::cos(kTurn * uniform());
}

// Marsaglia and Tsang (2000), for a shape of at least 1.
double Random::gamma(double shape) {
  const double mode = shape - 1.0 / 3;
  while (true) {
    const double z = normal();
    const double step = z / std::sqrt(9 * mode);
    const double growth = step * (3 + step * (3 + step));  // (1 + step)^3 - 1
    if (step > -1 && std::log(uniform()) < z * z / 2 + mode * (std::log1p(growth) - growth)) {
      return mode * (1 + growth);
    }
  }
}

// The middle one of the trials' uniforms is a beta variate, and settles half of them at once
// (Devroye 1986, chapter X). When few successes remain, the distribution function is inverted.
double Random::binomial(double trials, double chance) {
  constexpr double kFewSuccesses = 32;
  if (chance >= 1) {
    return trials;
  }
  if (chance > 0.5) {
    return trials - binomial(trials, 1 - chance);
  }
  if (trials * chance > kFewSuccesses) {
    const double rank = std::floor(trials / 2) + 1;
    const double below = gamma(rank);
    const double middle = below / (below + gamma(trials + 1 - rank));
    return middle >= chance ? binomial(rank - 1, chance / middle)
                            : rank + binomial(trials - rank, (chance - middle) / (1 - middle));
  }
  const double odds = chance / (1 - chance);
  double mass = std::exp(trials * std::log1p(-chance));
  double left = uniform();
  double successes = 0;
  while (left > mass && mass > 0 && successes < trials) {
    left -= mass;
    mass *= odds * (trials - successes) / (successes + 1);
    ++successes;
  }
  return successes;
}

}  // namespace exactroc
