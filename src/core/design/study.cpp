#include "design/study.h"

#include <algorithm>

#include "design/horizons.h"
#include "rank/partition.h"

namespace exactroc {
namespace {

// Runs the tasks of as many horizons at a time as have their classes.
void schedule_by_horizon(const Study& study, std::size_t per_group, std::uint64_t passes,
                         Executor& executor,
                         const std::function<void(std::size_t, Executor&)>& task) {
  Study part = study.as_sampled();
  for (std::size_t first = 0; first < study.versions; first += part.versions) {
    part.versions = study.horizons->classify_rows(first, executor);
    part.groups = study.groups / study.versions * part.versions;
    const std::size_t items = part.versions * per_group;  // of one group of rows
    part.schedule(per_group, passes, executor, [&](std::size_t item, Executor& local) {
      task((item / items * study.versions + first) * per_group + item % items, local);
    });
  }
}

}  // namespace

std::vector<std::size_t> Study::group_starts() const {
  std::vector<std::size_t> bounds{0};
  for (std::size_t group = 0; group < groups; ++group) {
    bounds.push_back(bounds.back() + group_size(group));
  }
  return bounds;
}

Rows Study::sampled_rows(std::size_t group, std::size_t predictor) const {
  if (horizons) {
    return horizons->followed(group, predictor);
  }
  Rows rows = predictors[predictor];
  rows.size = group_size(group);
  rows.index = order == nullptr ? nullptr : order + starts[row_group(group)];
  return rows;
}

Rows Study::rows(std::size_t group, std::size_t predictor) const {
  return horizons ? horizons->classified(group, predictor) : sampled_rows(group, predictor);
}

bool Study::is_sorted(std::size_t group, std::size_t predictor) const {
  return horizons && horizons->sorted(group, predictor) != nullptr;
}

Tally Study::tally(std::size_t cell, Executor& executor) const {
  if (const std::size_t scores = predictors.size();
      horizons && is_sorted(cell / scores, cell % scores)) {
    return horizons->sorted(cell / scores, cell % scores)->tally(rows(cell), executor);
  }
  return tally_rows(rows(cell), executor);
}

Ranking Study::ranking(std::size_t group, std::size_t predictor, Executor& executor) const {
  if (is_sorted(group, predictor)) {
    return horizons->sorted(group, predictor)->ranking(rows(group, predictor), executor);
  }
  return rank_rows(rows(group, predictor), executor);
}

const Side* Study::sampled_sides(std::size_t group, std::size_t predictor) const {
  return horizons->censoring(group, predictor).timeline().endings();
}

Buffer<Side> Study::classes(std::size_t group, Executor& executor) const {
  return horizons->classes(group, executor);
}

void Study::weigh_again(std::size_t group, std::size_t predictor, double* weights,
                        Executor& executor) const {
  horizons->weigh_again(group, predictor, weights, executor);
}

void Study::differentiate(std::size_t group, double* derivatives, Executor& executor) const {
  horizons->differentiate(group, derivatives, executor);
}

Study Study::as_sampled() const {
  Study sampled = *this;
  sampled.horizons = nullptr;
  return sampled;
}

void Study::for_unit_slices(
    const Rows& rows, Executor& executor,
    const std::function<void(std::size_t, std::size_t, Executor&)>& task) const {
  const auto next_start = [&](std::size_t i, std::size_t limit) {
    while (i < limit && !starts_unit(rows, i)) {
      ++i;
    }
    return i;
  };
  executor.for_ranges(rows.size, kUnitSliceRows,
                      [&](std::size_t begin, std::size_t end, Executor& local) {
                        if (const std::size_t first = next_start(begin, end); first < end) {
                          task(first, next_start(end, rows.size), local);
                        }
                      });
}

void Study::schedule(std::size_t per_group, std::uint64_t passes, Executor& executor,
                     const std::function<void(std::size_t, Executor&)>& task) const {
  if (horizons) {
    schedule_by_horizon(*this, per_group, passes, executor, task);
    return;
  }
  // Work is counted in rows visited.
  constexpr std::uint64_t kBatch = 1 << 14;
  constexpr std::uint64_t kOverhead = 16;
  const auto work = [&](std::size_t group) { return (group_size(group) + kOverhead) * passes; };
  const std::size_t items = groups * per_group;
  const std::uint64_t fair_share =
      passes * predictors[0].size * versions * per_group / (4 * executor.workers());
  const auto large = std::clamp<std::uint64_t>(fair_share, kFitsInCache, kMostRowsInATask);

  std::vector<std::size_t> batches{0};
  std::uint64_t batch_work = 0;
  for (std::size_t group = 0, item = 0; group < groups; ++group) {
    for (const std::size_t end = item + per_group; item < end; ++item) {
      if (work(group) > large) {
        task(item, executor);
      } else if ((batch_work += work(group)) >= kBatch) {
        batches.push_back(item + 1);
        batch_work = 0;
      }
    }
  }
  if (batches.back() < items) {
    batches.push_back(items);
  }
  executor.for_each(batches.size() - 1, [&](std::size_t batch, Executor& local) {
    for (std::size_t item = batches[batch], group = item / per_group; item < batches[batch + 1];
         ++item) {
      group += static_cast<std::size_t>(item == (group + 1) * per_group);
      if (work(group) <= large) {
        task(item, local);
      }
    }
  });
}

}  // namespace exactroc
