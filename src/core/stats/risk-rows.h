// Passes over the rows of a probability, for estimates that need no ranking.
#pragma once

#include <cstddef>
#include <type_traits>
#include <utility>
#include <vector>

#include "base/executor.h"
#include "input/rows.h"
#include "rank/tally.h"

namespace exactroc {

constexpr std::size_t kRiskRowsPerTask = std::size_t{1} << 14;

// Calls `visit(i, risk, side)` for the rows from `begin` to `end`, and returns how many are
// missing.
template <typename Visit>
std::size_t visit_risks(const Rows& rows, std::size_t begin, std::size_t end, Executor& executor,
                        const Visit& visit) {
  Scratch::Frame frame(executor.scratch());
  auto* keys = frame.take<Key>(end - begin);
  auto* sides = frame.take<Side>(end - begin);
  const std::size_t missing = read_rows(rows, begin, end - begin, executor.kernels(), keys, sides);
  for (std::size_t i = begin; i < end; ++i) {
    visit(i, rows.score.threshold(keys[i - begin]), sides[i - begin]);
  }
  return missing;
}

template <typename Visit>
void for_each_risk(const Rows& rows, Executor& executor, const Visit& visit) {
  executor.for_ranges(rows.size, kRiskRowsPerTask,
                      [&](std::size_t begin, std::size_t end, Executor& local) {
                        visit_risks(rows, begin, end, local, visit);
                      });
}

// The sum of `term(counts, risk)` over the rows in use, and how many rows are missing.
template <typename Term>
auto sum_over_risks(const Rows& rows, Executor& executor, const Term& term) {
  using Part = std::pair<std::invoke_result_t<Term, Counts, double>, std::size_t>;
  std::vector<Part> parts(Executor::range_count(rows.size, kRiskRowsPerTask));
  executor.for_ranges(
      rows.size, kRiskRowsPerTask, [&](std::size_t begin, std::size_t end, Executor& local) {
        Part part{};
        part.second =
            visit_risks(rows, begin, end, local, [&](std::size_t i, double risk, Side side) {
              if (side != kDropped) {
                const double negative = rows.weight(i) * side;  // kNegative is 1
                part.first = part.first + term({rows.weight(i) - negative, negative}, risk);
              }
            });
        parts[begin / kRiskRowsPerTask] = part;
      });
  Part whole{};
  for (const Part& part : parts) {
    whole = {whole.first + part.first, whole.second + part.second};
  }
  return whole;
}

}  // namespace exactroc
