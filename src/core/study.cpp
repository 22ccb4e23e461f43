#include "study.h"

#include <algorithm>

#include "partition.h"

namespace exactroc {

Rows Study::rows(std::size_t group, std::size_t predictor) const {
  Rows rows = predictors[predictor];
  rows.size = group_size(group);
  rows.index = order == nullptr ? nullptr : order + starts[group];
  return rows;
}

Tally Study::tally(std::size_t cell, Executor& executor) const {
  Tally tally = tally_rows(rows(cell), executor);
  if (!contexts.empty()) {
    tally.chain(contexts[cell].above);
    tally.total = contexts[cell].total;
  }
  return tally;
}

void Study::schedule(std::size_t per_group, Executor& executor,
                     const std::function<void(std::size_t, Executor&)>& task) const {
  constexpr std::size_t kRowsPerBatch = std::size_t{1} << 14;
  constexpr std::size_t kCostOfAnItem = 16;                     // in rows
  constexpr std::size_t kTooLongToWait = std::size_t{1} << 21;  // rows, for an interrupt
  const std::size_t items = groups * per_group;
  const std::size_t fair_share = predictors[0].size * per_group / (4 * executor.workers());
  const std::size_t large = std::clamp(fair_share, kFitsInCache, kTooLongToWait);

  std::vector<std::size_t> batches{0};
  std::size_t batch_rows = 0;
  for (std::size_t group = 0, item = 0; group < groups; ++group) {
    const std::size_t size = group_size(group);
    for (const std::size_t end = item + per_group; item < end; ++item) {
      if (size > large) {
        task(item, executor);
      } else if ((batch_rows += size + kCostOfAnItem) >= kRowsPerBatch) {
        batches.push_back(item + 1);
        batch_rows = 0;
      }
    }
  }
  if (batches.back() < items) {
    batches.push_back(items);
  }
  executor.for_each(batches.size() - 1, [&](std::size_t batch, Executor& local) {
    for (std::size_t item = batches[batch]; item < batches[batch + 1]; ++item) {
      if (group_size(item / per_group) <= large) {
        task(item, local);
      }
    }
  });
}

}  // namespace exactroc
