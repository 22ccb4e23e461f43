// The runs of a feature's values other than zero. The zeros are one more run, and are only counted.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <numeric>

#include "base/executor.h"
#include "stats/rank-test.h"

namespace exactroc {

// Keys, or the numbers of their runs, each with a tag.
struct TaggedKeys {
  Key* keys;
  std::uint32_t* tags;
  std::size_t size;

  [[nodiscard]] TaggedKeys slice(std::size_t begin, std::size_t end) const {
    return {keys + begin, tags + begin, end - begin};
  }
};

// A copy of `rows` in `frame`, in the order of `bin_of(i)` and otherwise as they were. `starts`
// gets the bounds of the bins, and needs room for `bins + 2`.
template <typename BinOf>
TaggedKeys into_bins(const TaggedKeys& rows, std::size_t bins, const BinOf& bin_of,
                     std::uint32_t* starts, Scratch::Frame& frame, Executor& executor) {
  const TaggedKeys binned{frame.take<Key>(rows.size), frame.take<std::uint32_t>(rows.size),
                          rows.size};
  std::fill_n(starts, bins + 2, 0);
  executor.in_turn(rows.size, [&](std::size_t i) { ++starts[bin_of(i) + 2]; });
  std::partial_sum(starts, starts + bins + 2, starts);
  executor.in_turn(rows.size, [&](std::size_t i) {
    const std::uint32_t to = starts[bin_of(i) + 1]++;
    binned.keys[to] = rows.keys[i];
    binned.tags[to] = rows.tags[i];
  });
  return binned;
}

// The result may be `rows` itself, or a copy in `frame`.
TaggedKeys sorted_by_key(const TaggedKeys& rows, Scratch::Frame& frame, Executor& executor);

// Where the rows that others are compared with, the base, lie among the runs.
class SparseRuns {
 public:
  static constexpr std::uint32_t kEveryTag = ~std::uint32_t{0};

  // Turns the keys of the `sorted` rows into the numbers of their runs. The base is those with the
  // given `tag`, and as many `zeros`.
  SparseRuns(const TaggedKeys& sorted, std::uint32_t tag, std::int64_t zeros,
             Scratch::Frame& frame);

  [[nodiscard]] Key zero_run() const { return zero_run_; }
  // The rows of the base that a row in `run` outscores, less those that outscore it.
  [[nodiscard]] std::int64_t lead(Key run) const {
    return before_[runs_] - before_[run + 1] - before_[run];
  }
  // Of the base together with `more` rows, which ascend, and more `zeros`.
  [[nodiscard]] Ties ties_with(const TaggedKeys& more, std::int64_t zeros) const;

 private:
  template <bool kFromLast>
  [[nodiscard]] Flank flank(const TaggedKeys& more, std::int64_t zeros) const;

  std::int64_t* before_;  // by run, the rows of the base before it
  double* first_cubes_;   // by number of runs, the cubes of that many from either end
  double* last_cubes_;
  Key runs_ = 0;
  Key zero_run_ = 0;
};

}  // namespace exactroc
