// Quantiles of the beta distribution, for curves with an exact interval at every point.
#pragma once

#include <array>

namespace exactroc {

class BetaQuantile {
 public:
  // `z` is the normal quantile at the probability `p`.
  BetaQuantile(double p, double z);

  // Right to about 1e-11 of the distance from 0. NaN for a far tail or a small shape.
  [[nodiscard]] double operator()(double a, double b) const;

 private:
  [[nodiscard]] double expansion(double a, double b) const;

  double p_;
  std::array<double, 6> hermite_{};  // the polynomials at `z`, by degree
};

}  // namespace exactroc
