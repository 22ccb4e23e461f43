// The first step of grouping, which each slice of rows takes alone. A lot is rows of one slice that
// share a combination of values.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "executor.h"
#include "rows.h"

namespace exactroc {

struct Lot {
  std::int32_t first_row;
  std::int32_t size;
  // Set once equal lots are matched.
  std::int32_t earlier;  // rows with the same combination in earlier lots
  std::uint32_t combination;
};

// In order of their first rows.
class Lots {
 public:
  Lots(const std::vector<Words>& columns, std::size_t n, Executor& executor);

  [[nodiscard]] std::size_t rows() const { return lot_of_.size(); }
  [[nodiscard]] std::size_t size() const { return lots_.size(); }
  Lot& operator[](std::size_t i) const { return lots_[i]; }

  // Calls `use(row, value)` for each row. `value` starts as its lot's `value_of(lot)`, and the
  // lot's later rows see any change to it.
  template <typename ValueOf, typename Use>
  void for_rows(const ValueOf& value_of, Executor& executor, const Use& use) const {
    executor.for_ranges(
        lot_of_.size(), slice_rows_, [&](std::size_t row, std::size_t end, Executor& local) {
          const Slice& slice = slices_[row / slice_rows_];
          const Lot* lots = &lots_[slice.first_lot];
          Scratch::Frame frame(local.scratch());
          auto* values = frame.take<std::int32_t>(slice.lots);
          std::transform(lots, lots + slice.lots, values, value_of);
          for (std::size_t lot = 0; slice.in_runs && lot < slice.lots; ++lot) {
            for (std::int32_t value = values[lot], left = lots[lot].size; left > 0; --left) {
              use(row++, value);
            }
          }
          for (; row < end; ++row) {
            use(row, values[lot_of_[row]]);
          }
        });
  }

 private:
  struct Slice {
    bool in_runs;  // its lots are consecutive rows, as in a sorted table, and need no `lot_of_`
    std::size_t lots;
    std::size_t first_lot;
  };

  std::size_t slice_rows_;
  Buffer<std::uint32_t> lot_of_;  // by row, counted within its slice
  std::vector<Slice> slices_;
  Buffer<Lot> lots_;
};

}  // namespace exactroc
