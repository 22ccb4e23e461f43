// A file of rows too many for memory. It is written a block at a time: one column of doubles after
// another, the score first, with the rows in order of their slots. A range of scores is then one
// piece of each block.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "base/executor.h"

namespace exactroc {

// Scores below each cut and scores equal to it are a part each, and so are those above the last.
// A part is two slots: its negatives, then its positives.
constexpr std::size_t slot_count(std::size_t cuts) { return 4 * cuts + 2; }

struct SpillRows {
  std::size_t n;
  std::int32_t* positive;
  std::vector<double*> columns;
};

// Adds a block to the file, and writes where its slots start and the last ends to `starts`. The
// `cuts` ascend. Returns false if the file can't be written.
[[nodiscard]] bool append_spill(const std::string& file, const SpillRows& rows,
                                const std::vector<double>& cuts, std::int32_t* starts,
                                Executor& executor);

// Neighbouring slots of a block, the first of them a slot of negatives.
struct SpillPiece {
  std::size_t rows_before_block;
  std::size_t block_rows;
  const std::int32_t* starts;
  std::size_t slots;

  [[nodiscard]] std::size_t rows() const {
    return static_cast<std::size_t>(starts[slots] - starts[0]);
  }
};

// Writes the rows of the `pieces` one after another.
void read_spill(const std::string& file, const std::vector<SpillPiece>& pieces,
                const SpillRows& out, Executor& executor);

}  // namespace exactroc
