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

  ScoreTable() { keys_[kFull] = kNoKey; }

  // The key's entry, from 1, or kFull.
  std::uint32_t find(Key key) {
    const auto bits = static_cast<std::uint64_t>(key);
    const std::size_t home = ((bits ^ (bits >> 32)) * 0x9e3779b97f4a7c15) >> (64 - kBits);
    return keys_[entries_[home]] == key ? entries_[home] : find_from(home, key);
  }
  double& weight(std::uint32_t entry, Side side) { return weights_[entry][side]; }

  [[nodiscard]] std::vector<Run> runs() const {
    std::vector<Run> found;
    for (std::uint32_t entry = 1; entry < size_; ++entry) {
      const Counts counts{weights_[entry][kPositive], weights_[entry][kNegative]};
      if (counts.pos > 0 || counts.neg > 0) {
        found.push_back({keys_[entry], counts});
      }
    }
    return found;
  }

 private:
  static constexpr unsigned kBits = 15;
  static constexpr std::size_t kLongestSearch = 16;
  static constexpr std::size_t kCapacity = 4096;

  std::uint32_t find_from(std::size_t home, Key key) {
    for (std::size_t at = home; at < home + kLongestSearch; ++at) {
      if (entries_[at] == kFull && size_ < kCapacity) {
        keys_[size_] = key;
        weights_[size_] = {};
        entries_[at] = size_++;
      }
      if (keys_[entries_[at]] == key) {
        return entries_[at];
      }
    }
    return kFull;
  }

  std::array<std::uint16_t, (std::size_t{1} << kBits) + kLongestSearch> entries_{};
  std::array<Key, kCapacity> keys_;
  std::array<std::array<double, 4>, kCapacity> weights_;  // by side, padded
  std::uint16_t size_ = 1;
};

struct Part {
  std::vector<Run> runs;
  std::size_t missing = 0;
};

std::optional<Part> count_part(const Rows& rows, std::size_t begin, std::size_t end,
                               const Kernels& kernels) {
  const auto table = std::make_unique<ScoreTable>();
  std::array<Key, kBlock> keys;
  std::array<Side, kBlock> sides;
  std::array<std::uint32_t, kBlock> entries;
  std::size_t missing = 0;
  for (; begin < end; begin += kBlock) {
    const std::size_t n = std::min(kBlock, end - begin);
    missing += read_rows(rows, begin, n, kernels, keys.data(), sides.data());
    for (std::size_t i = 0; i < n; ++i) {
      entries[i] = table->find(keys[i]);
      if (entries[i] == ScoreTable::kFull) {
        return std::nullopt;
      }
    }
    if (rows.weights == nullptr) {
      count_up(n, [&](std::size_t i) { return &table->weight(entries[i], sides[i]); });
    } else {
      for (std::size_t i = 0; i < n; ++i) {
        table->weight(entries[i], sides[i]) += rows.weights[rows.source(begin + i)];
      }
    }
  }
  return Part{table->runs(), missing};
}

}  // namespace

std::optional<Tally> tally_few_scores(const Rows& rows, Executor& executor) {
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
  return tally;
}

}  // namespace exactroc
