// A file of rows too many for memory. It is cut into blocks, each of which holds a bit a row for
// the class and some columns of doubles, the score first. Every block is put in order of ranges of
// scores where it lies, so that a range is one piece of each block and no second file is needed.
// Until then each double is held as DuckDB's hash of it: see copy_rows() in R.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/executor.h"

namespace exactroc {

struct SpillBlock {
  std::size_t rows = 0;
  // Places in the file, in bytes.
  std::int64_t classes = 0;
  std::vector<std::int64_t> columns;
};

struct Spill {
  std::string file;
  std::vector<SpillBlock> blocks;
};

// Draws about `share` of the scores, the same ones every time.
std::vector<double> sample_spill(const Spill& spill, double share, Executor& executor);

// Scores below each cut and scores equal to it are a part each, and so are those above the last.
// A part is two slots: its negatives, then its positives.
constexpr std::size_t slot_count(std::size_t cuts) { return 4 * cuts + 2; }

struct SpillCheck {
  // That of the census, if the scores are all its values.
  std::uint64_t checksum = 0;
  std::uint64_t missing = 0;
};

// Orders each block's columns by slot, and writes where its slots start and the last ends to
// `starts`, block by block. The `cuts` ascend.
SpillCheck deal_spill(const Spill& spill, const std::vector<double>& cuts, std::int32_t* starts,
                      Executor& executor);

// Neighbouring slots of a dealt block, the first of them a slot of negatives.
struct SpillPiece {
  const SpillBlock* block;
  const std::int32_t* starts;
  std::size_t slots;

  [[nodiscard]] std::size_t rows() const {
    return static_cast<std::size_t>(starts[slots] - starts[0]);
  }
};

// Writes the rows of the `pieces` one after another.
void read_spill(const std::string& file, const std::vector<SpillPiece>& pieces,
                const std::vector<double*>& columns, std::int32_t* positive, Executor& executor);

}  // namespace exactroc
