// The AUC and the test of every feature of a matrix, in time that grows with what the matrix
// stores.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "base/executor.h"
#include "input/features.h"
#include "stats/rank-test.h"

namespace exactroc {

// The observations of one group in one batch.
struct Subgroup {
  std::uint32_t batch;
  std::uint32_t group;
  std::int64_t size;
};

struct Screening {
  const std::int32_t* subgroup_of;  // by observation; `subgroups.size()` for one that is dropped
  std::vector<Subgroup> subgroups;  // batch by batch, and in each by group
  std::size_t groups;               // those to report
  // Whether there is one more group, numbered last, that takes the place of all the others.
  bool has_reference;
  const std::int32_t* higher;  // by feature, its direction
  RankTest test;
};

// Where to write, by group and feature. NaN marks what needs a row that is not there.
struct ScreenColumns {
  struct Class {
    double* n;
    double* nonzero;  // a share
    double* mean;
  };
  double* auc;
  double* statistic;
  double* deviate;
  Class pos;
  Class neg;
  double* used;  // by feature alone: the observations that are not missing
};

// `finished` counts the features, for a progress bar.
void screen_features(const Matrix& matrix, const Screening& screening, const ScreenColumns& out,
                     std::atomic<std::size_t>& finished, Executor& executor);

}  // namespace exactroc
