#include "stats/sparse-runs.h"

#include <utility>
#include <vector>

#include "input/features.h"
#include "rank/ranking.h"
#include "rank/sort.h"

namespace exactroc {
namespace {

double cube(std::int64_t rows) {
  const auto size = static_cast<double>(rows);
  return size * size * size;
}

}  // namespace

TaggedKeys sorted_by_key(const TaggedKeys& rows, Scratch::Frame& frame, Executor& executor) {
  if (rows.size <= kMostValuesInATask) {
    sort_keys(rows.keys, rows.tags, rows.size, executor);
    return rows;
  }
  const std::vector<std::int32_t> positive(rows.size, 1);
  Rows all;
  all.score = {{rows.keys, sizeof(Key)}, ScoreType::kInt64, false};
  all.truth.words.data = positive.data();
  all.size = rows.size;
  const Ranking ranking = rank_rows(all, executor);
  const Buffer<std::uint32_t> starts(ranking.tally.size + 2);
  const auto run_of = [&](std::size_t i) { return std::size_t{ranking.run[i]}; };
  return into_bins(rows, ranking.tally.size, run_of, starts.data(), frame, executor);
}

SparseRuns::SparseRuns(const TaggedKeys& sorted, std::uint32_t tag, std::int64_t zeros,
                       Scratch::Frame& frame)
    : before_(frame.take<std::int64_t>(sorted.size + 2)) {
  Key* const keys = sorted.keys;
  std::int64_t* const through = before_ + 1;
  const std::uint32_t every = tag == kEveryTag ? kEveryTag : 0;
  before_[0] = 0;
  Key run = -1;
  std::int64_t reached = 0;
  // No branch, since one on the length of a run would be a coin toss.
  const auto number = [&](std::size_t begin, std::size_t end) {
    Key previous = 0;
    for (std::size_t i = begin; i < end; ++i) {
      run += static_cast<Key>(keys[i] != previous);
      previous = std::exchange(keys[i], run);
      through[run] = reached += static_cast<std::int64_t>((sorted.tags[i] | every) == tag);
    }
  };
  const auto above_zero =
      static_cast<std::size_t>(std::lower_bound(keys, keys + sorted.size, 0) - keys);
  number(0, above_zero);
  zero_run_ = ++run;
  through[run] = reached += zeros;
  number(above_zero, sorted.size);
  runs_ = run + 1;

  first_cubes_ = frame.take<double>(static_cast<std::size_t>(runs_) + 1);
  last_cubes_ = frame.take<double>(static_cast<std::size_t>(runs_) + 1);
  double first = first_cubes_[0] = 0;
  double last = last_cubes_[0] = 0;
  for (Key taken = 1; taken <= runs_; ++taken) {
    first_cubes_[taken] = first += cube(before_[taken] - before_[taken - 1]);
    last_cubes_[taken] = last += cube(before_[runs_ - taken + 1] - before_[runs_ - taken]);
  }
}

// Runs are counted from the flank's own end.
template <bool kFromLast>
Flank SparseRuns::flank(const TaggedKeys& more, std::int64_t zeros) const {
  const auto from_end = [&](Key run) { return kFromLast ? runs_ - 1 - run : run; };
  const auto run_of = [&](std::size_t i) {
    return i == more.size ? runs_ : from_end(more.keys[kFromLast ? more.size - 1 - i : i]);
  };
  const auto base_in = [&](Key runs) {
    return kFromLast ? before_[runs_] - before_[runs_ - runs] : before_[runs];
  };
  const std::int64_t half = (before_[runs_] + static_cast<std::int64_t>(more.size) + zeros) / 2;
  std::int64_t taken = 0;
  double cubes = 0;
  // The further rows, run by run, up to the first run that passes the middle.
  Key most = 0;
  for (std::size_t i = 0;;) {
    most = zeros > 0 ? std::min(run_of(i), from_end(zero_run_)) : run_of(i);
    if (most == runs_) {
      break;
    }
    std::int64_t added = most == from_end(zero_run_) ? std::exchange(zeros, 0) : 0;
    for (; run_of(i) == most; ++i) {
      ++added;
    }
    if (base_in(most + 1) + taken + added > half) {
      break;
    }
    const std::int64_t tied = base_in(most + 1) - base_in(most);
    taken += added;
    cubes += cube(tied + added) - cube(tied);
  }
  Key runs = 0;
  while (runs < most) {
    const Key middle = (runs + most + 1) / 2;
    if (base_in(middle) + taken <= half) {
      runs = middle;
    } else {
      most = middle - 1;
    }
  }
  return {static_cast<double>(base_in(runs) + taken),
          cubes + (kFromLast ? last_cubes_ : first_cubes_)[runs]};
}

Ties SparseRuns::ties_with(const TaggedKeys& more, std::int64_t zeros) const {
  return {flank<false>(more, zeros), flank<true>(more, zeros)};
}

}  // namespace exactroc
