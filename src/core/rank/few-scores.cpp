#include "rank/few-scores.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <memory>
#include <vector>

#include "base/scatter.h"

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 17;

// A table that never grows and never searches far, so that no input can make it slow.
class ScoreTable {
 public:
  static constexpr std::uint32_t kFull = 0;
  static constexpr std::size_t kCapacity = 4096;

  ScoreTable() {
    keys_[kFull] = kNoKey;
    weights_[kFull] = {};
    rows_[kFull] = {};
  }

  // The key's entry, from 1, or kFull.
  std::uint32_t find(Key key) {
    const std::size_t home = home_of(key);
    return keys_[entries_[home]] == key ? entries_[home] : find_from(home, key);
  }
  // The same for a key that is there, and any entry for one that is not. Workers can share this.
  [[nodiscard]] std::uint32_t look_up(Key key) const {
    std::size_t at = home_of(key);
    for (const std::size_t last = at + kLongestSearch - 1;
         keys_[entries_[at]] != key && at < last;) {
      ++at;
    }
    return entries_[at];
  }
  double& weight(std::uint32_t entry, Side side) { return weights_[entry][side]; }
  // Rows of weight 1, which are quicker to count as integers.
  std::uint32_t& rows(std::uint32_t entry, Side side) { return rows_[entry][side]; }
  [[nodiscard]] bool overflowed() const { return overflowed_; }

  [[nodiscard]] std::vector<Run> runs() const {
    std::vector<Run> found;
    for (std::uint32_t entry = 1; entry < size_; ++entry) {
      const Counts counts{weights_[entry][kPositive] + rows_[entry][kPositive],
                          weights_[entry][kNegative] + rows_[entry][kNegative]};
      if (counts.pos > 0 || counts.neg > 0) {
        found.push_back({keys_[entry], counts});
      }
    }
    return found;
  }

 private:
  static constexpr unsigned kBits = 15;
  static constexpr std::size_t kLongestSearch = 16;

  static std::size_t home_of(Key key) {
    const auto bits = static_cast<std::uint64_t>(key);
    return ((bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15) >> (64 - kBits);
  }

  [[gnu::noinline]] std::uint32_t find_from(std::size_t home, Key key) {
    for (std::size_t at = home; at < home + kLongestSearch; ++at) {
      if (entries_[at] == kFull && size_ < kCapacity) {
        keys_[size_] = key;
        weights_[size_] = {};
        rows_[size_] = {};
        entries_[at] = size_++;
      }
      if (keys_[entries_[at]] == key) {
        return entries_[at];
      }
    }
    overflowed_ = true;
    return kFull;
  }

  std::array<std::uint16_t, (std::size_t{1} << kBits) + kLongestSearch> entries_{};
  std::array<Key, kCapacity> keys_;
  std::array<std::array<double, 4>, kCapacity> weights_;  // by side, padded
  std::array<std::array<std::uint32_t, 4>, kCapacity> rows_;
  std::uint16_t size_ = 1;
  bool overflowed_ = false;
};

struct Part {
  std::vector<Run> runs;
  std::size_t missing = 0;
};

// Calls `add(entry, i)` for each row, and says whether all found room. The body is spelt out for
// several rows at a time, since the loop's own steps would be a good part of the work.
template <typename Add>
bool add_rows(ScoreTable& table, const Key* keys, std::size_t n, Add add) {
  const auto add_row = [&](std::size_t i) {
    const std::uint32_t entry = table.find(keys[i]);
    add(entry, i);
  };
  std::size_t i = 0;
  for (; i + 4 <= n; i += 4) {
    add_row(i);
    add_row(i + 1);
    add_row(i + 2);
    add_row(i + 3);
  }
  for (; i < n; ++i) {
    add_row(i);
  }
  return !table.overflowed();
}

std::optional<Part> count_part(const Rows& rows, std::size_t begin, std::size_t end,
                               const Kernels& kernels) {
  // So little is done with a row that only short blocks keep the next ones loading meanwhile.
  constexpr std::size_t kShortBlock = 64;
  const auto table = std::make_unique<ScoreTable>();
  std::array<Key, kShortBlock> keys;
  std::array<Side, kShortBlock> sides;
  std::size_t missing = 0;
  for (; begin < end; begin += kShortBlock) {
    const std::size_t n = std::min(kShortBlock, end - begin);
    missing += read_rows(rows, begin, n, kernels, keys.data(), sides.data());
    const bool fits =
        rows.weights == nullptr
            ? add_rows(*table, keys.data(), n,
                       [&](std::uint32_t entry, std::size_t i) { ++table->rows(entry, sides[i]); })
            : add_rows(*table, keys.data(), n, [&](std::uint32_t entry, std::size_t i) {
                table->weight(entry, sides[i]) += rows.weight(begin + i);
              });
    if (!fits) {
      return std::nullopt;
    }
  }
  return Part{table->runs(), missing};
}

void follow_rows(const Rows& rows, const ScoreTable& table, const std::vector<Run>& runs,
                 RowRuns followed, Executor& executor) {
  std::vector<std::uint32_t> run_of(ScoreTable::kCapacity);
  for (std::uint32_t run = 0; run < runs.size(); ++run) {
    run_of[table.look_up(runs[run].key)] = run;
  }
  executor.for_ranges(rows.size, kRowsPerTask,
                      [&](std::size_t at, std::size_t end, Executor& local) {
                        std::array<Key, kBlock> keys;
                        for (; at < end; at += kBlock) {
                          const std::size_t n = std::min(kBlock, end - at);
                          read_rows(rows, at, n, local.kernels(), keys.data(), followed.side + at);
                          std::transform(keys.data(), keys.data() + n, followed.run + at,
                                         [&](Key key) { return run_of[table.look_up(key)]; });
                        }
                      });
}

}  // namespace

std::optional<Tally> tally_few_scores(const Rows& rows, Executor& executor, RowRuns followed) {
  std::vector<std::optional<Part>> parts(Executor::range_count(rows.size, kRowsPerTask));
  std::atomic<bool> too_many{false};
  executor.for_ranges(rows.size, kRowsPerTask,
                      [&](std::size_t begin, std::size_t end, Executor& local) {
                        auto& part = parts[begin / kRowsPerTask];
                        if (!too_many && !(part = count_part(rows, begin, end, local.kernels()))) {
                          too_many = true;
                        }
                      });
  if (too_many) {
    return std::nullopt;
  }

  Tally tally;
  const auto table = std::make_unique<ScoreTable>();
  for (const auto& part : parts) {
    tally.missing += part->missing;
    for (const Run& run : part->runs) {
      const std::uint32_t entry = table->find(run.key);
      if (entry == ScoreTable::kFull) {
        return std::nullopt;
      }
      table->weight(entry, kPositive) += run.counts.pos;
      table->weight(entry, kNegative) += run.counts.neg;
    }
  }
  std::vector<Run> runs = table->runs();
  std::sort(runs.begin(), runs.end(), [](const Run& a, const Run& b) { return a.key < b.key; });
  tally.storage = Buffer<Run>(runs.size());
  std::copy(runs.begin(), runs.end(), tally.storage.data());
  tally.segments = {{tally.storage.data(), runs.size(), {}, {}, 0}};
  tally.segments[0].add_up();
  tally.finish(rows);
  if (followed) {
    follow_rows(rows, *table, runs, followed, executor);
  }
  return tally;
}

}  // namespace exactroc
