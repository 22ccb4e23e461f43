#include "rank/ranking.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "rank/partition.h"

namespace exactroc {
namespace {

// Finds keys among a tally's. Above the keys stand levels that each repeat every eighth key of the
// one below, so that a search touches one cache line a level, and only the last few are far away.
class KeyIndex {
 public:
  KeyIndex(const Tally& tally, Executor& executor) {
    Key* keys = add_level(tally.size);
    executor.for_each(tally.segments.size(), [&](std::size_t i, Executor&) {
      const Segment& segment = tally.segments[i];
      std::transform(segment.runs, segment.runs + segment.size, keys + segment.first,
                     [](const Run& run) { return run.key; });
    });
    while (levels_.back().size() > kLine) {
      const std::size_t lines = levels_.back().size() / kLine;
      const Key* below = std::exchange(keys, add_level(lines));
      executor.for_items(lines, kFitsInCache, [=](std::size_t i) { keys[i] = below[i * kLine]; });
    }
  }

  // The searches advance in step, so that their cache misses overlap.
  void find(const Key* keys, std::size_t n, std::uint32_t* found) const {
    std::fill_n(found, n, 0);
    for (auto level = levels_.rbegin(); level != levels_.rend(); ++level) {
      const Key* sorted = level->data();
      for (std::size_t i = 0; i < n; ++i) {
        found[i] *= kLine;
        prefetch(sorted + found[i], sizeof(Key));
      }
      for (std::size_t i = 0; i < n; ++i) {
        const auto step = [&](std::uint32_t at, std::uint32_t half) {
          return at + half * static_cast<std::uint32_t>(sorted[at + half] <= keys[i]);
        };
        found[i] = step(step(step(found[i], 4), 2), 1);
      }
    }
  }

 private:
  static constexpr std::uint32_t kLine = 8;

  // Padded to whole lines with a key above all others.
  Key* add_level(std::size_t size) {
    const std::size_t lines = std::max<std::size_t>(Executor::range_count(size, kLine), 1);
    Key* keys = levels_.emplace_back(lines * kLine).data();
    std::fill(keys + size, keys + lines * kLine, kNoKey);
    return keys;
  }

  std::vector<Buffer<Key>> levels_;
};

}  // namespace

Ranking rank_rows(const Rows& rows, Executor& executor) {
  Ranking ranking{tally_rows(rows, executor), Buffer<std::uint32_t>(rows.size),
                  Buffer<Side>(rows.size)};
  const KeyIndex index(ranking.tally, executor);
  executor.for_ranges(rows.size, 64 * kBlock,
                      [&](std::size_t at, std::size_t end, Executor& local) {
                        std::array<Key, kBlock> keys;
                        for (; at < end; at += kBlock) {
                          const std::size_t n = std::min(kBlock, end - at);
                          read_rows(rows, at, n, local.kernels(), keys.data(), &ranking.side[at]);
                          index.find(keys.data(), n, &ranking.run[at]);
                        }
                      });
  return ranking;
}

}  // namespace exactroc
