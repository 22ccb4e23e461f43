// Properties of the bootstrap.
#include <algorithm>
#include <numeric>

#include "check.h"
#include "fixtures.h"
#include "input/grouping.h"
#include "stats/pairs.h"
#include "stats/placements.h"
#include "stats/statistics.h"

using namespace exactroc;

namespace {

// Groups the rows, then runs every statistic on the data and on replicates.
std::vector<double> analyse(const Sample& sample, bool weighted, bool frequency,
                            Executor executor) {
  const std::size_t n = sample.score.size();
  std::vector<std::int32_t> site(n);
  std::vector<std::int32_t> unit(n);
  for (std::size_t i = 0; i < n; ++i) {
    site[i] = static_cast<int>(i % 16 < 2 ? i % 16 : 2);
    unit[i] = static_cast<int>(i / 40);
  }
  std::vector<std::int32_t> group_of(n);
  std::transform(site.begin(), site.end(), group_of.begin(), [](int i) { return i + 1; });
  std::vector<std::int32_t> order(n);
  std::vector<std::int32_t> starts(4);
  order_rows(group_of.data(), n, 3, {order.data(), starts.data(), {}}, executor);

  Study study;
  study.predictors = {sample.rows(weighted)};
  study.groups = 3;
  study.order = order.data();
  study.starts = starts.data();
  study.frequency = frequency;
  study.unit = weighted && !frequency ? unit.data() : nullptr;
  std::vector<Statistic> statistics{auc_statistic(), ks_statistic(), pr_statistic(0.1),
                                    partial_statistic({kPositive, 0.2, 0.9}),
                                    sensitivity_statistic({0, 0.5, 1})};
  if (weighted) {
    statistics.push_back(cutoff_statistic({}));
  }
  constexpr std::size_t kTimes = 4;
  const std::size_t width = width_of(statistics);
  std::vector<double> out(3 * (width + 1 + kTimes * width));
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    const Tally tally = study.tally(cell, local);
    double* to = &out[cell * (width + 1)];
    compute_all(statistics, {0, 0, tally, tally}, study.predictors[0].score, local, to);
    to[width] = joint_auc(study, cell, local).sums.moments[0].squares.pos;
  });
  std::vector<Counts> units(3);
  std::atomic<std::size_t> finished{0};
  bootstrap_all(statistics, study, {kTimes, 1, &finished}, executor, &out[3 * (width + 1)],
                units.data());
  return out;
}

void test_any_workers(const Sample& sample, bool weighted, bool frequency) {
  const std::vector<double> expected = analyse(sample, weighted, frequency, threads(1));
  for (const std::size_t workers : {3, 16}) {
    const std::vector<double> found = analyse(sample, weighted, frequency, threads(workers));
    check(std::memcmp(found.data(), expected.data(), found.size() * sizeof(double)) == 0,
          "the same bits on any number of workers");
  }
}

// Compares replicates with the tally of rows that are weighted by the same draws.
void test_replicates(const Sample& sample, bool weighted, bool clustered) {
  const std::size_t n = sample.score.size();
  std::vector<std::int32_t> cluster(n);
  for (std::size_t i = 0; i < n; ++i) {
    cluster[i] = static_cast<std::int32_t>(i < n / 2 ? i / 3 : n + i / 40000);
  }
  Study study;
  study.predictors = {sample.rows(weighted)};
  study.unit = clustered ? cluster.data() : nullptr;
  Executor executor = threads(3);
  const Bootstrap bootstrap(study, 0, Detail::kThresholds, executor);
  const Units& units = bootstrap.units();
  std::vector<double> counts(units.size());
  units.draw(Random(1).stream(1), counts.data(), executor);
  check(std::accumulate(counts.begin(), counts.end(), 0.0) == static_cast<double>(units.size()),
        "as many draws as units");

  Sample drawn = sample;
  bool together = true;
  for (std::size_t i = 0; i < n; ++i) {
    const bool used = sample.is_used(i, weighted);
    drawn.weight[i] = used ? counts[units.of_row(i)] * (weighted ? sample.weight[i] : 1) : 0;
    if (used && i > 0 && sample.is_used(i - 1, weighted)) {
      together &=
          (units.of_row(i) == units.of_row(i - 1)) == (clustered && cluster[i] == cluster[i - 1]);
    }
  }
  check(together, "a unit is a row or a whole cluster");
  const Concordance expected = concordance(drawn.rows(true), executor);
  Concordance found{};
  bootstrap.run(2, Random(1), executor, [&](const Replicate& replicate, Executor& local) {
    if (replicate.number == 1) {
      found = concordance(replicate.drawn, local);
    }
  });
  check(found.concordant == expected.concordant && found.tied == expected.tied &&
            found.discordant == expected.discordant,
        "a replicate's pair counts");
}

void test_binomial() {
  constexpr int kDraws = 20000;
  Random random(1);
  for (const auto& [trials, chance] :
       {std::pair(9.0, 0.8), {200.0, 0.3}, {1e15, 1e-14}, {1e15, 0.4}}) {
    double sum = 0;
    double squares = 0;
    for (int i = 0; i < kDraws; ++i) {
      const double z = (random.binomial(trials, chance) - trials * chance) /
                       std::sqrt(trials * chance * (1 - chance));
      sum += z;
      squares += z * z;
    }
    check(std::abs(sum / kDraws) < 0.03 && std::abs(squares / kDraws - 1) < 0.04,
          "binomial moments");
  }
}

}  // namespace

void test_resampling() {
  for (const std::size_t n : {40, 90000}) {
    const Sample sample(kShapes[3], n);
    test_any_workers(sample, false, false);
    test_any_workers(sample, true, false);
    test_any_workers(sample, true, true);
  }
  // Sizes with one segment, with several, with several pieces of one, and shared by the workers.
  for (const auto& [shape, n] : {std::pair(0, 50), {0, 90000}, {2, 400000}}) {
    const Sample sample(kShapes[shape], n);
    test_replicates(sample, false, false);
    test_replicates(sample, true, false);
    test_replicates(sample, true, true);
  }
  test_replicates(Sample(kShapes[3], kMostRowsInATask + 1), false, false);
  test_binomial();
}
