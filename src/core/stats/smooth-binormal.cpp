#include <algorithm>
#include <limits>

#include "stats/smooth.h"

namespace exactroc {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

// Of the deviates of some points: `pos` for the true-positive rate, `neg` for the other.
struct Cloud {
  double size = 0;
  Counts mean;
  double squares = 0;  // of `pos`, about its mean
  double products = 0;
  Counts least{kInfinity, kInfinity};
  Counts most{-kInfinity, -kInfinity};

  // `b` follows `a` along the curve.
  friend Cloud operator+(const Cloud& a, const Cloud& b) {
    if (a.size == 0 || b.size == 0) {
      return a.size == 0 ? b : a;
    }
    const double share = b.size / (a.size + b.size);
    const Counts gap{b.mean.pos - a.mean.pos, b.mean.neg - a.mean.neg};
    return {a.size + b.size,
            {a.mean.pos + share * gap.pos, a.mean.neg + share * gap.neg},
            a.squares + b.squares + a.size * share * gap.pos * gap.pos,
            a.products + b.products + a.size * share * gap.pos * gap.neg,
            a.least,
            b.most};
  }
};

Cloud cloud_of(const Segment& segment, Counts total, Deviate deviate) {
  Cloud cloud;
  Counts at;
  segment.walk([&](const Run& run, Counts, Counts through) {
    const Counts rates{through.pos / total.pos, through.neg / total.neg};
    if (std::min(rates.pos, rates.neg) <= 0 || std::max(rates.pos, rates.neg) >= 1) {
      return;
    }
    // Without ties only one rate moves at each point.
    if (cloud.size == 0 || run.counts.pos > 0) {
      at.pos = deviate(rates.pos);
    }
    if (cloud.size == 0 || run.counts.neg > 0) {
      at.neg = deviate(rates.neg);
    }
    if (cloud.size++ == 0) {
      cloud.least = at;
    }
    // Sums about the first point keep their precision.
    const Counts from{at.pos - cloud.least.pos, at.neg - cloud.least.neg};
    cloud.mean = cloud.mean + from;
    cloud.squares += from.pos * from.pos;
    cloud.products += from.pos * from.neg;
  });
  if (cloud.size > 0) {
    const Counts sum = cloud.mean;
    cloud.squares -= sum.pos * sum.pos / cloud.size;
    cloud.products -= sum.pos * sum.neg / cloud.size;
    cloud.mean = cloud.least + Counts{sum.pos / cloud.size, sum.neg / cloud.size};
    cloud.most = at;
  }
  return cloud;
}

}  // namespace

std::optional<Line> binormal_line(const Tally& tally, Deviate deviate, Executor& executor) {
  const Cloud cloud = tally.sum(
      executor, [&](const Segment& segment) { return cloud_of(segment, tally.total, deviate); });
  if (cloud.most.pos <= cloud.least.pos || cloud.most.neg <= cloud.least.neg) {
    return std::nullopt;
  }
  const double slope = cloud.products / cloud.squares;
  return Line{cloud.mean.neg - slope * cloud.mean.pos, slope};
}

}  // namespace exactroc
