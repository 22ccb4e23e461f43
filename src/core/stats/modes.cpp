#include "stats/modes.h"

#include <algorithm>
#include <array>
#include <cstddef>

#include "stats/placements.h"

namespace exactroc {
namespace {

// Shares of a class, and the same times their placement and its square.
struct Powers {
  double share = 0;
  double first = 0;
  double second = 0;

  friend Powers operator+(Powers a, Powers b) {
    return {a.share + b.share, a.first + b.first, a.second + b.second};
  }
};

struct Mode {
  Powers earlier;  // the runs that are more positive than the median one
  Powers median;
  Powers later;
  double other = 0;  // the share of the other class in the median run
  double most_won = 0;
  double most_lost = 0;

  friend Mode operator+(const Mode& a, const Mode& b) {
    return {a.earlier + b.earlier,
            a.median + b.median,
            a.later + b.later,
            a.other + b.other,
            std::max(a.most_won, b.most_won),
            std::max(a.most_lost, b.most_lost)};
  }
};

constexpr std::size_t kModeWidth = 12;

Mode mode_of(const Tally& tally, Side side, Executor& executor) {
  const Counts total = tally.total;
  const Side other = side == kPositive ? kNegative : kPositive;
  const double half = total.of(side) / 2;
  return tally.sum(executor, [=](const Segment& segment) {
    Mode mode;
    segment.walk([&](const Run& run, Counts above, Counts through) {
      const double place = placement(run.counts, above, total).of(side);
      const double share = run.counts.of(side) / total.of(side);
      const Powers powers{share, share * place, share * place * place};
      if (through.of(side) <= half) {
        mode.earlier = mode.earlier + powers;
      } else if (above.of(side) >= half) {
        mode.later = mode.later + powers;
      } else {
        mode.median = powers;
        mode.other = run.counts.of(other) / total.of(other);
      }
      mode.most_won = std::max(mode.most_won, place);
      mode.most_lost = std::max(mode.most_lost, 1 - place);
    });
    return mode;
  });
}

double* write_mode(const Mode& mode, double* out) {
  for (const Powers& powers : {mode.earlier, mode.median, mode.later}) {
    out = std::copy_n(std::array{powers.share, powers.first, powers.second}.begin(), 3, out);
  }
  return std::copy_n(std::array{mode.other, mode.most_won, mode.most_lost}.begin(), 3, out);
}

}  // namespace

Statistic modes_statistic() {
  return {2 * kModeWidth, Detail::kThresholds,
          [](const Replicate& sample, const Score&, Executor& executor, double* out) {
            for (const Side side : {kPositive, kNegative}) {
              out = write_mode(mode_of(sample.drawn, side, executor), out);
            }
          }};
}

}  // namespace exactroc
