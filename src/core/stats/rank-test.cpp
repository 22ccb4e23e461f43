#include "stats/rank-test.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "stats/shuffle-tail.h"

namespace exactroc {
namespace {

// The sum of the squared leads of a flank's rows over one another.
double inner_squares(Flank flank) {
  return std::max(flank.rows * flank.rows * flank.rows - flank.cubes, 0.0) / 3;
}

// Draws the smaller class, whose lead is minus the other's. `sign` turns the lower tail up.
Draw draw_of(const Batch& batch, double sign) {
  const auto [first, last] = batch.ties;
  const double n = batch.rows.pos + batch.rows.neg;
  const double turn = batch.rows.pos > batch.rows.neg ? -sign : sign;
  return {{{{first.rows, turn * (n - first.rows), inner_squares(first)},
            {n - first.rows - last.rows, turn * (last.rows - first.rows), 0},
            {last.rows, turn * (last.rows - n), inner_squares(last)}}},
          n,
          std::min(batch.rows.pos, batch.rows.neg)};
}

// Whether the upper tail at `refined` is a fifth more than that at `plain`, by Sampford's close
// bound on the normal hazard.
bool is_far_likelier(double refined, double plain) {
  const double middle = (refined + plain) / 2;
  return (plain - refined) * (3 * middle + std::sqrt(middle * middle + 8)) / 4 > std::log(1.2);
}

}  // namespace

Ties ties_of(const Tally& tally, Executor& executor) {
  const double n = tally.total.pos + tally.total.neg;
  return tally.sum(executor, [=](const Segment& segment) {
    Ties ties;
    segment.walk([&](const Run& run, Counts above, Counts through) {
      const double size = run.counts.pos + run.counts.neg;
      const Flank flank{size, size * size * size};
      if (2 * (through.pos + through.neg) <= n) {
        ties.first = ties.first + flank;
      } else if (2 * (above.pos + above.neg) >= n) {
        ties.last = ties.last + flank;
      }
    });
    return ties;
  });
}

double RankTest::deviate(double lead, const Batch* batches, std::size_t count,
                         Scratch& scratch) const {
  // Lighter ties, such as one that holds a third of the rows, do the normal tail no harm.
  constexpr double kLightTies = 0.96;
  const bool two_sided = alternative == Alternative::kTwoSided;
  const double sign = two_sided ? std::copysign(1.0, lead) : static_cast<double>(alternative);
  Scratch::Frame frame(scratch);
  auto* draws = frame.take<Draw>(count);
  std::size_t varying = 0;
  bool paired = false;
  double variance = 0;
  double untied = 0;
  for (const Batch* batch = batches; batch != batches + count; ++batch) {
    const Draw draw = draw_of(*batch, sign);
    paired = paired || draw.drawn > 0;
    if (const double own = draw.variance(); draw.drawn > 0 && own > 0) {
      draws[varying++] = draw;
      variance += own;
      untied += batch->rows.pos * batch->rows.neg * (draw.rows + 1) / 3;
    }
  }
  if (varying == 0) {  // every shuffle of a constant score gives the same lead
    return paired ? -std::numeric_limits<double>::infinity()
                  : std::numeric_limits<double>::quiet_NaN();
  }
  // Without ties the lead moves in steps of 2, so the correction for continuity is 1.
  const double plain = (sign * lead - 1) / std::sqrt(variance);
  if (normal || plain <= 0 || variance >= kLightTies * untied) {
    return plain;
  }
  const double refined = shuffle_deviate(sign * lead, draws, varying, scratch);
  return is_far_likelier(refined, plain) ? refined : plain;
}

}  // namespace exactroc
