#include "stats/cutoff.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "stats/metrics.h"

namespace exactroc {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

bool has_target(Goal goal) {
  return goal == Goal::kSensitivity || goal == Goal::kSpecificity || goal == Goal::kPrecision ||
         goal == Goal::kSelectionRate;
}

bool is_whole(double value) { return value == std::floor(value) && value < kExactInDouble; }

template <typename Drop>
void drop_if(Points& points, const Drop& drop) {
  points.erase(std::remove_if(points.begin(), points.end(), drop), points.end());
}

}  // namespace

Loss::Loss(const Criterion& criterion, Counts total, bool whole)
    : criterion_(criterion),
      total_(total),
      whole_(whole),
      tolerance_(has_target(criterion.goal) ? 0 : (whole ? 2e-15 : 1e-12)),
      scale_{unit_scale(total.pos), unit_scale(total.neg)} {
  // Rates are cross-multiplied, not divided, so that whole counts stay whole.
  const Counts as_rates{total.neg * scale_.neg, total.pos * scale_.pos};
  if (criterion.goal == Goal::kClosest) {
    worth_ = as_rates;
  } else if (criterion.prevalence) {
    worth_ = {as_rates.pos * *criterion.prevalence, as_rates.neg * (1 - *criterion.prevalence)};
  } else {
    const double common = std::min(scale_.pos, scale_.neg);
    worth_ = {common / scale_.pos, common / scale_.neg};
  }
}

double Loss::distance(double miss, double alarm) const {
  if (criterion_.norm == 1) {
    return miss + alarm;
  }
  if (criterion_.norm == 2) {
    return miss * miss + alarm * alarm;
  }
  const auto [small, large] = std::minmax(miss, alarm);
  return large == 0
             ? 0
             : large * std::pow(1 + std::pow(small / large, criterion_.norm), 1 / criterion_.norm);
}

// As the result reports it, so that a target which is reached also reads as reached.
double Loss::precision(Counts positives) const {
  return exactroc::precision(Confusion::of(positives, total_), {criterion_.prevalence});
}

double Loss::selection_rate(Counts positives) const {
  if (const std::optional<double> prevalence = criterion_.prevalence) {
    return *prevalence * (positives.pos / total_.pos) +
           (1 - *prevalence) * (positives.neg / total_.neg);
  }
  return (positives.pos + positives.neg) / (total_.pos + total_.neg);
}

// Other losses never rise with more true positives or fewer false ones.
double Loss::bound(Counts before, Counts after) const {
  if (criterion_.goal != Goal::kSelectionRate) {
    return (*this)({after.pos, before.neg});
  }
  return selection_rate(before) <= criterion_.target ? 1 - selection_rate(after) : kInfinity;
}

double Loss::operator()(Counts positives) const {
  const double missed = total_.pos - positives.pos;
  const double miss = missed * scale_.pos * worth_.pos;
  const double alarm = positives.neg * scale_.neg * worth_.neg;
  switch (criterion_.goal) {
    case Goal::kClosest:
      return distance(miss, alarm);
    case Goal::kCost:
      return criterion_.cost_fn * miss + criterion_.cost_fp * alarm;
    case Goal::kFScore:  // proportional to 1 / F - 1
      return std::min((criterion_.beta * criterion_.beta * miss + alarm) /
                          (positives.pos * scale_.pos * worth_.pos),
                      std::numeric_limits<double>::max());
    case Goal::kSensitivity:
      return if_reached(positives.pos / total_.pos, positives.neg);
    case Goal::kSpecificity:
      return if_reached((total_.neg - positives.neg) / total_.neg, missed);
    case Goal::kPrecision:
      return if_reached(precision(positives), missed);
    case Goal::kSelectionRate: {
      const double rate = selection_rate(positives);
      return rate <= criterion_.target ? 1 - rate : kInfinity;
    }
  }
  return kInfinity;
}

double Loss::if_reached(double rate, double loss) const {
  if (rate >= criterion_.target) {
    return loss;
  }
  return kInfinity;
}

// The loss in integers, where counts and criterion allow it.
std::optional<UInt128> Loss::exact(Counts positives) const {
  if (!whole_) {
    return std::nullopt;
  }
  const UInt128 missed = UInt128::of(total_.pos - positives.pos);
  const UInt128 alarms = UInt128::of(positives.neg);
  if (criterion_.goal == Goal::kCost && !criterion_.prevalence && is_whole(criterion_.cost_fn) &&
      is_whole(criterion_.cost_fp)) {
    return missed * UInt128::of(criterion_.cost_fn) + alarms * UInt128::of(criterion_.cost_fp);
  }
  const UInt128 miss = missed * UInt128::of(total_.neg);
  const UInt128 alarm = alarms * UInt128::of(total_.pos);
  if (criterion_.goal == Goal::kClosest && criterion_.norm == 1) {
    return miss + alarm;
  }
  if (criterion_.goal == Goal::kClosest && criterion_.norm == 2 &&
      total_.pos * total_.neg < 0x1p63) {
    return miss * miss + alarm * alarm;
  }
  return std::nullopt;
}

Points Loss::best_of(Points candidates) const {
  double least = std::numeric_limits<double>::max();
  for (const Point& point : candidates) {
    least = std::min(least, (*this)(point.positives));
  }
  drop_if(candidates, [&](const Point& point) {
    const double loss = (*this)(point.positives);
    return loss == kInfinity || loss > tie_limit(least);
  });
  if (candidates.size() > 1 && has_target(criterion_.goal)) {  // one of the ties dominates
    const bool last =
        criterion_.goal == Goal::kSensitivity || criterion_.goal == Goal::kSelectionRate;
    return {last ? candidates.back() : candidates.front()};
  }
  if (candidates.size() > 1 && exact(candidates[0].positives)) {
    UInt128 best = *exact(candidates[0].positives);
    for (const Point& point : candidates) {
      best = std::min(best, *exact(point.positives));
    }
    drop_if(candidates, [&](const Point& point) { return best < *exact(point.positives); });
  }
  return candidates;
}

Points best_points(const Tally& tally, const Criterion& criterion, Executor& executor) {
  if (!tally.has_both_classes()) {
    return {};
  }
  const Loss loss(criterion, tally.total, tally.whole);
  double known = std::numeric_limits<double>::max();
  for (const Segment& segment : tally.segments) {
    if (segment.after().pos + segment.after().neg > 0) {  // a replicate may start with empty runs
      known = std::min(known, loss(segment.after()));
    }
  }
  std::vector<Points> parts = tally.map(executor, [&](const Segment& segment) {
    Points candidates;
    double least = known;
    if (loss.bound(segment.before, segment.after()) > loss.tie_limit(least) &&
        segment.after().pos > 0) {
      return candidates;
    }
    segment.walk([&](const Run& run, Counts, Counts through) {
      const double here = loss(through);
      const bool drawn = run.counts.pos + run.counts.neg > 0;  // a replicate has empty runs
      if (here <= loss.tie_limit(least) && here < kInfinity && drawn) {
        if (loss.tie_limit(here) < least) {
          candidates.clear();
        }
        least = std::min(least, here);
        candidates.push_back({run.key, through});
      }
    });
    return candidates;
  });
  if (criterion.goal == Goal::kCost) {
    parts.insert(parts.begin(), {Point()});
  }
  return loss.best_of(join(parts));
}

}  // namespace exactroc
