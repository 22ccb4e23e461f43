// The core's property tests, as a program without R, for .ci/sanitizers.
#include <algorithm>
#include <cstdio>
#include <stdexcept>
#include <utility>

#include "check.h"
#include "fixtures.h"
#include "input/scan.h"
#include "rank/ranking.h"
#include "stats/pairs.h"
#include "stats/placements.h"

using namespace exactroc;

namespace {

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
  std::vector<double> scores;
  for (const auto& [score, counts] : plain) {
    scores.push_back(score);
  }
  for (std::size_t i = 0; same && i < rows.size; ++i) {
    same = ranking.side[i] == kDropped || scores[ranking.run[i]] == sample.score[i];
  }
  check(same, "each row's run");
}

void test_placements(const Sample& sample, bool weighted, Executor& executor) {
  auto plain = sample.plain_tally(weighted);
  Counts total;
  for (auto& [score, counts] : plain) {
    const Counts run = std::exchange(counts, total + Counts{counts.pos / 2, counts.neg / 2});
    total = total + run;
  }
  const PlacedRows placed = place_rows(sample.rows(weighted), Origin::kZero, executor);
  bool same = true;
  for (std::size_t i = 0; i < sample.score.size(); ++i) {
    if (!sample.is_used(i, weighted)) {
      same = same && placed.side[i] == kDropped && placed.placement[i] == 0;
    } else if (total.pos > 0 && total.neg > 0) {
      const Counts above = plain.at(sample.score[i]);
      same = same && placed.placement[i] ==
                         (sample.truth[i] == 1 ? 1 - above.neg / total.neg : above.pos / total.pos);
    }
  }
  check(same, "each row's placement");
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
    same = same && (UInt128(a) * UInt128(b) + UInt128(b)).rounded() ==
                       static_cast<double>(Native{a} * b + b);
    // A common factor must not change a correctly rounded quotient.
    const std::uint64_t whole = (random() >> 12) + 1;
    const std::uint64_t part = random() % whole;
    same = same && UInt128::share(UInt128(part) * UInt128(b), UInt128(whole) * UInt128(b)) ==
                       static_cast<double>(part) / static_cast<double>(whole);
  }
  check(same, "128-bit products and quotients");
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
      test_placements(sample, false, executors[0]);
      test_placements(sample, true, executors[0]);
    }
  }
  test_scans();
  test_wide();
  test_grouping();
  test_resampling();
  test_c_index();
  test_horizons();
  test_calibration();
  test_screening();
  test_spill();
  test_failures();
  std::printf("core: %d passed, %d failed\n", passed, failed);
  return failed == 0 ? 0 : 1;
}
