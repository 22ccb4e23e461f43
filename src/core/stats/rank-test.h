// What the Mann-Whitney test needs besides the pairs.
#pragma once

#include "base/executor.h"
#include "rank/tally.h"

namespace exactroc {

// The sum over rows of the square of their lead: the number of rows that one outscores, less the
// number that outscore it. Unlike the usual correction for ties, it loses no digits to a large tie.
inline double rank_spread(const Tally& tally, Executor& executor) {
  const double n = tally.total.pos + tally.total.neg;
  return tally.sum(executor, [=](const Segment& segment) {
    double sum = 0;
    segment.walk([&](const Run& run, Counts above, Counts through) {
      const double lead = (n - (through.pos + through.neg)) - (above.pos + above.neg);
      sum += (run.counts.pos + run.counts.neg) * lead * lead;
    });
    return sum;
  });
}

}  // namespace exactroc
