// The first step of grouping, which each slice of rows takes alone. A local group is the rows of
// one slice that share a combination of values.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/executor.h"
#include "input/rows.h"

namespace exactroc {

struct LocalGroup {
  std::int32_t first_row;
  std::int32_t size;
  // Set once equal local groups are matched.
  std::int32_t earlier;  // rows with the same combination in earlier local groups
  std::uint32_t combination;
};

// In order of their first rows.
class LocalGroups {
 public:
  LocalGroups(const std::vector<Words>& columns, std::size_t n, Executor& executor);

  [[nodiscard]] std::size_t rows() const { return local_of_.size(); }
  [[nodiscard]] std::size_t size() const { return locals_.size(); }
  LocalGroup& operator[](std::size_t i) const { return locals_[i]; }

  // Calls `use(row, value)` for each row. `value` starts as its local group's `value_of(local
  // group)`, and the local group's later rows see any change to it.
  template <typename ValueOf, typename Use>
  void for_rows(const ValueOf& value_of, Executor& executor, const Use& use) const {
    executor.for_ranges(
        local_of_.size(), slice_rows_, [&](std::size_t row, std::size_t end, Executor& worker) {
          const Slice& slice = slices_[row / slice_rows_];
          const LocalGroup* locals = &locals_[slice.first_local];
          Scratch::Frame frame(worker.scratch());
          auto* values = frame.take<std::int32_t>(slice.locals);
          std::transform(locals, locals + slice.locals, values, value_of);
          for (std::size_t local = 0; slice.in_runs && local < slice.locals; ++local) {
            for (std::int32_t value = values[local], left = locals[local].size; left > 0; --left) {
              use(row++, value);
            }
          }
          for (; row < end; ++row) {
            use(row, values[local_of_[row]]);
          }
        });
  }

 private:
  struct Slice {
    bool in_runs;  // its local groups are consecutive rows, as in a sorted table, and need no
                   // `local_of_`
    std::size_t locals;
    std::size_t first_local;
  };

  std::size_t slice_rows_;
  Buffer<std::uint32_t> local_of_;  // by row, counted within its slice
  std::vector<Slice> slices_;
  Buffer<LocalGroup> locals_;
};

}  // namespace exactroc
