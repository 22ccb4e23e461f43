// The tally: each distinct score, most positive first, with the weight of each class at it.
// Every statistic is a walk over these runs of tied scores.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "base/executor.h"
#include "input/rows.h"
#include "rank/partition.h"

namespace exactroc {

struct Counts {
  double pos = 0;
  double neg = 0;

  friend Counts operator+(Counts a, Counts b) { return {a.pos + b.pos, a.neg + b.neg}; }
  [[nodiscard]] double of(Side side) const { return this->*member(side); }
  double& of(Side side) { return this->*member(side); }

 private:
  // A table, since a branch on a row's class would be a coin toss.
  static double Counts::*member(Side side) {
    static constexpr std::array kMembers{&Counts::pos, &Counts::neg, &Counts::neg};
    return kMembers[side];
  }
};

struct Run {
  Key key;
  Counts counts;
};

// Consecutive runs: the unit of parallel work.
struct Segment {
  Run* runs = nullptr;
  std::size_t size = 0;
  Counts sum;             // of its runs, added in order
  Counts before;          // true and false positives above its first run
  std::size_t first = 0;  // how many runs precede it

  // Calls `visit(run, above, through)`, with the true and false positives without and with the run.
  template <typename Visit>
  void walk(const Visit& visit) const {
    const Counts start = before;
    Counts within;
    Counts above = start;
    for (const Run* run = runs; run != runs + size; ++run) {
      within = within + run->counts;
      const Counts through = start + within;
      visit(*run, above, through);
      above = through;
    }
  }
  [[nodiscard]] Counts after() const { return before + sum; }
  void add_up() {
    Counts total;
    for (std::size_t i = 0; i < size; ++i) {
      total = total + runs[i].counts;
    }
    sum = total;
  }
};

struct Tally {
  Buffer<Run> storage;
  std::vector<Segment> segments;  // none is empty
  Counts total;
  std::size_t size = 0;  // runs
  std::size_t missing = 0;
  bool whole = true;  // every count is an exact whole number

  // Sets each segment's position, and the totals, from the segments' sums. A tally of one range of
  // a larger table starts from the counts `above` it, and its caller then sets the table's totals.
  void chain(Counts above = {});
  // Drops empty segments and chains the rest.
  void finish(const Rows& rows);
  [[nodiscard]] bool has_both_classes() const { return total.pos > 0 && total.neg > 0; }

  // `summarise(segment)` for each segment, computed in parallel.
  template <typename Summarise>
  auto map(Executor& executor, const Summarise& summarise) const {
    std::vector<std::invoke_result_t<Summarise, const Segment&>> results(segments.size());
    executor.for_each(segments.size(), [&](std::size_t i, Executor& /*local*/) {
      results[i] = summarise(segments[i]);
    });
    return results;
  }

  // The sum of `summarise(segment)`, added in order.
  template <typename Summarise>
  auto sum(Executor& executor, const Summarise& summarise) const {
    std::invoke_result_t<Summarise, const Segment&> result{};
    for (const auto& part : map(executor, summarise)) {
      result = result + part;
    }
    return result;
  }
};

// Where to write each row's run and side, if anywhere.
struct RowRuns {
  std::uint32_t* run = nullptr;
  Side* side = nullptr;

  explicit operator bool() const { return run != nullptr; }
};

Tally tally_rows(const Rows& rows, Executor& executor, RowRuns followed = {});

// The steps of tally_rows() for one bucket that is not empty: `runs` has room for most_runs().
// If the bucket holds several keys, `run_of` gets the run of each in the order of
// Partition::copy(), positives first.
std::size_t most_runs(const Partition& partition, std::size_t bucket);
Segment tally_bucket(const Partition& partition, std::size_t bucket, bool weighted, Run* runs,
                     Executor& executor, std::uint32_t* run_of = nullptr);

// A power of two that brings `total` near 1: scaling by it is exact, and keeps products in range.
double unit_scale(double total);

}  // namespace exactroc
