// The AUC of every feature of a matrix, in time that grows with what the matrix stores.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/executor.h"
#include "input/features.h"

namespace exactroc {

struct Groups {
  const std::int32_t* of_observation;  // from 0; `sizes.size()` for one that is dropped
  std::vector<std::int64_t> sizes;
};

// Where to write, by group and feature. NaN marks what needs a row that is not there.
struct ScreenColumns {
  double* auc;
  double* lead;  // concordant pairs less discordant ones
  double* n_pos;
  double* n_neg;
  double* nonzero_pos;  // a share of the group
  double* nonzero_neg;
  double* rank_spread;  // by feature alone; see rank-test.h
};

// Each group against the rest. `higher` is each feature's direction, and `finished` counts the
// features for a progress bar.
void screen_features(const Matrix& matrix, const Groups& groups, const std::int32_t* higher,
                     const ScreenColumns& out, std::atomic<std::size_t>& finished,
                     Executor& executor);

}  // namespace exactroc
