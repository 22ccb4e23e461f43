#include "stats/shuffle-tail.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace exactroc {
namespace {

// The errors that these leave in the deviate are of the order of their squares.
constexpr double kSettled = 1e-2;

// Newton's method between `low` and `high`, with bisection where it strays or crawls. `step_at(x)`
// is 0 at the root, which is where it is called last.
template <typename Step>
void find_root(double x, double low, double high, const Step& step_at) {
  constexpr int kMostSteps = 200;
  double before = high - low;
  for (int steps = 0; steps < kMostSteps; ++steps) {
    const double step = step_at(x);
    if (step == 0) {
      return;
    }
    (step > 0 ? low : high) = x;
    const bool quick = x + step > low && x + step < high && std::abs(step) < 0.75 * before;
    const double next = quick || std::isinf(high) ? x + step : (low + high) / 2;
    before = std::abs(next - x);
    x = next;
  }
}

// The first two derivatives of a cumulant generating function.
struct Slopes {
  double mean = 0;
  double variance = 0;
  double blur = 0;  // the part of the variance that lies within clumps
};

// A draw in which each row's odds of being drawn grow exponentially with its value, and are shifted
// so that as many are drawn as before. Rows are taken as independent, and the function is stretched
// by n / (n - 1). That makes the variance exact, and all of it for two rows.
class Tilted {
 public:
  explicit Tilted(const Draw& draw)
      : drawn_(draw.drawn), share_(draw.drawn / draw.rows), stretch_(draw.rows / (draw.rows - 1)) {
    for (const Clump& clump : draw.clumps) {
      if (clump.rows > 0) {
        parts_[size_++] = {clump.rows, clump.mean, clump.squares / clump.rows, 0, 0};
      }
    }
  }

  void tilt(double t, Slopes& sums) {
    const double tau = t * stretch_;
    shift_ -= centre_ * (tau - tau_);
    tau_ = tau;
    const double unsettled = settle();
    double mean = 0;
    double moved = 0;
    for (const Part* part = parts_.data(); part != parts_.data() + size_; ++part) {
      mean += part->rows * part->chance * slope(*part);
      moved += part->count_variance * slope(*part);
    }
    centre_ = moved / information_;
    sums.mean += mean + centre_ * unsettled;
    for (const Part* part = parts_.data(); part != parts_.data() + size_; ++part) {
      const double distance = slope(*part) - centre_;
      sums.variance += stretch_ * (part->count_variance * distance * distance +
                                   part->rows * part->chance * noise(*part));
      sums.blur += part->count_variance * part->variance;
    }
  }

  [[nodiscard]] double cumulant() const {
    double sum = -shift_ * drawn_;
    for (const Part* part = parts_.data(); part != parts_.data() + size_; ++part) {
      const double u = shift_ + exponent(*part);
      sum += part->rows *
             (u > 1 ? u + std::log(share_ / part->chance) : std::log1p(share_ * std::expm1(u)));
    }
    return sum / stretch_;
  }

 private:
  struct Part {
    double rows;
    double mean;
    double variance;
    double chance;          // that a row is drawn
    double count_variance;  // the variance of how many are
  };

  [[nodiscard]] double noise(const Part& part) const { return part.variance * (1 - share_); }
  [[nodiscard]] double slope(const Part& part) const { return part.mean + tau_ * noise(part); }
  [[nodiscard]] double exponent(const Part& part) const {
    return tau_ * (part.mean + tau_ * noise(part) / 2);
  }

