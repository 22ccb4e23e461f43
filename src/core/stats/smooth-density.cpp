#include <algorithm>
#include <cmath>

#include "stats/smooth.h"

namespace exactroc {
namespace {

// Lengths are in bandwidths. Scores are pooled, which bounds the work, and the curve has a point at
// each cut within reach of a pool.
constexpr double kPoolsInOne = 50;
constexpr double kCutsInOne = 8;
constexpr int kCutsEachSide = 48;
constexpr double kKernelReach = 8.5;  // its tail beyond is lost in rounding

// The distance from the most positive score, which takes the direction out.
struct Distance {
  const Score& score;
  double top;

  double operator()(Key key) const { return std::abs(score.threshold(key) - top); }
};

double weight_of(Counts counts) { return counts.pos + counts.neg; }

// Of the first run through which `weight` is reached, or else of the last.
Key key_at_weight(const Tally& tally, double weight) {
  const auto segment =
      std::partition_point(tally.segments.begin(), tally.segments.end() - 1,
                           [=](const Segment& one) { return weight_of(one.after()) < weight; });
  Key key = kNoKey;
  segment->walk([&](const Run& run, Counts above, Counts) {
    key = key == kNoKey || weight_of(above) < weight ? run.key : key;
  });
  return key;
}

// R's bw.nrd0(). Fractional weights are scaled to one for each distinct score.
double bandwidth(const Tally& tally, const Distance& distance, Executor& executor) {
  const double total = weight_of(tally.total);
  const double n = tally.whole ? total : static_cast<double>(tally.size);
  const auto quantile = [&](double share) {
    const double rank = 1 + (n - 1) * share;
    const double low = distance(key_at_weight(tally, std::floor(rank) * (total / n)));
    const double high = distance(key_at_weight(tally, std::ceil(rank) * (total / n)));
    return low + (rank - std::floor(rank)) * (high - low);
  };
  // The mean is within a standard deviation of the median, so sums about it keep their precision.
  const double median = quantile(0.5);
  const auto [mean, squares] = tally.sum(executor, [&](const Segment& segment) {
    Counts sums;
    segment.walk([&](const Run& run, Counts, Counts) {
      const double gap = distance(run.key) - median;
      const double part = weight_of(run.counts) / total * gap;
      sums = sums + Counts{part, part * gap};
    });
    return sums;
  });
  const double deviation = std::sqrt((squares - mean * mean) * n / (n - 1));
  const double range = (quantile(0.75) - quantile(0.25)) / 1.34;
  return 0.9 * (range > 0 ? std::fmin(deviation, range) : deviation) * std::pow(n, -0.2);
}

struct Pool {
  double step;    // which of the equal steps it fills
  Counts rates;   // its share of each class
  double centre;  // while it is being filled, the sum of its scores' offsets from the step
  Counts before;  // the shares of the pools before it
};

void add_to_pools(std::vector<Pool>& pools, const Pool& part) {
  if (pools.empty() || pools.back().step != part.step) {
    pools.push_back(part);
  } else {
    pools.back().rates = pools.back().rates + part.rates;
    pools.back().centre += part.centre;
  }
}

std::vector<Pool> pool_scores(const Tally& tally, const Distance& distance, double width,
                              Executor& executor) {
  std::vector<Pool> pools;
  for (const std::vector<Pool>& parts : tally.map(executor, [&](const Segment& segment) {
         std::vector<Pool> own;
         segment.walk([&](const Run& run, Counts, Counts) {
           const double at = distance(run.key) / width * kPoolsInOne;
           const double step = std::floor(at + 0.5);
           const Counts rates{run.counts.pos / tally.total.pos, run.counts.neg / tally.total.neg};
           add_to_pools(own, {step, rates, weight_of(rates) * (at - step), {}});
         });
         return own;
       })) {
    for (const Pool& part : parts) {
      add_to_pools(pools, part);
    }
  }
  Counts before;
  for (Pool& pool : pools) {
    const double weight = weight_of(pool.rates);
    pool.centre = (pool.step + (weight > 0 ? pool.centre / weight : 0)) / kPoolsInOne;
    pool.before = before;
    before = before + pool.rates;
  }
  return pools;
}

std::vector<double> cuts_around(const std::vector<Pool>& pools) {
  const auto are_apart = [&](std::size_t next) {
    return next == 0 || next == pools.size() ||
           pools[next].centre - pools[next - 1].centre > 2 * kKernelReach;
  };
  std::vector<double> cuts;
  for (std::size_t i = 0; i < pools.size(); ++i) {
    // The curve is straight across a pool that stands alone.
    const int stride = are_apart(i) && are_apart(i + 1) ? 2 * kCutsEachSide : 1;
    const double middle = std::round(pools[i].centre * kCutsInOne);
    for (int offset = -kCutsEachSide; offset <= kCutsEachSide; offset += stride) {
      if (const double cut = (middle + offset) / kCutsInOne; cuts.empty() || cut > cuts.back()) {
        cuts.push_back(cut);
      }
    }
  }
  return cuts;
}

Counts rates_at(const std::vector<Pool>& pools, double cut) {
  auto pool = std::partition_point(pools.begin(), pools.end() - 1, [=](const Pool& one) {
    return cut - one.centre > kKernelReach;
  });
  Counts rates = pool->before;
  for (; pool != pools.end() && pool->centre - cut < kKernelReach; ++pool) {
    const double share = std::erfc((pool->centre - cut) * std::sqrt(0.5)) / 2;
    rates = rates + Counts{share * pool->rates.pos, share * pool->rates.neg};
  }
  return rates;
}

}  // namespace

std::vector<Counts> density_curve(const Tally& tally, const Score& score, Executor& executor) {
  const Distance distance{score, score.threshold(tally.segments[0].runs[0].key)};
  const Segment& last = tally.segments.back();
  const double span = distance(last.runs[last.size - 1].key);
  const double width = std::isfinite(span) && span > 0 ? bandwidth(tally, distance, executor) : 0;
  if (!std::isfinite(width) || !std::isfinite(span / width * kPoolsInOne)) {
    return {};
  }
  const std::vector<Pool> pools = pool_scores(tally, distance, width, executor);
  const std::vector<double> cuts = cuts_around(pools);
  std::vector<Counts> curve(cuts.size() + 2);
  constexpr std::size_t kCutsPerTask = 128;
  executor.for_items(cuts.size(), kCutsPerTask,
                     [&](std::size_t i) { curve[i + 1] = rates_at(pools, cuts[i]); });
  for (std::size_t i = 1; i < curve.size(); ++i) {
    curve[i] = {std::clamp(curve[i].pos, curve[i - 1].pos, 1.0),
                std::clamp(curve[i].neg, curve[i - 1].neg, 1.0)};
  }
  curve.back() = {1, 1};
  return curve;
}

double read_curve(const std::vector<Counts>& curve, Side along, double rate) {
  if (rate <= 0 || rate >= 1) {
    return rate;
  }
  const Side other = along == kPositive ? kNegative : kPositive;
  const auto beyond = std::partition_point(curve.begin(), curve.end(), [=](Counts at) {
    return along == kNegative ? at.neg <= rate : at.pos < rate;
  });
  const Counts before = beyond[-1];
  const double part = (rate - before.of(along)) / (beyond->of(along) - before.of(along));
  return before.of(other) + part * (beyond->of(other) - before.of(other));
}

double area_under(const std::vector<Counts>& curve) {
  double area = 0;
  for (std::size_t i = 1; i < curve.size(); ++i) {
    area += (curve[i].neg - curve[i - 1].neg) * (curve[i].pos + curve[i - 1].pos) / 2;
  }
  return area;
}

}  // namespace exactroc
