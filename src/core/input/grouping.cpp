#include "input/grouping.h"

#include <algorithm>
#include <numeric>

#include "base/place.h"
#include "base/random.h"
#include "base/scatter.h"
#include "input/numbering.h"

namespace exactroc {
namespace {

constexpr std::size_t kGroupsPerTask = std::size_t{1} << 12;

}  // namespace

Grouping::Grouping(const std::vector<Words>& columns, std::size_t n, Executor& executor)
    : locals_(columns, n, executor) {
  match_local_groups(columns, executor);
  list_representatives(executor);
}

// Equal combinations have equal hashes, so local groups are shared among parts that each match
// their own.
void Grouping::match_local_groups(const std::vector<Words>& columns, Executor& executor) {
  const std::size_t parts = std::clamp<std::size_t>(locals_.size() / kGroupsPerTask, 1, 2048);
  const Buffer<std::uint16_t> part_of(locals_.size());
  executor.for_items(locals_.size(), kGroupsPerTask, [&](std::size_t local) {
    std::uint64_t hash = 0;
    for (const Words column : columns) {
      hash = Random(hash ^ column[static_cast<std::size_t>(locals_[local].first_row)]).bits();
    }
    part_of[local] = static_cast<std::uint16_t>((hash >> 32) * parts >> 32);
  });
  const Buffer<std::uint32_t> placed(locals_.size());
  const std::vector<std::uint32_t> starts = place_by_kind(
      locals_.size(), parts, from_array(part_of.data()),
      [&](std::size_t local, std::uint32_t at) { placed[at] = static_cast<std::uint32_t>(local); },
      executor);
  sizes_ = Buffer<std::int32_t>(locals_.size());
  executor.for_each(parts, [&](std::size_t part, Executor& worker) {
    const std::uint32_t first = starts[part];
    const std::size_t n = starts[part + 1] - first;
    Scratch::Frame frame(worker.scratch());
    auto* rows = frame.take<std::size_t>(n);
    auto* numbers = frame.take<std::uint32_t>(n);
    for (std::size_t i = 0; i < n; ++i) {
      rows[i] = static_cast<std::size_t>(locals_[placed[first + i]].first_row);
      sizes_[first + i] = 0;
    }
    for (const Words column : columns) {
      std::for_each(rows, rows + n, [&](std::size_t row) { prefetch(column.address(row), 1); });
    }
    number_rows(columns, n, from_array(rows), std::min(n, 2 * kGroupsPerTask), numbers);
    for (std::size_t i = 0; i < n; ++i) {
      LocalGroup& local = locals_[placed[first + i]];
      local.combination = first + numbers[i];
      local.earlier = sizes_[local.combination];
      sizes_[local.combination] += local.size;
    }
  });
}

// In row order, which spares the caller a sort when the rows are sorted.
void Grouping::list_representatives(Executor& executor) {
  const Buffer<std::int32_t> rows(locals_.size());
  combination_of_ = Buffer<std::uint32_t>(locals_.size());
  const std::vector<std::uint32_t> bounds = place_by_kind(
      locals_.size(), 1,
      [&](std::size_t local) { return locals_[local].earlier == 0 ? 0 : kLeftOut; },
      [&](std::size_t local, std::uint32_t at) {
        rows[at] = locals_[local].first_row;
        combination_of_[at] = locals_[local].combination;
      },
      executor);
  representatives_.assign(rows.data(), rows.data() + bounds[1]);
}

void Grouping::order_rows(const std::int32_t* group_of, std::size_t groups, std::int32_t* order,
                          std::int32_t* starts, Executor& executor) const {
  const Buffer<std::int32_t> by_combination(sizes_.size());
  if (groups < representatives_.size()) {
    // Values that are stored differently can be one group, as 0 and -0 are. Start again from
    // groups.
    executor.for_items(representatives_.size(), kGroupsPerTask,
                       [&](std::size_t i) { by_combination[combination_of_[i]] = group_of[i]; });
    const Buffer<std::int32_t> by_row(locals_.rows());
    locals_.for_rows([&](const LocalGroup& local) { return by_combination[local.combination]; },
                     executor, [&](std::size_t row, std::int32_t group) { by_row[row] = group; });
    const Grouping merged({{by_row.data(), sizeof(std::int32_t)}}, by_row.size(), executor);
    std::vector<std::int32_t> merged_groups = merged.representatives();
    for (std::int32_t& row : merged_groups) {
      row = by_row[static_cast<std::size_t>(row)];
    }
    merged.order_rows(merged_groups.data(), merged_groups.size(), order, starts, executor);
    return;
  }
  starts[0] = 0;
  executor.for_items(groups, kGroupsPerTask,
                     [&](std::size_t i) { starts[group_of[i] + 1] = sizes_[combination_of_[i]]; });
  std::partial_sum(starts, starts + groups + 1, starts);
  executor.for_items(groups, kGroupsPerTask, [&](std::size_t i) {
    by_combination[combination_of_[i]] = starts[group_of[i]];
  });
  locals_.for_rows(
      [&](const LocalGroup& local) { return by_combination[local.combination] + local.earlier; },
      executor,
      [&](std::size_t row, std::int32_t& next) { order[next++] = static_cast<std::int32_t>(row); });
}

}  // namespace exactroc
