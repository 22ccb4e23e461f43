#include "ranking.h"

#include <algorithm>
#include <array>

namespace exactroc {
namespace {

// Binary searches that advance in step, so that their cache misses overlap.
void find_all(const Buffer<Key>& sorted, const Key* keys, std::size_t n, std::uint32_t* found) {
  std::fill_n(found, n, 0);
  for (auto left = static_cast<std::uint32_t>(sorted.size()); left > 1; left -= left / 2) {
    const std::uint32_t half = left / 2;
    const Key* middle = sorted.data() + half;
    for (std::size_t i = 0; i < n; ++i) {
      found[i] += half & -static_cast<std::uint32_t>(middle[found[i]] <= keys[i]);
    }
  }
}

}  // namespace

Ranking rank_rows(const Rows& rows, Executor& executor) {
  Ranking ranking{
      tally_rows(rows, executor), {}, Buffer<std::uint32_t>(rows.size), Buffer<Side>(rows.size)};
  ranking.keys = Buffer<Key>(ranking.tally.size);
  executor.for_each(ranking.tally.segments.size(), [&](std::size_t i, Executor&) {
    const Segment& segment = ranking.tally.segments[i];
    std::transform(segment.runs, segment.runs + segment.size, &ranking.keys[segment.first],
                   [](const Run& run) { return run.key; });
  });
  constexpr std::size_t kAtOnce = 2048;
  executor.for_ranges(rows.size, kAtOnce, [&](std::size_t begin, std::size_t end, Executor& local) {
    std::array<Key, kAtOnce> keys;
    read_rows(rows, begin, end - begin, local.kernels(), keys.data(), &ranking.side[begin]);
    find_all(ranking.keys, keys.data(), end - begin, &ranking.run[begin]);
  });
  return ranking;
}

}  // namespace exactroc
