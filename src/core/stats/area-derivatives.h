// The derivative of an area by the weight of each row. Each function writes a value for every row
// of the ranking, which is 0 where the row is dropped.
#pragma once

#include "base/executor.h"
#include "rank/ranking.h"

namespace exactroc {

void auc_derivatives(const Ranking& ranking, double* out, Executor& executor);
void average_precision_derivatives(const Ranking& ranking, double* out, Executor& executor);

}  // namespace exactroc
