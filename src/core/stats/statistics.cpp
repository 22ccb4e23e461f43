#include "stats/statistics.h"

#include <algorithm>
#include <limits>
#include <utility>

#include "stats/curve.h"
#include "stats/pairs.h"
#include "stats/placements.h"
#include "stats/ranges.h"

namespace exactroc {

Statistic auc_statistic() {
  return {1, Detail::kShape,
          [](const Replicate& sample, const Score&, Executor& executor, double* out) {
            out[0] = concordance(sample.drawn, executor).auc;
          }};
}

Statistic delong_statistic() {
  return {4, Detail::kShape,
          [](const Replicate& sample, const Score&, Executor& executor, double* out) {
            const Concordance pairs = concordance(sample.drawn, executor);
            out[0] = pairs.auc;
            const Counts deviation = placement_deviation(sample.drawn, {out[0], out[0]}, executor);
            out[1] = deviation.pos;
            out[2] = deviation.neg;
            out[3] = pairs.tied;
          }};
}

Statistic deviations_statistic() {
  return {6, Detail::kShape,
          [](const Replicate& sample, const Score&, Executor& executor, double* out) {
            write_deviations(run_deviations(sample.drawn, executor), out);
          }};
}

Statistic ks_statistic() {
  return {1, Detail::kShape,
          [](const Replicate& sample, const Score&, Executor& executor, double* out) {
            out[0] = ks_distance(sample.drawn, executor);
          }};
}

Statistic pr_statistic(std::optional<double> prevalence) {
  return {2, Detail::kThresholds,
          [=](const Replicate& sample, const Score&, Executor& executor, double* out) {
            const PrArea area = pr_area(sample.drawn, prevalence, executor);
            out[0] = area.average_precision;
            out[1] = area.interpolated;
          }};
}

Statistic partial_statistic(RateRange range) {
  return {1, Detail::kShape,
          [=](const Replicate& sample, const Score&, Executor& executor, double* out) {
            out[0] = partial_area(sample.drawn, range, executor);
          }};
}

Statistic sensitivity_statistic(std::vector<double> fpr) {
  const std::size_t width = fpr.size();
  return {
      width, Detail::kShape,
      [fpr = std::move(fpr)](const Replicate& sample, const Score&, Executor& executor,
                             double* out) { sensitivity_at(sample.drawn, fpr, executor, out); }};
}

Statistic cutoff_statistic(Criterion criterion) {
  return {3, Detail::kOutOfBag,
          [=](const Replicate& sample, const Score& score, Executor& executor, double* out) {
            const Points best = best_points(sample.drawn, criterion, executor);
            if (best.empty()) {
              return;
            }
            // Replicates take turns among tied optima, so that neither end is favoured.
            const Key key = best[sample.number % best.size()].key;
            const Counts called = points_at(sample.left_out, {key}, executor)[0].positives;
            out[0] = score.threshold(key);
            out[1] = called.pos / sample.left_out.total.pos;
            out[2] = 1 - called.neg / sample.left_out.total.neg;
          }};
}

std::size_t width_of(const std::vector<Statistic>& statistics) {
  std::size_t width = 0;
  for (const Statistic& statistic : statistics) {
    width += statistic.width;
  }
  return width;
}

void compute_all(const std::vector<Statistic>& statistics, const Replicate& sample,
                 const Score& score, Executor& executor, double* out) {
  for (const Statistic& statistic : statistics) {
    std::fill_n(out, statistic.width, std::numeric_limits<double>::quiet_NaN());
    if (sample.drawn.has_both_classes()) {
      statistic.compute(sample, score, executor, out);
    }
    out += statistic.width;
  }
}

void bootstrap_all(const std::vector<Statistic>& statistics, const Study& study,
                   Resampling resampling, Executor& executor, double* values, Counts* units) {
  Detail detail = Detail::kShape;
  for (const Statistic& statistic : statistics) {
    detail = std::max(detail, statistic.detail);
  }
  const std::size_t width = width_of(statistics);
  const std::size_t scores = study.predictors.size();
  study.schedule(1, resampling.times * scores, executor, [&](std::size_t group, Executor& own) {
    const Bootstrap bootstrap(study, group, detail, own);
    for (std::size_t predictor = 0; predictor < scores; ++predictor) {
      units[group * scores + predictor] = bootstrap.units().holding(predictor);
    }
    bootstrap.run(resampling.times, Random(resampling.seed).stream(group), own,
                  [&](const Replicate& sample, Executor& local) {
                    const std::size_t cell = group * scores + sample.predictor;
                    compute_all(statistics, sample, study.predictors[sample.predictor].score, local,
                                values + (cell * resampling.times + sample.number) * width);
                    resampling.finished->fetch_add(1, std::memory_order_relaxed);
                  });
  });
}

}  // namespace exactroc
