#include "stats/area-derivatives.h"

#include <algorithm>
#include <cstddef>
#include <utility>
#include <vector>

#include "stats/ranges.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;

// Up to a constant for each class, the derivative by a share of that class at a run is the run's
// `own` slope plus what all the runs above it have `carried`.
struct Slope {
  Counts own;
  Counts carried;
};

// These are placements, on a curve that stands still outside the range.
Slope partial_slope(Counts run, Counts above, Counts total, RateRange range) {
  const double start = above.of(range.side);
  const double length = run.of(range.side);
  const auto share_before = [&](double rate) {
    const double gap = rate * total.of(range.side) - start;
    return gap <= 0 ? 0 : gap >= length ? 1 : gap / length;
  };
  const double from = share_before(range.low);
  const double to = share_before(range.high);
  const Counts carried{(from - to) * run.neg / total.neg, (to - from) * run.pos / total.pos};
  const double past = 1 - (from + to) / 2;
  return {{past * carried.pos, past * carried.neg}, carried};
}

// Differentiates a run's term of pr_area(): its positives times precision_of() in areas.cpp.
Slope precision_slope(Counts run, Counts above, bool interpolated) {
  const double earlier = above.pos + above.neg;
  const double added = run.pos + run.neg;
  if (!interpolated || earlier == 0) {
    const double precision = (above.pos + run.pos) / (earlier + added);
    const double part = run.pos / (earlier + added);
    return {{precision, 0}, {part * (precision - 1), part * precision}};
  }
  const double own = run.pos / added;
  const double before = above.pos / earlier;
  const double kept = log_ratio(added / earlier);
  const double drift = (before - own) * (earlier / (earlier + added) - kept);
  const double part = run.pos / earlier;
  const Counts carried{part * (drift - (1 - before) * kept), part * (drift + before * kept)};
  const Counts by_run{own + (before - own) * kept + own * (drift + (1 - own) * (1 - kept)),
                      own * (drift - own * (1 - kept))};
  return {by_run + carried, carried};
}

struct Slopes {
  Buffer<Counts> by_run;
  Counts carried;  // by all the runs
  Deviations deviations;
};

Slopes slopes_of(const Tally& tally, const Area& area, Executor& executor) {
  const Counts total = tally.total;
  const double worth = negative_worth(total, area.prevalence);
  const double odds_against = worth * total.neg / total.pos;
  const auto slope_at = [=](Counts run, Counts above) -> Slope {
    if (area.range) {
      return partial_slope(run, above, total, *area.range);
    }
    const auto [own, carried] = precision_slope({run.pos, run.neg * worth},
                                                {above.pos, above.neg * worth}, area.interpolated);
    return {{own.pos, own.neg * odds_against}, {carried.pos, carried.neg * odds_against}};
  };
  Slopes slopes{Buffer<Counts>(tally.size), {}, {}};
  std::vector<Counts> starts = tally.map(executor, [&](const Segment& segment) {
    Counts* out = &slopes.by_run[segment.first];
    Counts carried;
    segment.walk([&](const Run& run, Counts above, Counts) {
      const Slope slope = slope_at(run.counts, above);
      *out++ = slope.own + carried;
      carried = carried + slope.carried;
    });
    return carried;
  });
  for (Counts& start : starts) {
    start = std::exchange(slopes.carried, slopes.carried + start);
  }
  executor.for_each(starts.size(), [&](std::size_t i, Executor&) {
    Counts* first = &slopes.by_run[tally.segments[i].first];
    std::transform(first, first + tally.segments[i].size, first,
                   [start = starts[i]](Counts slope) { return slope + start; });
  });
  slopes.deviations = run_deviations(tally, slopes.by_run, executor);
  return slopes;
}

}  // namespace

double Area::of(const Tally& tally, Executor& executor) const {
  if (range) {
    return partial_area(tally, *range, executor);
  }
  const PrArea both = pr_area(tally, prevalence, executor);
  return interpolated ? both.interpolated : both.average_precision;
}

// The constants follow since doubling all weights changes nothing, and neither does a negative
// below every run.
void area_derivatives(const Ranking& ranking, const Area& area, double* out, Executor& executor) {
  const Slopes slopes = slopes_of(ranking.tally, area, executor);
  const Counts centre{slopes.deviations[kPositive].centre, slopes.deviations[kNegative].centre};
  const double by_negatives = area.by_class() ? 0 : centre.neg - slopes.carried.neg;
  const Counts origin = centre + Counts{by_negatives, -by_negatives};
  executor.for_items(ranking.side.size(), kRowsPerTask, [&](std::size_t i) {
    const Side side = ranking.side[i];
    out[i] = side == kDropped ? 0
                              : (slopes.by_run[ranking.run[i]].of(side) - origin.of(side)) /
                                    ranking.tally.total.of(side);
  });
}

Statistic area_deviations_statistic(const Area& area) {
  return {8, Detail::kThresholds,
          [=](const Replicate& sample, const Score&, Executor& executor, double* out) {
            const Slopes slopes = slopes_of(sample.drawn, area, executor);
            write_deviations(slopes.deviations, out);
            out[6] = slopes.carried.pos;
            out[7] = slopes.carried.neg;
          }};
}

}  // namespace exactroc