  // Finds the shift, and returns how many rows too few it still draws.
  double settle() {
    constexpr double kLargestExponent = 500;
    double low = -exponent(parts_[0]);
    double high = low;
    for (std::size_t i = 1; i < size_; ++i) {
      low = std::min(low, -exponent(parts_[i]));
      high = std::max(high, -exponent(parts_[i]));
    }
    double lacking = 0;
    find_root(std::clamp(shift_, low, high), low, high, [&](double shift) {
      shift_ = shift;
      lacking = drawn_;
      information_ = std::numeric_limits<double>::min();
      for (Part* part = parts_.data(); part != parts_.data() + size_; ++part) {
        const double odds = share_ * std::exp(std::min(shift + exponent(*part), kLargestExponent));
        const double scale = 1 / (1 - share_ + odds);
        part->chance = odds * scale;
        part->count_variance = part->rows * part->chance * (1 - share_) * scale;
        lacking -= part->rows * part->chance;
        information_ += part->count_variance;
      }
      const double allowed = kSettled * std::min(information_, std::sqrt(information_));
      return std::abs(lacking) <= allowed + 1e-13 * drawn_ ? 0 : lacking / information_;
    });
    return lacking;
  }

  std::array<Part, 3> parts_{};
  std::size_t size_ = 0;
  double drawn_;
  double share_;
  double stretch_;
  double tau_ = 0;
  double shift_ = 0;
  double centre_ = 0;  // how fast the shift falls as the tilt grows
  double information_ = 0;
};

// The typical step of the sum when a row of one clump is drawn in place of another's.
double typical_gap(const Draw* draws, std::size_t count) {
  double distances = 0;
  double squares = 0;
  for (const Draw* draw = draws; draw != draws + count; ++draw) {
    const double share = draw->drawn / draw->rows;
    for (std::size_t i = 0; i < draw->clumps.size(); ++i) {
      const Clump& one = draw->clumps[i];
      const Clump& other = draw->clumps[(i + 1) % draw->clumps.size()];
      const double swaps = share * (1 - share) * one.rows * other.rows / draw->rows;
      const double distance = std::abs(one.mean - other.mean);
      distances += swaps * distance;
      squares += swaps * distance * distance;
    }
  }
  return squares / distances;
}

}  // namespace

// Barndorff-Nielsen's form of the tail, with Daniels's correction for a lattice. The sum keeps to
// a lattice of gaps only as far as the differences within clumps do not blur it, so the correction
// is scaled by what blurring leaves of the lattice's first harmonic.
double shuffle_deviate(double sum, const Draw* draws, std::size_t count, Scratch& scratch) {
  constexpr double kTwoPiSquared = 19.739208802178716;
  constexpr double kCentral = 0.2;  // the approximation divides by the distance from the mean
  Scratch::Frame frame(scratch);
  auto* tilted = frame.take<Tilted>(count);
  double variance = 0;
  for (std::size_t i = 0; i < count; ++i) {
    new (tilted + i) Tilted(draws[i]);
    variance += draws[i].variance();
  }
  const double gap = typical_gap(draws, count);
  double t = 0;
  Slopes at;
  const auto aim = [&](double target, double start) {
    find_root(start, 0, std::numeric_limits<double>::infinity(), [&](double tried) {
      t = tried;
      at = {};
      std::for_each(tilted, tilted + count, [&](Tilted& draw) { draw.tilt(t, at); });
      const double step = (target - at.mean) / at.variance;
      const double allowed = kSettled * std::min({t, 1 / gap, 1 / std::sqrt(at.variance)});
      return std::abs(step) > allowed ? std::min(step, t + 2 / gap) : 0;
    });
  };

  const double rough = sum - std::min(gap, sum) / 2;
  aim(rough, std::log1p(rough * gap / variance) / gap);
  const double correction =
      std::max(gap / 2 * std::exp(-kTwoPiSquared * at.blur / (gap * gap)), 1.0);
  const double target = sum - correction;
  if (target < kCentral * std::sqrt(variance)) {
    return std::max(target / std::sqrt(variance), 0.0);
  }
  aim(target, std::max(t + std::min((target - at.mean) / at.variance, 1 / gap), t / 2));
  double cumulant = 0;
  std::for_each(tilted, tilted + count, [&](const Tilted& draw) { cumulant += draw.cumulant(); });
  const double w = std::sqrt(2 * (t * target - cumulant));
  const double u = std::sinh(std::min(t * correction, 100.0)) / correction * std::sqrt(at.variance);
  return w + std::log(u / w) / w;
}

}  // namespace exactroc
