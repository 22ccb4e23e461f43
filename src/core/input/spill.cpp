#include "input/spill.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <fstream>
#include <limits>
#include <numeric>
#include <stdexcept>
#include <utility>

#include "base/key.h"
#include "base/random.h"
#include "base/scatter.h"

namespace exactroc {
namespace {

class File {
 public:
  explicit File(const std::string& path) {
    stream_.rdbuf()->pubsetbuf(nullptr, 0);
    stream_.open(path, std::ios::in | std::ios::out | std::ios::binary);
  }

  template <typename T>
  void read(std::int64_t at, T* values, std::size_t n) {
    check(stream_.seekg(at).read(static_cast<char*>(static_cast<void*>(values)), bytes<T>(n)));
  }
  void write(std::int64_t at, const double* values, std::size_t n) {
    const auto* data = static_cast<const char*>(static_cast<const void*>(values));
    check(stream_.seekp(at).write(data, bytes<double>(n)));
  }

 private:
  template <typename T>
  static std::streamsize bytes(std::size_t n) {
    return static_cast<std::streamsize>(n * sizeof(T));
  }
  static void check(const std::ios& stream) {
    if (!stream) {
      throw std::runtime_error("a temporary file can't be read or written");
    }
  }

  std::fstream stream_;
};

// Undoes DuckDB's hash of a double, each step of which can be reversed.
double unhashed(std::uint64_t bits) {
  constexpr std::uint64_t kInverse = 0xcfee444d8b59a89b;
  static_assert(kInverse * 0xd6e8feb86659fd93 == 1);
  bits = (bits ^ (bits >> 32)) * kInverse;
  bits = (bits ^ (bits >> 32)) * kInverse;
  return bit_cast<double>(bits ^ (bits >> 32));
}

// The checksum is DuckDB's `SUM(hash(value) >> 33)`.
SpillCheck read_hashed(File& file, std::int64_t at, double* values, std::size_t n) {
  constexpr std::uint64_t kHashOfNull = 0xbf58476d1ce4e5b9;
  file.read(at, values, n);
  SpillCheck check;
  for (std::size_t i = 0; i < n; ++i) {
    const auto hash = bit_cast<std::uint64_t>(values[i]);
    values[i] = unhashed(hash);
    check.checksum += hash >> 33;
    if (hash == kHashOfNull || std::isnan(values[i])) {
      ++check.missing;
    }
  }
  return check;
}

// Searches for the eight rows of one byte of classes, in step and without a branch that random
// scores would mispredict. `tree` holds the cuts and then at least one NaN, a power of two in all.
template <std::size_t... I>
void find_slots(std::index_sequence<I...> /*rows*/, const double* scores, std::size_t classes,
                const std::vector<double>& tree, std::uint32_t* slots, std::int32_t* counts) {
  const double* cuts = tree.data();
  std::array<std::size_t, sizeof...(I)> at{};
  for (std::size_t step = tree.size() / 2; step > 0; step /= 2) {
    const double* last = cuts + step - 1;
    ((at[I] += step * static_cast<std::size_t>(last[at[I]] < scores[I])), ...);
  }
  ((at[I] = 4 * at[I] + 2 * std::size_t{cuts[at[I]] <= scores[I]} + ((classes >> I) & 1U)), ...);
  ((slots[I] = static_cast<std::uint32_t>(at[I])), ...);
  (++counts[at[I]], ...);
}

}  // namespace

std::vector<double> sample_spill(const Spill& spill, double share, Executor& executor) {
  // One read of a single value costs about as much as this many of a long one.
  constexpr std::size_t kValuesPerRead = 1024;
  std::vector<std::vector<double>> samples(spill.blocks.size());
  executor.for_each(samples.size(), [&](std::size_t b, Executor& local) {
    const std::size_t n = spill.blocks[b].rows;
    const std::int64_t first = spill.blocks[b].columns[0];
    const auto draws = static_cast<std::uint32_t>(std::ceil(share * static_cast<double>(n)));
    const bool whole = draws > n / kValuesPerRead;
    Scratch::Frame frame(local.scratch());
    auto* hashes = frame.take<std::uint64_t>(n);
    File file(spill.file);
    file.read(first, hashes, whole ? n : 0);
    Random(b).draw_below(static_cast<std::uint32_t>(n), draws, [&](std::uint32_t i) {
      if (!whole) {
        file.read(first + i * std::int64_t{sizeof(double)}, hashes + i, 1);
      }
      samples[b].push_back(unhashed(hashes[i]));
    });
  });
  std::vector<double> all;
  for (const std::vector<double>& one : samples) {
    all.insert(all.end(), one.begin(), one.end());
  }
  return all;
}

SpillCheck deal_spill(const Spill& spill, const std::vector<double>& cuts, std::int32_t* starts,
                      Executor& executor) {
  std::size_t size = 1;
  while (size <= cuts.size()) {
    size *= 2;
  }
  std::vector<double> tree = cuts;
  tree.resize(size, std::numeric_limits<double>::quiet_NaN());
  const std::size_t slots = slot_count(cuts.size());

  std::vector<SpillCheck> checks(spill.blocks.size());
  executor.for_each(spill.blocks.size(), [&](std::size_t b, Executor& local) {
    const SpillBlock& block = spill.blocks[b];
    const std::size_t n = block.rows;
    Scratch::Frame frame(local.scratch());
    auto* values = frame.take<double>(n);
    auto* dealt = frame.take<double>(n);
    auto* classes = frame.take<std::uint8_t>((n + 7) / 8);
    auto* slot = frame.take<std::uint32_t>(n);
    auto* cursors = frame.take<std::uint32_t>(slots);
    File file(spill.file);
    file.read(block.classes, classes, (n + 7) / 8);
    checks[b] = read_hashed(file, block.columns[0], values, n);
    std::int32_t* start = starts + b * (slots + 1);
    auto* counts = frame.take<std::int32_t>(slots);
    std::fill_n(counts, slots, 0);
    std::size_t i = 0;
    for (; i + 8 <= n; i += 8) {
      find_slots(std::make_index_sequence<8>(), values + i, classes[i / 8], tree, slot + i, counts);
    }
    for (; i < n; ++i) {
      find_slots(std::make_index_sequence<1>(), values + i, std::size_t{classes[i / 8]} >> (i % 8),
                 tree, slot + i, counts);
    }
    start[0] = 0;
    std::partial_sum(counts, counts + slots, start + 1);
    for (std::size_t column = 0; column < block.columns.size(); ++column) {
      if (column > 0) {
        checks[b].missing += read_hashed(file, block.columns[column], values, n).missing;
      }
      std::copy_n(start, slots, cursors);
      scatter(slot, n, cursors, from_array(values), to_array(dealt));
      file.write(block.columns[column], dealt, n);
    }
  });
  return std::accumulate(checks.begin(), checks.end(), SpillCheck(), [](auto all, auto one) {
    return SpillCheck{all.checksum + one.checksum, all.missing + one.missing};
  });
}

void read_spill(const std::string& file, const std::vector<SpillPiece>& pieces,
                const std::vector<double*>& columns, std::int32_t* positive, Executor& executor) {
  std::vector<std::size_t> before(pieces.size() + 1);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    before[i + 1] = before[i] + pieces[i].rows();
  }
  constexpr std::size_t kPieces = 32;
  executor.for_ranges(pieces.size(), kPieces, [&](std::size_t i, std::size_t end, Executor&) {
    File opened(file);
    for (; i < end; ++i) {
      const SpillPiece& piece = pieces[i];
      const std::int64_t skipped = piece.starts[0] * std::int64_t{sizeof(double)};
      for (std::size_t column = 0; column < columns.size(); ++column) {
        opened.read(piece.block->columns[column] + skipped, columns[column] + before[i],
                    piece.rows());
      }
      std::int32_t* flags = positive + before[i];
      for (std::size_t slot = 0; slot < piece.slots; ++slot) {
        flags = std::fill_n(flags, piece.starts[slot + 1] - piece.starts[slot],
                            static_cast<std::int32_t>(slot % 2));
      }
    }
  });
}

}  // namespace exactroc
