// Several scores and groups over the same rows. A cell is one score in one group; cells are
// numbered group by group.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <vector>

#include "base/executor.h"
#include "input/rows.h"
#include "rank/ranking.h"

namespace exactroc {

// More rows than this would keep one worker from seeing an interrupt for too long.
constexpr std::size_t kMostRowsInATask = std::size_t{1} << 21;
constexpr std::size_t kUnitSliceRows = std::size_t{1} << 14;

// Where a cell's rows lie in a larger table of which they are one range of scores.
struct Context {
  Counts above;
  Counts total;
};

class Horizons;

struct Study {
  std::vector<Rows> predictors;
  std::size_t groups = 1;
  const std::int32_t* order = nullptr;    // the rows, group by group; null for one group of all
  const std::int32_t* starts = nullptr;   // the groups' bounds in `order`
  const std::int32_t* unit = nullptr;     // by row; a sampling unit's rows are adjacent in `order`
  const std::int32_t* stratum = nullptr;  // by row, from 0; null to stratify by class
  bool frequency = false;                 // a weight is a number of independent copies of its unit
  bool repeated = false;                  // or of equal rows, which may share a unit
  std::vector<Context> contexts;          // by cell; empty when the rows are the whole table
  // For an event by a horizon, each group of rows is as many groups as there are horizons.
  std::shared_ptr<Horizons> horizons;
  std::size_t versions = 1;

  [[nodiscard]] std::size_t cells() const { return groups * predictors.size(); }
  // The test spares many small groups a division each.
  [[nodiscard]] std::size_t row_group(std::size_t group) const {
    return versions == 1 ? group : group / versions;
  }
  // For an event, this and what follows from it may be asked only in a task that schedule() runs
  // for the group.
  [[nodiscard]] Rows rows(std::size_t group, std::size_t predictor) const;
  [[nodiscard]] Rows rows(std::size_t cell) const {
    return predictors.size() == 1 ? rows(cell, 0)
                                  : rows(cell / predictors.size(), cell % predictors.size());
  }
  [[nodiscard]] std::size_t group_size(std::size_t group) const {
    const std::size_t of_rows = row_group(group);
    return order == nullptr ? predictors[0].size
                            : static_cast<std::size_t>(starts[of_rows + 1] - starts[of_rows]);
  }
  // The groups' bounds, were their rows listed in turn.
  [[nodiscard]] std::vector<std::size_t> group_starts() const;
  // The group's rows with the weights that they were sampled with.
  [[nodiscard]] Rows sampled_rows(std::size_t group, std::size_t predictor = 0) const;
  [[nodiscard]] Tally tally(std::size_t cell, Executor& executor) const;
  [[nodiscard]] Ranking ranking(std::size_t group, std::size_t predictor, Executor& executor) const;
  // Whether tally() and ranking() are quicker than any routine that starts from rows().
  [[nodiscard]] bool is_sorted(std::size_t group, std::size_t predictor) const;

  // Whether rows() has other weights than sampled_rows(), estimated from the group as a whole. Rows
  // that weigh nothing in it still count towards those. The next four are only for such a study.
  [[nodiscard]] bool is_reweighted() const { return horizons != nullptr; }
  // For each row; kDropped where it counts towards nothing.
  [[nodiscard]] const Side* sampled_sides(std::size_t group, std::size_t predictor) const;
  // For each row, its class for the first score; kDropped where it has none.
  [[nodiscard]] Buffer<Side> classes(std::size_t group, Executor& executor) const;
  // Turns other sampled weights into the weights that rows() would then have.
  void weigh_again(std::size_t group, std::size_t predictor, double* weights,
                   Executor& executor) const;
  // Turns derivatives by the first score's weights in rows(), which are 0 where a row has none,
  // into derivatives by the sampled weights.
  void differentiate(std::size_t group, double* derivatives, Executor& executor) const;
  // The same groups without classes at any horizon, for tasks that need none.
  [[nodiscard]] Study as_sampled() const;

  // Whether the group's row `i` is the first of a sampling unit.
  [[nodiscard]] bool starts_unit(const Rows& rows, std::size_t i) const {
    return unit == nullptr || i == 0 || unit[rows.source(i)] != unit[rows.source(i - 1)];
  }
  // Calls `task(begin, end, local)` with the whole units that start in each slice of kUnitSliceRows
  // rows, where any does.
  void for_unit_slices(const Rows& rows, Executor& executor,
                       const std::function<void(std::size_t, std::size_t, Executor&)>& task) const;

  // Calls `task(i, executor)` for `per_group` items of each group, each of which makes `passes`
  // over its rows. Small items are shared among the workers; a large one is run alone with all of
  // them.
  void schedule(std::size_t per_group, std::uint64_t passes, Executor& executor,
                const std::function<void(std::size_t, Executor&)>& task) const;
  void for_each_cell(Executor& executor,
                     const std::function<void(std::size_t, Executor&)>& task) const {
    schedule(predictors.size(), 1, executor, task);
  }
};

}  // namespace exactroc
