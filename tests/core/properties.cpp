// The core's property tests, as a program without R, for .ci/sanitizers.
#include <algorithm>
#include <cstdio>
#include <stdexcept>

#include "fixtures.h"
#include "grouping.h"
#include "pairs.h"
#include "placements.h"
#include "scan.h"
#include "statistics.h"

using namespace exactroc;

namespace {

int passed = 0;
int failed = 0;

void check(bool holds, const char* property) {
  ++(holds ? passed : failed);
  if (!holds) {
    std::printf("FAIL %s\n", property);
  }
}

void test_counts(const Sample& sample, bool weighted, std::vector<Executor>& executors) {
  const Rows rows = sample.rows(weighted);
  const auto plain = sample.plain_tally(weighted);
  double above = 0;
  double concordant = 0;
  double tied = 0;
  for (const auto& [score, counts] : plain) {
    concordant += above * counts.neg;
    tied += counts.pos * counts.neg;
    above += counts.pos;
  }
  for (Executor& executor : executors) {
    const Concordance pairs = concordance(rows, executor);
    check(pairs.concordant == concordant && pairs.tied == tied, "pair counts");
  }

  const Ranking ranking = rank_rows(rows, executors[0]);
  bool same = ranking.tally.size == plain.size();
  auto expected = plain.begin();
  for (const Segment& segment : ranking.tally.segments) {
    for (std::size_t i = 0; same && i < segment.size; ++i, ++expected) {
      const Run& run = segment.runs[i];
      same = rows.score.threshold(run.key) == expected->first &&
             run.counts.pos == expected->second.pos && run.counts.neg == expected->second.neg;
    }
  }
  check(same, "tally");
  for (std::size_t i = 0; same && i < rows.size; ++i) {
    same = ranking.side[i] == kDropped ||
           rows.score.threshold(ranking.keys[ranking.run[i]]) == sample.score[i];
  }
  check(same, "each row's run");
}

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
  Grouping grouping({{site.data(), sizeof site[0]}}, n, executor);
  std::vector<std::int32_t> group_of = grouping.representatives();
  for (std::int32_t& row : group_of) {
    row = site[static_cast<std::size_t>(row)];
  }
  std::vector<std::int32_t> order(n);
  std::vector<std::int32_t> starts(4);
  grouping.order_rows(group_of.data(), 3, order.data(), starts.data(), executor);
  check(std::is_sorted(order.begin(), order.end(),
                       [&](int a, int b) { return std::pair(site[a], a) < std::pair(site[b], b); }),
        "rows in group order");

  Study study;
  study.predictors = {sample.rows(weighted)};
  study.groups = 3;
  study.order = order.data();
  study.starts = starts.data();
  study.frequency = frequency;
  study.unit = weighted && !frequency ? unit.data() : nullptr;
  std::vector<Statistic> statistics{auc_statistic(), gap_statistic(), pr_statistic(0.1),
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
    to[width] = joint_auc(study, cell, local).variance[0];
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

void test_scans() {
  std::vector<double> column(600000, 1);
  column[300000] = 0.5;
  column[599999] = -1;
  Executor executor = threads(3);
  check(first_rows({column.data(), sizeof(double)}, column.size(), 9, executor) ==
            std::vector<std::size_t>{0, 300000, 599999},
        "first rows");
  const WeightScan scan = scan_weights(column.data(), column.size(), executor);
  check(scan.first_invalid == 599999U && !scan.whole, "weight scan");
}

void test_wide() {
  __extension__ using Native = unsigned __int128;
  std::mt19937_64 random(1);
  bool same = true;
  for (int i = 0; i < 10000; ++i) {
    const std::uint64_t a = random() >> (2 + i % 50);
    const std::uint64_t b = random() | 1;
    same =
        same && (Wide(a) * Wide(b) + Wide(b)).rounded() == static_cast<double>(Native{a} * b + b);
    // A common factor must not change a correctly rounded quotient.
    const std::uint64_t whole = (random() >> 12) + 1;
    const std::uint64_t part = random() % whole;
    same = same && Wide::share(Wide(part) * Wide(b), Wide(whole) * Wide(b)) ==
                       static_cast<double>(part) / static_cast<double>(whole);
  }
  check(same, "128-bit products and quotients");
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

template <typename Run>
bool throws(const Run& run) {
  try {
    run();
  } catch (const std::range_error&) {
    return true;
  }
  return false;
}

void test_failures() {
  check(throws([] {
          threads(4).for_each(1000, [](std::size_t i, Executor&) {
            if (i % 100 == 99) {
              throw std::range_error("worker");
            }
          });
        }),
        "a worker's exception reaches the caller");
  Executor polled = threads(4, fastest_kernels(), [] { throw std::range_error("interrupt"); });
  check(throws([&] { polled.for_each(std::size_t{1} << 50, [](std::size_t, Executor&) {}); }),
        "a poll stops an endless loop");

  std::size_t done = 0;
  Executor without_threads(fastest_kernels(), 4, {[](std::size_t, const auto&) {}, {}});
  without_threads.for_each(10, [&](std::size_t, Executor&) { ++done; });
  check(done == 10, "work is finished when no thread starts");
}

}  // namespace

int main() {
  std::vector<Executor> executors;
  executors.push_back(threads(3));
  executors.push_back(threads(1, portable_kernels()));
  for (const Shape shape : kShapes) {
    for (const std::size_t n : {0, 1, 7, 33, 70, 1025, 5000, 70001}) {
      const Sample sample(shape, n);
      test_counts(sample, false, executors);
      test_counts(sample, true, executors);
    }
  }
  for (const std::size_t n : {40, 90000}) {
    const Sample sample(kShapes[3], n);
    test_any_workers(sample, false, false);
    test_any_workers(sample, true, false);
    test_any_workers(sample, true, true);
  }
  test_scans();
  test_wide();
  test_binomial();
  test_failures();
  std::printf("core: %d passed, %d failed\n", passed, failed);
  return failed == 0 ? 0 : 1;
}
