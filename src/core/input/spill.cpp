#include "input/spill.h"

#include <algorithm>
#include <fstream>
#include <limits>
#include <numeric>
#include <stdexcept>

#include "base/scatter.h"

namespace exactroc {
namespace {

// The streams keep their buffers: without one, libc++ makes a system call for every byte.
char* as_bytes(double* values) { return static_cast<char*>(static_cast<void*>(values)); }
std::streamsize bytes_in(std::size_t n) { return static_cast<std::streamsize>(n * sizeof(double)); }

// A binary search that takes each step for many rows, without a branch that random scores would
// mispredict. For it the cuts are filled up with NaN, at least one, to a power of two.
void find_slots(const SpillRows& rows, std::vector<double> cuts, std::uint32_t* slots,
                Executor& executor) {
  std::uint32_t size = 1;
  while (size <= cuts.size()) {
    size *= 2;
  }
  cuts.resize(size, std::numeric_limits<double>::quiet_NaN());
  constexpr std::size_t kRowsInCache = std::size_t{1} << 13;
  executor.for_ranges(rows.n, kRowsInCache, [&](std::size_t first, std::size_t end, Executor&) {
    const double* scores = rows.columns[0];
    std::fill(slots + first, slots + end, 0);
    for (std::uint32_t step = size / 2; step > 0; step /= 2) {
      const double* last = cuts.data() + step - 1;
      for (std::size_t i = first; i < end; ++i) {
        slots[i] += step * std::uint32_t{last[slots[i]] < scores[i]};
      }
    }
    for (std::size_t i = first; i < end; ++i) {
      const std::uint32_t part = 2 * slots[i] + std::uint32_t{cuts[slots[i]] <= scores[i]};
      slots[i] = 2 * part + std::uint32_t{rows.positive[i] != 0};
    }
  });
}

}  // namespace

bool append_spill(const std::string& file, const SpillRows& rows, const std::vector<double>& cuts,
                  std::int32_t* starts, Executor& executor) {
  const std::size_t slots = slot_count(cuts.size());
  Scratch::Frame frame(executor.scratch());
  auto* slot = frame.take<std::uint32_t>(rows.n);
  auto* cursors = frame.take<std::uint32_t>(slots);
  auto* dealt = frame.take<double>(rows.n);
  find_slots(rows, cuts, slot, executor);
  std::fill_n(starts, slots + 1, 0);
  count_up(rows.n, [=](std::size_t i) { return starts + slot[i] + 1; });
  std::partial_sum(starts, starts + slots + 1, starts);
  std::ofstream stream(file, std::ios::binary | std::ios::app);
  for (const double* column : rows.columns) {
    std::copy_n(starts, slots, cursors);
    scatter(slot, rows.n, cursors, from_array(column), to_array(dealt));
    // For a long write Linux takes large fresh pages, not those that the copy has just given up.
    constexpr std::size_t kAtOnce = std::size_t{1} << 13;
    for (std::size_t at = 0; at < rows.n; at += kAtOnce) {
      stream.write(as_bytes(dealt + at), bytes_in(std::min(kAtOnce, rows.n - at)));
    }
  }
  stream.close();
  return !stream.fail();
}

void read_spill(const std::string& file, const std::vector<SpillPiece>& pieces,
                const SpillRows& out, Executor& executor) {
  std::vector<std::size_t> before(pieces.size() + 1);
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    before[i + 1] = before[i] + pieces[i].rows();
  }
  constexpr std::size_t kPieces = 8;
  executor.for_ranges(pieces.size(), kPieces, [&](std::size_t i, std::size_t end, Executor&) {
    std::ifstream stream(file, std::ios::binary);
    for (; i < end; ++i) {
      const SpillPiece& piece = pieces[i];
      std::size_t at =
          piece.rows_before_block * out.columns.size() + static_cast<std::size_t>(piece.starts[0]);
      for (double* column : out.columns) {
        stream.seekg(bytes_in(at)).read(as_bytes(column + before[i]), bytes_in(piece.rows()));
        at += piece.block_rows;
      }
      std::int32_t* flags = out.positive + before[i];
      for (std::size_t slot = 0; slot < piece.slots; ++slot) {
        flags = std::fill_n(flags, piece.starts[slot + 1] - piece.starts[slot],
                            static_cast<std::int32_t>(slot % 2));
      }
    }
    if (!stream) {
      throw std::runtime_error("a temporary file can't be read");
    }
  });
}

}  // namespace exactroc
