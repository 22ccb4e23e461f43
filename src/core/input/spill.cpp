#include "input/spill.h"

#include <algorithm>
#include <cmath>
#include <fstream>
#include <functional>
#include <limits>
#include <numeric>
#include <stdexcept>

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

// What DuckDB gives for `hash(score) >> 33`. Were that to change, it would only cost a pass over
// the table: see check_unchanged() in R/backend-table-census.R.
std::uint64_t checksum_term(double score) {
  constexpr std::uint64_t kMultiplier = 0xd6e8feb86659fd93;
  auto bits = bit_cast<std::uint64_t>(score + 0.0);  // -0 hashes as 0
  bits = (bits ^ (bits >> 32)) * kMultiplier;
  bits = (bits ^ (bits >> 32)) * kMultiplier;
  return bits >> 33;
}

// `tree` holds the cuts and then at least one infinity, a power of two in all. Each step is
// taken for many scores at once, without a branch that random scores would mispredict.
void find_slots(const double* scores, const std::uint8_t* classes, std::size_t n,
                const std::vector<double>& tree, std::size_t cuts, std::uint32_t* slots) {
  constexpr std::size_t kTogether = 256;
  const double* cut = tree.data();
  for (std::size_t begin = 0; begin < n; begin += kTogether) {
    const std::size_t end = std::min(n, begin + kTogether);
    std::fill(slots + begin, slots + end, 0);
    for (auto step = static_cast<std::uint32_t>(tree.size() / 2); step > 0; step /= 2) {
      for (std::size_t i = begin; i < end; ++i) {
        slots[i] += step * static_cast<std::uint32_t>(cut[slots[i] + step - 1] < scores[i]);
      }
    }
    for (std::size_t i = begin; i < end; ++i) {
      const std::uint32_t below = slots[i];
      const auto equal = static_cast<std::uint32_t>(cut[below] == scores[i]) &
                         static_cast<std::uint32_t>(below < cuts);
      slots[i] = 4 * below + 2 * equal + ((std::uint32_t{classes[i / 8]} >> (i % 8)) & 1U);
    }
  }
}

}  // namespace

SpillSurvey survey_spill(const Spill& spill, double share, Executor& executor) {
  std::vector<SpillSurvey> surveys(spill.blocks.size());
  executor.for_each(surveys.size(), [&](std::size_t b, Executor& local) {
    const std::size_t n = spill.blocks[b].rows;
    Scratch::Frame frame(local.scratch());
    auto* scores = frame.take<double>(n);
    File(spill.file).read(spill.blocks[b].columns[0], scores, n);
    surveys[b].checksum =
        std::transform_reduce(scores, scores + n, std::uint64_t{0}, std::plus<>(), checksum_term);
    const auto draws = static_cast<std::uint32_t>(std::ceil(share * static_cast<double>(n)));
    Random(b).draw_below(static_cast<std::uint32_t>(n), draws,
                         [&](std::uint32_t i) { surveys[b].sample.push_back(scores[i]); });
  });
  SpillSurvey all;
  for (const SpillSurvey& one : surveys) {
    all.checksum += one.checksum;
    all.sample.insert(all.sample.end(), one.sample.begin(), one.sample.end());
  }
  return all;
}

void deal_spill(const Spill& spill, const std::vector<double>& cuts, std::int32_t* starts,
                Executor& executor) {
  std::size_t size = 1;
  while (size <= cuts.size()) {
    size *= 2;
  }
  std::vector<double> tree = cuts;
  tree.resize(size, std::numeric_limits<double>::infinity());
  const std::size_t slots = slot_count(cuts.size());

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
    file.read(block.columns[0], values, n);
    find_slots(values, classes, n, tree, cuts.size(), slot);
    std::int32_t* start = starts + b * (slots + 1);
    std::fill_n(start, slots + 1, 0);
    count_up(n, [=](std::size_t i) { return start + slot[i] + 1; });
    std::partial_sum(start, start + slots + 1, start);
    for (std::size_t column = 0; column < block.columns.size(); ++column) {
      if (column > 0) {
        file.read(block.columns[column], values, n);
      }
      std::copy_n(start, slots, cursors);
      scatter(slot, n, cursors, from_array(values), to_array(dealt));
      file.write(block.columns[column], dealt, n);
    }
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
