#include "stats/area-derivatives.h"

#include <cstddef>

#include "stats/placements.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;

// A row's derivative is its run's value for its class, less the `origin`, over the `scale`.
void write_rows(const Ranking& ranking, const Buffer<Counts>& by_run, Counts origin, Counts scale,
                double* out, Executor& executor) {
  executor.for_items(ranking.side.size(), kRowsPerTask, [&](std::size_t i) {
    const Side side = ranking.side[i];
    out[i] =
        side == kDropped ? 0 : (by_run[ranking.run[i]].of(side) - origin.of(side)) / scale.of(side);
  });
}

}  // namespace

void auc_derivatives(const Ranking& ranking, double* out, Executor& executor) {
  const Tally& tally = ranking.tally;
  const double auc = concordance(tally, executor).auc;
  write_rows(ranking, placements_by_run(tally, executor), {auc, auc}, tally.total, out, executor);
}

// A row moves the precision of every positive at or below its score, and a positive adds its own.
void average_precision_derivatives(const Ranking& ranking, double* out, Executor& executor) {
  const Tally& tally = ranking.tally;
  const Buffer<Counts> by_run(tally.size);
  Counts moved;  // the precisions of the runs so far, by a positive and a negative above them
  double area = 0;
  executor.in_turn(tally.segments.size(), [&](std::size_t i) {
    Counts* at = &by_run[tally.segments[i].first];
    tally.segments[i].walk([&](const Run& run, Counts, Counts through) {
      const double called = through.pos + through.neg;
      const double precision = through.pos / called;
      *at++ = {precision - moved.pos, -moved.neg};
      moved = moved + Counts{run.counts.pos / called * (1 - precision),
                             -run.counts.pos / called * precision};
      area += run.counts.pos / tally.total.pos * precision;
    });
  });
  write_rows(ranking, by_run, {area - moved.pos, -moved.neg}, {tally.total.pos, tally.total.pos},
             out, executor);
}

}  // namespace exactroc
