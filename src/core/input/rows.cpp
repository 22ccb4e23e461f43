#include "input/rows.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "base/memory.h"

namespace exactroc {
namespace {

using Gathered = std::array<double, kBlock>;

template <typename Word>
void gather(Words words, const std::int32_t* index, std::size_t n, void* out) {
  for (std::size_t i = 0; i < n; ++i) {
    const Word word = words.load<Word>(static_cast<std::size_t>(index[i]));
    std::memcpy(static_cast<char*>(out) + i * sizeof word, &word, sizeof word);
  }
}

// The block's values, side by side: in place where they already are, else copied to `spare`.
const void* block_of(Words words, const Rows& rows, std::size_t begin, std::size_t n,
                     Gathered& spare) {
  if (rows.index == nullptr) {
    return words.address(begin);
  }
  if (words.width == sizeof(std::uint32_t)) {
    gather<std::uint32_t>(words, rows.index + begin, n, spare.data());
  } else {
    gather<std::uint64_t>(words, rows.index + begin, n, spare.data());
  }
  return spare.data();
}

// Returns whether any score is missing.
bool read_keys(const Score& score, const void* values, std::size_t n, const Kernels& kernels,
               Key* keys) {
  if (score.type == ScoreType::kDouble) {
    return kernels.double_keys(static_cast<const double*>(values), n, score.flip(), keys);
  }
  const Words block{values, score.words.width};
  if (score.type == ScoreType::kInt64) {
    for (std::size_t i = 0; i < n; ++i) {
      keys[i] = int64_key(block.load<std::int64_t>(i), score.flip());
    }
  } else {
    for (std::size_t i = 0; i < n; ++i) {
      const auto value = block.load<std::int32_t>(i);
      const bool missing = value == std::numeric_limits<std::int32_t>::min();
      keys[i] = missing ? kNoKey : double_key(value, score.flip());
    }
  }
  return kernels.range(keys, n).high == kNoKey;
}

void prefetch_block(const Rows& rows, std::size_t begin, std::size_t n) {
  if (begin + n > rows.size) {
    return;
  }
  for (const Words words : {rows.score.words, rows.truth.words, {rows.weights, sizeof(double)}}) {
    if (words.data != nullptr && rows.index == nullptr) {
      prefetch(words.address(begin), n * words.width);
    } else if (words.data != nullptr) {
      std::for_each_n(rows.index + begin, n, [=](std::int32_t row) {
        prefetch(words.address(static_cast<std::size_t>(row)), 1);
      });
    }
  }
}

// `drop` is 0 or 1.
Side dropped_if(unsigned drop, Side side) {
  return static_cast<Side>(std::max<unsigned>(side, drop * kDropped));
}

std::size_t read_block(const Rows& rows, std::size_t begin, std::size_t n, const Kernels& kernels,
                       Key* keys, Side* sides) {
  Gathered spare;
  const bool no_score =
      read_keys(rows.score, block_of(rows.score.words, rows, begin, n, spare), n, kernels, keys);
  const bool no_label =
      read_sides(rows.truth, block_of(rows.truth.words, rows, begin, n, spare), n, kernels, sides);

  prefetch_block(rows, begin + 2 * kBlock, n);

  std::size_t missing = 0;
  // Without branches: under censoring, which rows lack a class or a weight is a coin toss.
  const Rows own = rows;
  if (no_score || no_label) {
    for (std::size_t i = 0; i < n; ++i) {
      const unsigned lacks = unsigned{keys[i] == kNoKey} | unsigned{sides[i] == kDropped};
      keys[i] &= Key{lacks} - 1;
      sides[i] = dropped_if(lacks, sides[i]);
      missing += lacks & unsigned{own.weight(begin + i) > 0};
    }
  }
  if (own.weights != nullptr) {
    for (std::size_t i = 0; i < n; ++i) {
      sides[i] = dropped_if(1 - unsigned{own.weights[own.source(begin + i)] > 0}, sides[i]);
    }
  }
  return missing;
}

}  // namespace

Key Score::last_key(double threshold) const {
  if (type != ScoreType::kInt64) {
    return double_key(threshold, flip());
  }
  constexpr double kBeyond = 0x1p63;
  const double last = std::floor(higher ? -threshold : threshold);
  if (last >= kBeyond) {
    return kNoKey - 1;
  }
  return last > -kBeyond ? int64_key(static_cast<std::int64_t>(last), 0) : kNoKey;
}

bool read_sides(const Truth& truth, const void* words, std::size_t n, const Kernels& kernels,
                Side* sides) {
  if (truth.words.width == sizeof(std::uint64_t)) {
    return kernels.sides64(words, n, truth.positive, truth.negative, sides);
  }
  return kernels.sides32(words, n, static_cast<std::uint32_t>(truth.positive),
                         static_cast<std::uint32_t>(truth.negative), sides);
}

std::size_t read_rows(const Rows& rows, std::size_t begin, std::size_t n, const Kernels& kernels,
                      Key* keys, Side* sides) {
  std::size_t missing = 0;
  for (std::size_t at = 0; at < n; at += kBlock) {
    missing +=
        read_block(rows, begin + at, std::min(kBlock, n - at), kernels, keys + at, sides + at);
  }
  return missing;
}

}  // namespace exactroc
