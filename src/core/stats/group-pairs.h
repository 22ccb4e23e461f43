// The pairs of every cell of a study.
#pragma once

#include <cstddef>
#include <functional>

#include "design/study.h"
#include "stats/pairs.h"

namespace exactroc {

// Calls `put(cell, pairs)` once for each, from any worker.
using PutPairs = std::function<void(std::size_t cell, const Concordance& pairs)>;
void pairs_by_cell(const Study& study, Executor& executor, const PutPairs& put);

}  // namespace exactroc
