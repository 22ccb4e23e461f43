#include "stats/areas.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace exactroc {
namespace {

// A run's precision at its end, and its mean precision as its rows are admitted in proportion
// (Davis and Goadrich 2006), integrated in closed form.
PrArea precision_of(Counts above, Counts run) {
  const double earlier = above.pos + above.neg;
  const double added = run.pos + run.neg;
  const double own = run.pos / added;
  if (earlier == 0) {
    return {own, own};
  }
  return {(above.pos + run.pos) / (earlier + added),
          own + (above.pos / earlier - own) * log_ratio(added / earlier)};
}

PrArea pr_area_of(const Segment& segment, Counts total, double worth) {
  // Runs with a positive are set aside first, without a branch, which would be a coin toss.
  constexpr std::size_t kBatch = 256;
  std::array<std::array<Counts, 2>, kBatch> batch;
  std::size_t waiting = 0;
  PrArea area;
  const auto settle = [&] {
    for (std::size_t i = 0; i < waiting; ++i) {
      const auto& [above, run] = batch[i];
      const PrArea precision =
          precision_of({above.pos, above.neg * worth}, {run.pos, run.neg * worth});
      area = area + PrArea{run.pos * precision.average_precision, run.pos * precision.interpolated};
    }
    waiting = 0;
  };
  segment.walk([&](const Run& run, Counts above, Counts) {
    batch[waiting] = {above, run.counts};
    waiting += static_cast<std::size_t>(run.counts.pos > 0);
    if (waiting == kBatch) {
      settle();
    }
  });
  settle();
  return {area.average_precision / total.pos, area.interpolated / total.pos};
}

}  // namespace

PrArea pr_area(const Tally& tally, std::optional<double> prevalence, Executor& executor) {
  const Counts total = tally.total;
  const double worth = negative_worth(total, prevalence);
  return tally.sum(executor, [=](const Segment& part) { return pr_area_of(part, total, worth); });
}

double partial_area(const Tally& tally, RateRange range, Executor& executor) {
  const Side along = range.side;
  const Side up = along == kPositive ? kNegative : kPositive;
  const Counts total = tally.total;
  const double low = range.low * total.of(along);
  const double high = range.high * total.of(along);
  const double up_scale = unit_scale(total.of(up));
  return tally.sum(executor, [=](const Segment& segment) {
    double width = 0;
    double area = 0;
    if (segment.after().of(along) > low && segment.before.of(along) < high) {
      segment.walk([&](const Run& run, Counts above, Counts through) {
        double part = run.counts.of(along);
        double middle = 0.5;  // of the part that counts, as a share of the run
        if (above.of(along) < low || through.of(along) > high) {
          const double from = std::max(above.of(along), low);
          const double to = std::min(through.of(along), high);
          if (to <= from) {
            return;
          }
          middle = (from - above.of(along) + (to - from) / 2) / part;
          part = to - from;
        }
        width += part;
        area += part * ((above.of(up) + middle * run.counts.of(up)) * up_scale);
      });
    }
    area /= total.of(up) * up_scale;
    return (along == kNegative ? area : std::max(width - area, 0.0)) / total.of(along);
  });
}

double ks_distance(const Tally& tally, Executor& executor) {
  const Counts total = tally.total;
  double largest = 0;
  for (const double distance : tally.map(executor, [=](const Segment& segment) {
         double found = 0;
         segment.walk([&](const Run&, Counts, Counts through) {
           found = std::max(found, std::abs(through.pos / total.pos - through.neg / total.neg));
         });
         return found;
       })) {
    largest = std::max(largest, distance);
  }
  return largest;
}

}  // namespace exactroc
