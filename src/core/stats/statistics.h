// Statistics in one form, a few numbers from a tally, so that the same list of them can be computed
// on the data and on every bootstrap replicate.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "design/resample.h"
#include "design/study.h"
#include "stats/areas.h"
#include "stats/cutoff.h"

namespace exactroc {

struct Statistic {
  std::size_t width;  // how many numbers
  Detail detail;
  // Called only on a tally with both classes.
  std::function<void(const Replicate& sample, const Score& score, Executor& executor, double* out)>
      compute;
};

Statistic auc_statistic();
// The AUC, the squared deviations of the positives' and of the negatives' placements, and the tied
// pairs.
Statistic delong_statistic();
// For one range of a larger table: the Deviations from which those of the table follow.
Statistic deviations_statistic();
Statistic ks_statistic();
// Average precision, then the interpolated area.
Statistic pr_statistic(std::optional<double> prevalence);
Statistic partial_statistic(RateRange range);
Statistic sensitivity_statistic(std::vector<double> fpr);
// The best threshold, then the sensitivity and specificity it gives on the units left out.
Statistic cutoff_statistic(Criterion criterion);

// Writes the statistics' numbers side by side, or NaN for a tally without both classes.
void compute_all(const std::vector<Statistic>& statistics, const Replicate& sample,
                 const Score& score, Executor& executor, double* out);
std::size_t width_of(const std::vector<Statistic>& statistics);

struct Resampling {
  std::size_t times;
  std::uint64_t seed;
  std::atomic<std::size_t>* finished;  // counts replicates of a cell, for a progress bar
};

// Writes `values` by cell, replicate and number, and `units` by cell.
void bootstrap_all(const std::vector<Statistic>& statistics, const Study& study,
                   Resampling resampling, Executor& executor, double* values, Counts* units);

}  // namespace exactroc
