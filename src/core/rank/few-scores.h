// Ratings, point scores and rounded probabilities: one pass into a small hash table, and no sort
// of the rows.
#pragma once

#include <optional>

#include "base/executor.h"
#include "input/rows.h"
#include "rank/tally.h"

namespace exactroc {

// Gives up, as a rule within a few thousand rows, where there are too many distinct scores.
std::optional<Tally> tally_few_scores(const Rows& rows, Executor& executor, RowRuns followed = {});

}  // namespace exactroc
