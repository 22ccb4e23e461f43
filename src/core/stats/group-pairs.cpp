#include "stats/group-pairs.h"

#include <array>
#include <atomic>
#include <utility>

namespace exactroc {
namespace {

constexpr std::size_t kRowsTogether = 16 * kBlock;
constexpr std::size_t kGroupsPerTask = 512;

// Starting to read a tiny group costs more than counting its pairs, so neighbours are read as one.
void count_together(const Study& study, std::size_t first, std::size_t last, Executor& executor,
                    const PutPairs& put) {
  std::array<Key, kRowsTogether> keys;
  std::array<Key, kBlock> spare;
  std::array<Side, kRowsTogether> sides;
  const std::size_t scores = study.predictors.size();
  for (std::size_t score = 0; score < scores; ++score) {
    Rows rows = study.rows(first, score);
    rows.size = static_cast<std::size_t>(study.starts[last] - study.starts[first]);
    read_rows(rows, 0, rows.size, executor.kernels(), keys.data(), sides.data());
    for (std::size_t group = first, at = 0; group < last; ++group) {
      const std::size_t size = study.group_size(group);
      put(group * scores + score,
          concordance(keys.data() + at, sides.data() + at, size, spare.data(), executor));
      at += size;
    }
  }
}

// Returns whether they are all the groups.
bool count_tiny_groups(const Study& study, Executor& executor, const PutPairs& put) {
  std::atomic<bool> all{true};
  const std::size_t grain = Executor::range_count(kGroupsPerTask, study.predictors.size());
  executor.for_ranges(study.groups, grain, [&](std::size_t first, std::size_t end, Executor& own) {
    while (first < end) {
      std::size_t last = first;
      for (std::size_t rows = 0; last < end && study.group_size(last) <= kBlock &&
                                 (rows += study.group_size(last)) <= kRowsTogether;) {
        ++last;
      }
      if (last == first) {
        all = false;
        ++first;
      } else {
        count_together(study, std::exchange(first, last), last, own, put);
      }
    }
  });
  return all;
}

}  // namespace

void pairs_by_cell(const Study& study, Executor& executor, const PutPairs& put) {
  const std::size_t scores = study.predictors.size();
  // Workers share the groups out, so with more scores than groups they share the cells instead.
  const bool together = study.order != nullptr && study.groups > scores && !study.is_reweighted() &&
                        study.predictors[0].weights == nullptr;
  if (together && count_tiny_groups(study, executor, put)) {
    return;
  }
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    const std::size_t group = cell / scores;
    if (!together || study.group_size(group) > kBlock) {
      put(cell, study.is_sorted(group, cell % scores) ? concordance(study.tally(cell, local), local)
                                                      : concordance(study.rows(cell), local));
    }
  });
}

}  // namespace exactroc
