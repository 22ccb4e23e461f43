#include "design/near-ties.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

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

// `rank` is tally_rows() or rank_rows(), which put the latest time first.
template <typename Rank>
auto rank_times(const double* times, std::size_t n, Executor& executor, const Rank& rank) {
  const Buffer<std::int32_t> one_class(n);
  executor.for_ranges(n, kHugePage, [&](std::size_t begin, std::size_t end, Executor&) {
    std::fill(one_class.data() + begin, one_class.data() + end, 1);
  });
  Rows rows;
  rows.score.words = {times, sizeof(double)};
  rows.truth.words.data = one_class.data();
  rows.size = n;
  return rank(rows);
}

double time_of(const Run& run) { return Score().threshold(run.key); }

// The latest time that is at most `limit`, if there is one.
std::optional<double> latest_up_to(const Tally& tally, double limit) {
  const auto is_later = [=](const Run& run) { return time_of(run) > limit; };
  const auto segment =
      std::partition_point(tally.segments.begin(), tally.segments.end(),
                           [&](const Segment& one) { return is_later(one.runs[one.size - 1]); });
  if (segment == tally.segments.end()) {
    return std::nullopt;
  }
  return time_of(*std::partition_point(segment->runs, segment->runs + segment->size, is_later));
}

// A time far beyond the rest, such as a code for "never", must not make all the others look alike.
double tolerance_of(const Tally& tally) {
  const auto distinct = [&](std::size_t i) {
    const auto segment = std::find_if(tally.segments.begin(), tally.segments.end(),
                                      [=](const Segment& one) { return i < one.first + one.size; });
    return time_of(segment->runs[i - segment->first]);
  };
  const std::size_t finite = std::isfinite(distinct(0)) ? 0 : 1;
  return kTolerance *
         std::min(distinct(finite), 1000 * distinct(finite + (tally.size - finite) / 2));
}

// Each time that nearly equals the one before it, with that one. The latest come first.
std::vector<std::vector<MovedTime>> close_neighbours(const Tally& tally, double tolerance,
                                                     Executor& executor) {
  return tally.map(executor, [&](const Segment& segment) {
    std::vector<MovedTime> close;
    const bool first = segment.first == 0;
    const Segment& above = first ? segment : (&segment)[-1];
    double later = time_of(above.runs[first ? 0 : above.size - 1]);
    for (std::size_t i = first ? 1 : 0; i < segment.size; ++i) {
      const double time = time_of(segment.runs[i]);
      if (later - time <= tolerance) {
        close.push_back({later, time});
      }
      later = time;
    }
    return close;
  });
}

}  // namespace

void order_times(const double* times, std::size_t n, std::int32_t* order, Executor& executor) {
  const Ranking ranking =
      rank_times(times, n, executor, [&](const Rows& rows) { return rank_rows(rows, executor); });
  const auto runs = static_cast<std::uint32_t>(ranking.tally.size);
  place_by_kind(
      n, runs + std::size_t{1},
      [runs, side = ranking.side.data(), run = ranking.run.data()](std::size_t i) {
        return side[i] == kDropped ? runs : runs - 1 - run[i];
      },
      [order](std::size_t i, std::uint32_t at) { order[at] = static_cast<std::int32_t>(i + 1); },
      executor);
}

std::vector<MovedTime> find_near_ties(const double* times, std::size_t n,
                                      std::vector<double>& horizons, Executor& executor) {
  if (const std::optional<double> largest = largest_if_whole(times, n)) {
    for (double& horizon : horizons) {
      const double whole = std::round(horizon);
      horizon = std::abs(horizon - whole) <= kTolerance * *largest ? whole : horizon;
    }
    return {};
  }
  const Tally tally =
      rank_times(times, n, executor, [&](const Rows& rows) { return tally_rows(rows, executor); });
  const double tolerance = tolerance_of(tally);
  const std::vector<std::vector<MovedTime>> close = close_neighbours(tally, tolerance, executor);
  std::vector<MovedTime> moves;
  for (auto part = close.rbegin(); part != close.rend(); ++part) {
    for (auto pair = part->rbegin(); pair != part->rend(); ++pair) {
      const bool chained = !moves.empty() && moves.back().from == pair->to;
      moves.push_back({pair->from, chained ? moves.back().to : pair->to});
    }
  }
  for (double& horizon : horizons) {
    const std::optional<double> near = latest_up_to(tally, horizon + tolerance);
    if (near && *near >= horizon - tolerance) {
      const auto move = std::partition_point(moves.begin(), moves.end(),
                                             [&](MovedTime one) { return one.from < *near; });
      horizon = move != moves.end() && move->from == *near ? move->to : *near;
    }
  }
  return moves;
}

void move_times(const double* times, std::size_t n, const std::vector<MovedTime>& moves,
                double* out, Executor& executor) {
  // An open table of positions in `moves`, from 1, and so sparse that most times find no entry.
  unsigned bits = 6;
  while ((std::size_t{1} << bits) < 8 * moves.size()) {
    ++bits;
  }
  std::vector<std::uint32_t> table(std::size_t{1} << bits);
  const auto slot_of = [bits](double time) {
    constexpr std::uint64_t kGolden = 0x9e3779b97f4a7c15;
    return static_cast<std::size_t>(bit_cast<std::uint64_t>(time + 0.0) * kGolden >> (64 - bits));
  };
  const auto entry_of = [=, entries = table.data(), all = moves.data()](double time) {
    std::size_t at = slot_of(time);
    while (entries[at] != 0 && all[entries[at] - 1].from != time) {
      at = (at + 1) & ((std::size_t{1} << bits) - 1);
    }
    return entries + at;
  };
  executor.in_turn(moves.size(), [&](std::size_t i) {
    *entry_of(moves[i].from) = static_cast<std::uint32_t>(i + 1);
  });
  executor.for_items(n, kRowsPerTask,
                     [=, entries = table.data(), all = moves.data()](std::size_t i) {
                       constexpr std::size_t kAhead = 24;
                       prefetch(entries + slot_of(times[std::min(i + kAhead, n - 1)]), 1);
                       const std::uint32_t entry = *entry_of(times[i]);
                       out[i] = entry == 0 ? times[i] : all[entry - 1].to;
                     });
}

}  // namespace exactroc
