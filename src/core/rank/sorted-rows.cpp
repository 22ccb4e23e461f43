#include "rank/sorted-rows.h"

#include <algorithm>
#include <array>
#include <numeric>

#include "base/place.h"

namespace exactroc {
namespace {

constexpr std::uint32_t kPieceRuns = 1 << 13;
constexpr std::size_t kReadAhead = 32;
constexpr std::size_t kRowsPerTask = std::size_t{1} << 15;
constexpr std::array<double, 3> kIsPositive{1, 0, 0};  // by Side
constexpr std::array<double, 3> kIsNegative{0, 1, 0};

}  // namespace

SortedRows::SortedRows(const Rows& rows, Executor& executor) : keys_(rows.size), rows_(rows.size) {
  const Ranking ranking = rank_rows(rows, executor);
  starts_ = place_by_kind(
      rows.size, Executor::range_count(ranking.tally.size, kPieceRuns),
      [&](std::size_t i) {
        return ranking.side[i] == kDropped ? kLeftOut : ranking.run[i] / kPieceRuns;
      },
      [&](std::size_t i, std::uint32_t at) {
        keys_[at] = static_cast<Key>(i) * kPieceRuns + ranking.run[i] % kPieceRuns;
      },
      executor);
  const Buffer<Key> key_of(ranking.tally.size);
  executor.for_each(ranking.tally.segments.size(), [&](std::size_t i, Executor&) {
    const Segment& segment = ranking.tally.segments[i];
    std::transform(segment.runs, segment.runs + segment.size, &key_of[segment.first],
                   [](const Run& run) { return run.key; });
  });
  executor.for_each(starts_.size() - 1, [&](std::size_t piece, Executor&) {
    const std::size_t first_run = piece * kPieceRuns;
    std::vector<std::uint32_t> next(std::min<std::size_t>(kPieceRuns, key_of.size() - first_run) +
                                    1);
    next[0] = starts_[piece];
    for (std::size_t at = starts_[piece]; at < starts_[piece + 1]; ++at) {
      ++next[static_cast<std::size_t>(keys_[at]) % kPieceRuns + 1];
    }
    std::partial_sum(next.begin(), next.end(), next.begin());
    for (std::size_t at = starts_[piece]; at < starts_[piece + 1]; ++at) {
      const auto placed = static_cast<std::size_t>(keys_[at]);
      rows_[next[placed % kPieceRuns]++] = static_cast<std::uint32_t>(placed / kPieceRuns);
    }
    for (std::size_t run = 0, at = starts_[piece]; run + 1 < next.size(); ++run) {
      for (; at < next[run]; ++at) {
        keys_[at] = key_of[first_run + run];
      }
    }
  });
}

// No branch depends on a row's class, so that the scattered reads overlap. `run_at` gets the number
// of each sorted row's run within the piece.
Segment SortedRows::count_piece(std::size_t piece, const Rows& rows, const Side* sides, Run* runs,
                                std::uint32_t* run_at) const {
  std::uint32_t size = 0;
  Counts sum;
  for (std::size_t at = starts_[piece], end = starts_[piece + 1]; at < end; ++at) {
    const std::uint32_t row = rows_[at];
    if (const std::uint32_t soon = rows_[std::min(at + kReadAhead, end - 1)];
        rows.weights != nullptr) {
      prefetch(rows.weights + rows.source(soon), 1);
      prefetch(sides + soon, 1);
    }
    const double weight = rows.weight(row);
    sum = sum + Counts{weight * kIsPositive[sides[row]], weight * kIsNegative[sides[row]]};
    run_at[at] = size;
    runs[size] = {keys_[at], sum};
    if (at + 1 == end || keys_[at + 1] != keys_[at]) {
      size += static_cast<std::uint32_t>(sum.pos + sum.neg > 0);
      sum = Counts();
    }
  }
  Segment segment{runs, size, {}, {}, 0};
  segment.add_up();
  return segment;
}

Ranking SortedRows::count(const Rows& rows, bool with_runs, Executor& executor) const {
  Ranking ranking{{}, Buffer<std::uint32_t>(with_runs ? rows.size : 0), Buffer<Side>(rows.size)};
  std::vector<std::size_t> missing(Executor::range_count(rows.size, kRowsPerTask));
  executor.for_ranges(rows.size, kRowsPerTask,
                      [&](std::size_t begin, std::size_t end, Executor& local) {
                        Scratch::Frame frame(local.scratch());
                        missing[begin / kRowsPerTask] =
                            read_rows(rows, begin, end - begin, local.kernels(),
                                      frame.take<Key>(end - begin), &ranking.side[begin]);
                      });
  Tally& tally = ranking.tally;
  tally.missing = std::accumulate(missing.begin(), missing.end(), std::size_t{0});
  tally.segments.resize(starts_.size() - 1);
  tally.storage =
      Buffer<Run>(std::min<std::size_t>(tally.segments.size() * kPieceRuns, starts_.back()));
  const Buffer<std::uint32_t> run_at(starts_.back());
  executor.for_each(tally.segments.size(), [&](std::size_t piece, Executor&) {
    tally.segments[piece] = count_piece(piece, rows, ranking.side.data(),
                                        &tally.storage[piece * kPieceRuns], run_at.data());
  });
  tally.chain();
  executor.for_each(with_runs ? tally.segments.size() : 0, [&](std::size_t piece, Executor&) {
    const auto first = static_cast<std::uint32_t>(tally.segments[piece].first);
    for (std::size_t at = starts_[piece]; at < starts_[piece + 1]; ++at) {
      ranking.run[rows_[at]] = first + run_at[at];
    }
  });
  tally.finish(rows);
  return ranking;
}

}  // namespace exactroc
