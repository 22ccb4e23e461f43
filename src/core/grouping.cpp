#include "grouping.h"

#include <algorithm>
#include <numeric>

#include "numbering.h"
#include "place.h"
#include "random.h"
#include "scatter.h"

namespace exactroc {
namespace {

constexpr std::size_t kLotsPerTask = std::size_t{1} << 12;

}  // namespace

Grouping::Grouping(const std::vector<Words>& columns, std::size_t n, Executor& executor)
    : lots_(columns, n, executor) {
  match_lots(columns, executor);
  list_representatives(executor);
}

// Equal combinations have equal hashes, so lots are shared among parts that each match their own.
void Grouping::match_lots(const std::vector<Words>& columns, Executor& executor) {
  const std::size_t parts = std::clamp<std::size_t>(lots_.size() / kLotsPerTask, 1, 2048);
  const Buffer<std::uint16_t> part_of(lots_.size());
  executor.for_items(lots_.size(), kLotsPerTask, [&](std::size_t lot) {
    std::uint64_t hash = 0;
    for (const Words column : columns) {
      hash = Random(hash ^ column[static_cast<std::size_t>(lots_[lot].first_row)]).bits();
    }
    part_of[lot] = static_cast<std::uint16_t>((hash >> 32) * parts >> 32);
  });
  const Buffer<std::uint32_t> placed(lots_.size());
  const std::vector<std::uint32_t> starts = place_by_kind(
      lots_.size(), parts, from_array(part_of.data()),
      [&](std::size_t lot, std::uint32_t at) { placed[at] = static_cast<std::uint32_t>(lot); },
      executor);
  sizes_ = Buffer<std::int32_t>(lots_.size());
  executor.for_each(parts, [&](std::size_t part, Executor& local) {
    const std::uint32_t first = starts[part];
    const std::size_t n = starts[part + 1] - first;
    Scratch::Frame frame(local.scratch());
    auto* rows = frame.take<std::size_t>(n);
    auto* numbers = frame.take<std::uint32_t>(n);
    for (std::size_t i = 0; i < n; ++i) {
      rows[i] = static_cast<std::size_t>(lots_[placed[first + i]].first_row);
      sizes_[first + i] = 0;
    }
    for (const Words column : columns) {
      std::for_each(rows, rows + n, [&](std::size_t row) { prefetch(column.address(row), 1); });
    }
    number_rows(columns, n, from_array(rows), std::min(n, 2 * kLotsPerTask), numbers);
    for (std::size_t i = 0; i < n; ++i) {
      Lot& lot = lots_[placed[first + i]];
      lot.combination = first + numbers[i];
      lot.earlier = sizes_[lot.combination];
      sizes_[lot.combination] += lot.size;
    }
  });
}

// In row order, which spares the caller a sort when the rows are sorted.
void Grouping::list_representatives(Executor& executor) {
  const Buffer<std::int32_t> rows(lots_.size());
  combination_of_ = Buffer<std::uint32_t>(lots_.size());
  const std::vector<std::uint32_t> bounds = place_by_kind(
      lots_.size(), 1, [&](std::size_t lot) { return lots_[lot].earlier == 0 ? 0 : kLeftOut; },
      [&](std::size_t lot, std::uint32_t at) {
        rows[at] = lots_[lot].first_row;
        combination_of_[at] = lots_[lot].combination;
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
    executor.for_items(representatives_.size(), kLotsPerTask,
                       [&](std::size_t i) { by_combination[combination_of_[i]] = group_of[i]; });
    const Buffer<std::int32_t> by_row(lots_.rows());
    lots_.for_rows([&](const Lot& lot) { return by_combination[lot.combination]; }, executor,
                   [&](std::size_t row, std::int32_t group) { by_row[row] = group; });
    const Grouping merged({{by_row.data(), sizeof(std::int32_t)}}, by_row.size(), executor);
    std::vector<std::int32_t> merged_groups = merged.representatives();
    for (std::int32_t& row : merged_groups) {
      row = by_row[static_cast<std::size_t>(row)];
    }
    merged.order_rows(merged_groups.data(), merged_groups.size(), order, starts, executor);
    return;
  }
  starts[0] = 0;
  executor.for_items(groups, kLotsPerTask,
                     [&](std::size_t i) { starts[group_of[i] + 1] = sizes_[combination_of_[i]]; });
  std::partial_sum(starts, starts + groups + 1, starts);
  executor.for_items(groups, kLotsPerTask, [&](std::size_t i) {
    by_combination[combination_of_[i]] = starts[group_of[i]];
  });
  lots_.for_rows(
      [&](const Lot& lot) { return by_combination[lot.combination] + lot.earlier; }, executor,
      [&](std::size_t row, std::int32_t& next) { order[next++] = static_cast<std::int32_t>(row); });
}

}  // namespace exactroc
