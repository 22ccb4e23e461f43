#include "input/local-groups.h"

#include <array>
#include <utility>

#include "input/numbering.h"

namespace exactroc {
namespace {

// Writes the first row of each run of equal rows and returns how many there are, or gives up with 0
// as soon as the runs prove short.
std::size_t find_runs(const std::vector<Words>& columns, std::size_t begin, std::size_t end,
                      std::uint32_t* first_rows) {
  constexpr std::size_t kShortRun = 4;
  std::size_t runs = 1;
  first_rows[0] = static_cast<std::uint32_t>(begin);
  for (std::size_t at = begin + 1; at < end; at += kBlock) {
    const std::size_t n = std::min(kBlock, end - at);
    std::array<std::uint64_t, kBlock> changes{};
    for (const Words column : columns) {
      for (std::size_t i = 0; i < n; ++i) {
        changes[i] |= column[at + i] ^ column[at + i - 1];
      }
    }
    for (std::size_t i = 0; i < n; ++i) {
      first_rows[runs] = static_cast<std::uint32_t>(at + i);
      runs += static_cast<std::size_t>(changes[i] != 0);
    }
    if (runs * kShortRun > at - begin + kBlock) {
      return 0;
    }
  }
  return runs;
}

}  // namespace

LocalGroups::LocalGroups(const std::vector<Words>& columns, std::size_t n, Executor& executor)
    : slice_rows_(std::clamp<std::size_t>(n / 64, 1 << 15, 1 << 17)),
      local_of_(n),
      slices_(Executor::range_count(n, slice_rows_)) {
  executor.for_ranges(n, slice_rows_, [&](std::size_t begin, std::size_t end, Executor&) {
    const std::size_t runs = find_runs(columns, begin, end, &local_of_[begin]);
    const auto row = [=](std::size_t i) { return begin + i; };
    slices_[begin / slice_rows_] = {
        runs > 0, runs > 0 ? runs : number_rows(columns, end - begin, row, 0, &local_of_[begin]),
        0};
  });
  std::size_t total = 0;
  for (Slice& slice : slices_) {
    slice.first_local = std::exchange(total, total + slice.locals);
  }
  locals_ = Buffer<LocalGroup>(total);
  executor.for_ranges(n, slice_rows_, [&](std::size_t begin, std::size_t end, Executor&) {
    const Slice& slice = slices_[begin / slice_rows_];
    LocalGroup* locals = &locals_[slice.first_local];
    if (slice.in_runs) {
      auto next = static_cast<std::int32_t>(end);
      for (std::size_t local = slice.locals; local-- > 0;) {
        const auto first = static_cast<std::int32_t>(local_of_[begin + local]);
        locals[local] = {first, std::exchange(next, first) - first, 0, 0};
      }
      return;
    }
    // Counted apart, since the local groups of neighbouring slices can share a cache line.
    std::vector<std::int32_t> sizes(slice.locals);
    const std::uint32_t* local_of = local_of_.data();
    for (std::size_t row = begin, seen = 0; row < end; ++row) {
      if (local_of[row] == seen) {
        locals[seen++].first_row = static_cast<std::int32_t>(row);
      }
      ++sizes[local_of[row]];
    }
    for (std::size_t local = 0; local < slice.locals; ++local) {
      locals[local].size = sizes[local];
    }
  });
}

}  // namespace exactroc
