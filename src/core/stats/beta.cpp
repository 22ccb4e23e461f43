#include "stats/beta.h"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <limits>

namespace exactroc {
namespace {

constexpr double kNaN = std::numeric_limits<double>::quiet_NaN();
constexpr double kLeastTail = 1e-4;
constexpr double kLeastShape = 8;     // for the asymptotic series of the gamma function
constexpr double kLargeShape = 2000;  // from which the expansion alone is right

// The first six cumulants of the log of a gamma variable, the first less log(shape).
std::array<double, 6> log_gamma_cumulants(double shape) {
  const double r = 1 / shape;
  const double r2 = r * r;
  return {-r * (0.5 + r / 12),         r * (1 + r * (0.5 + r / 6)),
          -r2 * (1 + r * (1 + r / 2)), r2 * r * (2 + r * (3 + 2 * r)),
          -r2 * r2 * (6 + 12 * r),     r2 * r2 * r * (24 + 60 * r)};
}

// What Stirling's formula leaves out of the log of the gamma function.
double stirling_rest(double x) {
  const double r = 1 / (x * x);
  return (1.0 / 12 - r * (1.0 / 360 - r * (1.0 / 1260 - r * (1.0 / 1680 - r / 1188)))) / x;
}

double logistic(double logit) { return 1 / (1 + std::exp(-logit)); }

// The distribution function at `x` over the density of its logit. Every term is positive.
double lower_ratio(double x, double a, double b) {
  double term = 1 / a;
  double sum = term;
  for (int n = 0; term > 1e-16 * sum; ++n) {
    term *= x * (a + b + n) / (a + 1 + n);
    sum += term;
  }
  return sum;
}

// Halley's method, from a `logit` that is close. `a` is the smaller shape.
double refine(double logit, double p, double a, double b) {
  const double total = a + b;
  const double log_mean = std::log(a / total);
  const double log_rest = std::log1p(-a / total);
  const double log_peak = (std::log(a / (2 * std::acos(-1.0))) + log_rest) / 2 +
                          stirling_rest(total) - stirling_rest(a) - stirling_rest(b);
  constexpr int kMostSteps = 6;
  for (int step = 0; step < kMostSteps; ++step) {
    const double x = logistic(logit);
    const double density =
        std::exp(log_peak + a * (std::log(x) - log_mean) + b * (std::log1p(-x) - log_rest));
    const double newton = lower_ratio(x, a, b) - p / density;
    logit -= newton / (1 - newton * (a - total * x) / 2);
    if (newton * newton * a < 1e-9) {
      return logit;
    }
  }
  return kNaN;
}

}  // namespace

BetaQuantile::BetaQuantile(double p, double z) : p_(p), hermite_{1, z} {
  for (std::size_t n = 2; n < hermite_.size(); ++n) {
    hermite_[n] = z * hermite_[n - 1] - static_cast<double>(n - 1) * hermite_[n - 2];
  }
}

// Cornish and Fisher's, to the fourth order, for the logit: a difference of the logs of two gamma
// variables.
double BetaQuantile::expansion(double a, double b) const {
  const std::array<double, 6> of_a = log_gamma_cumulants(a);
  const std::array<double, 6> of_b = log_gamma_cumulants(b);
  const double variance = of_a[1] + of_b[1];
  const double sd = std::sqrt(variance);
  const double g1 = (of_a[2] - of_b[2]) / variance / sd;
  const double g2 = (of_a[3] + of_b[3]) / variance / variance;
  const double g3 = (of_a[4] - of_b[4]) / variance / variance / sd;
  const double g4 = (of_a[5] + of_b[5]) / variance / variance / variance;
  const std::array<double, 6>& h = hermite_;
  const double g11 = g1 * g1;
  const double first = g1 * h[2] / 6;
  const double second = g2 * h[3] / 24 - g11 * (2 * h[3] + h[1]) / 36;
  const double third =
      g3 * h[4] / 120 - g1 * g2 * (h[4] + h[2]) / 24 + g11 * g1 * (12 * h[4] + 19 * h[2]) / 324;
  const double fourth = g4 * h[5] / 720 - g2 * g2 * (3 * h[5] + 6 * h[3] + 2 * h[1]) / 384 -
                        g1 * g3 * (2 * h[5] + 3 * h[3]) / 180 +
                        g11 * g2 * (14 * h[5] + 37 * h[3] + 8 * h[1]) / 288 -
                        g11 * g11 * (252 * h[5] + 832 * h[3] + 227 * h[1]) / 7776;
  return std::log(a / b) + of_a[0] - of_b[0] + sd * (h[1] + first + second + third + fourth);
}

double BetaQuantile::operator()(double a, double b) const {
  constexpr double kLargestShape = 1e30;
  const bool known = a >= kLeastShape && b >= kLeastShape && a + b < kLargestShape;
  if (!known || std::min(p_, 1 - p_) < kLeastTail) {
    return kNaN;
  }
  const double logit = expansion(a, b);
  if (std::min(a, b) >= kLargeShape) {
    return logistic(logit);
  }
  return logistic(a <= b ? refine(logit, p_, a, b) : -refine(-logit, 1 - p_, b, a));
}

}  // namespace exactroc
