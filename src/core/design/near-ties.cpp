#include "design/near-ties.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <functional>

#include "base/place.h"
#include "rank/ranking.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;
constexpr double kTolerance = 1e-10;  // as a share of the largest time

// The largest of the times, if all are whole numbers and too small for two to be tied.
std::optional<double> largest_if_whole(const double* times, std::size_t n) {
  double largest = 0;
  for (const double* time = times; time != times + n; ++time) {
    if (*time < 1 / kTolerance && *time >= 0 &&
        *time == static_cast<double>(static_cast<std::int64_t>(*time))) {
      largest = std::max(largest, *time);
    } else if (std::isfinite(*time)) {
      return std::nullopt;
    }
  }
  return largest;
}

// `distinct` descends. A time far beyond the rest, such as a code for "never", must not make all
// the others look alike.
double tolerance_of(const double* distinct, std::size_t size) {
  const double* end = distinct + size;
  const double* finite = std::find_if(distinct, end, [](double x) { return std::isfinite(x); });
  return finite == end ? 0 : kTolerance * std::min(*finite, 1000 * finite[(end - finite) / 2]);
}

// The latest first.
Ranking rank_times(const double* times, std::size_t n, Executor& executor) {
  const std::vector<std::int32_t> one_class(n, 1);
  Rows rows;
  rows.score.words = {times, sizeof(double)};
  rows.truth.words.data = one_class.data();
  rows.size = n;
  return rank_rows(rows, executor);
}

}  // namespace

void order_times(const double* times, std::size_t n, std::int32_t* order, Executor& executor) {
  const Ranking ranking = rank_times(times, n, executor);
  const auto runs = static_cast<std::uint32_t>(ranking.tally.size);
  place_by_kind(
      n, runs + std::size_t{1},
      [runs, side = ranking.side.data(), run = ranking.run.data()](std::size_t i) {
        return side[i] == kDropped ? runs : runs - 1 - run[i];
      },
      [order](std::size_t i, std::uint32_t at) { order[at] = static_cast<std::int32_t>(i + 1); },
      executor);
}

std::optional<Buffer<double>> tie_times(const double* times, std::size_t n,
                                        std::vector<double>& horizons, Executor& executor) {
  if (const std::optional<double> largest = largest_if_whole(times, n)) {
    for (double& horizon : horizons) {
      const double whole = std::round(horizon);
      horizon = std::abs(horizon - whole) <= kTolerance * *largest ? whole : horizon;
    }
    return std::nullopt;
  }
  const Ranking ranking = rank_times(times, n, executor);
  const std::size_t size = ranking.tally.size;
  std::vector<double> distinct(size);
  executor.for_each(ranking.tally.segments.size(), [&](std::size_t i, Executor&) {
    const Segment& segment = ranking.tally.segments[i];
    std::transform(segment.runs, segment.runs + segment.size, &distinct[segment.first],
                   [&](const Run& run) { return Score().threshold(run.key); });
  });
  const double tolerance = tolerance_of(distinct.data(), size);
  // Where in `distinct` each horizon is met, or `size`.
  std::vector<std::size_t> met;
  for (const double horizon : horizons) {
    const double* near = std::lower_bound(distinct.data(), distinct.data() + size,
                                          horizon + tolerance, std::greater<>());
    const auto at = static_cast<std::size_t>(near - distinct.data());
    met.push_back(at < size && *near >= horizon - tolerance ? at : size);
  }
  bool moved = false;
  double previous = distinct[size - 1];
  executor.in_turn(size - 1, [&](std::size_t i) {
    const std::size_t at = size - 2 - i;
    const bool tied = distinct[at] - previous <= tolerance;
    previous = distinct[at];
    distinct[at] = tied ? distinct[at + 1] : previous;
    moved = moved || tied;
  });
  for (std::size_t i = 0; i < met.size(); ++i) {
    horizons[i] = met[i] < size ? distinct[met[i]] : horizons[i];
  }
  if (!moved) {
    return std::nullopt;
  }
  Buffer<double> tied(n);
  executor.for_items(n, kRowsPerTask, [&](std::size_t i) {
    tied[i] = ranking.side[i] == kDropped ? times[i] : distinct[ranking.run[i]];
  });
  return tied;
}

}  // namespace exactroc
