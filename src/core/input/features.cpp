#include "input/features.h"

#include <algorithm>
#include <numeric>
#include <stdexcept>
#include <utility>
#include <vector>

namespace exactroc {
namespace {

constexpr std::size_t kBatchValues = std::size_t{1} << 15;
constexpr std::size_t kWaveValues = std::size_t{1} << 19;
constexpr std::size_t kMostSlices = 16;
constexpr std::size_t kLinesAhead = 4;

// Calls `task(i, executor)` for items `first` up to `last`, of which `start(i)` gives the bounds.
template <typename Start, typename Task>
void share_out(std::size_t first, std::size_t last, const Start& start, std::size_t overhead,
               Executor& executor, const Task& task) {
  constexpr std::size_t kOverhead = 64;
  const auto is_large = [&](std::size_t i) { return start(i + 1) - start(i) > kMostValuesInATask; };
  std::vector<std::size_t> batches{first};
  std::size_t work = 0;
  for (std::size_t i = first; i < last; ++i) {
    if (is_large(i)) {
      task(i, executor);
    } else if ((work += start(i + 1) - start(i) + kOverhead + overhead) >= kBatchValues) {
      batches.push_back(i + 1);
      work = 0;
    }
  }
  batches.push_back(last);
  executor.for_each(batches.size() - 1, [&](std::size_t batch, Executor& local) {
    for (std::size_t i = batches[batch]; i < batches[batch + 1]; ++i) {
      if (!is_large(i)) {
        task(i, local);
      }
    }
  });
}

void check_line(const Matrix& matrix, std::size_t line) {
  const std::size_t end = matrix.start(line + 1);
  if (matrix.starts == nullptr || matrix.start(line) == end) {
    return;
  }
  const std::int32_t* first = matrix.indices + matrix.start(line);
  const std::int32_t* last = matrix.indices + end;
  if (*first < 0 || matrix.index(line, end - 1) >= matrix.length ||
      std::adjacent_find(first, last, std::greater_equal<>()) != last) {
    throw std::invalid_argument("the sparse matrix has indices that are out of order or of range");
  }
}

void read_along_lines(const Matrix& matrix, Executor& executor, const FeatureTask& task) {
  std::vector<std::int32_t> all(matrix.starts == nullptr ? matrix.length : 0);
  std::iota(all.begin(), all.end(), 0);
  const auto start = [&](std::size_t line) { return matrix.start(line); };
  share_out(
      0, matrix.lines, start, task.overhead, executor, [&](std::size_t line, Executor& local) {
        check_line(matrix, line);
        const std::size_t first = start(line);
        const std::size_t size = start(line + 1) - first;
        Scratch::Frame frame(local.scratch());
        auto* values = frame.take<double>(size);
        for (std::size_t i = 0; i < size; ++i) {
          values[i] = matrix.value(first + i);
        }
        task.run(
            {line, values, matrix.starts == nullptr ? all.data() : matrix.indices + first, size},
            local);
      });
}

// For features that lie across the lines. They are transposed a wave at a time, into a buffer that
// is used again; each slice of the lines is one task.
class Transposer {
 public:
  Transposer(const Matrix& matrix, Executor& executor)
      : matrix_(matrix),
        slice_lines_(Executor::range_count(matrix.lines + 1, kMostSlices)),
        next_(Executor::range_count(matrix.lines, slice_lines_)),
        starts_(matrix.length + 1),
        unread_(matrix.lines) {
    executor.for_ranges(matrix.lines, slice_lines_,
                        [&](std::size_t begin, std::size_t end, Executor&) { count(begin, end); });
    executor.in_turn(matrix.length, [&](std::size_t feature) {
      std::size_t position = starts_[feature];
      for (std::vector<std::size_t>& slice : next_) {
        position += std::exchange(slice[feature], position);
      }
      starts_[feature + 1] = position;
    });
  }

  void run(Executor& executor, const FeatureTask& task) {
    // A wave visits every line, which pays only if it takes several values from each.
    const std::size_t room = std::min(std::max(kWaveValues, 16 * matrix_.lines), starts_.back());
    const Buffer<double> values(room);
    const Buffer<std::int32_t> lines(room);
    const std::size_t per_line = std::min<std::size_t>(room / (matrix_.lines + 1) + 16, 64);
    const auto start = [&](std::size_t feature) { return starts_[feature]; };
    for (std::size_t first = 0, last = 0; first < matrix_.length; first = last) {
      const std::size_t base = start(first);
      while (last < matrix_.length && start(last + 1) - base <= room) {
        ++last;
      }
      executor.for_ranges(matrix_.lines, slice_lines_,
                          [&](std::size_t begin, std::size_t end, Executor&) {
                            move(begin, end, last, {values.data(), lines.data(), base, per_line});
                          });
      share_out(first, last, start, task.overhead, executor,
                [&](std::size_t feature, Executor& local) {
                  const std::size_t at = start(feature) - base;
                  task.run({feature, values.data() + at, lines.data() + at,
                            start(feature + 1) - start(feature)},
                           local);
                });
    }
  }

 private:
  struct Wave {
    double* values;
    std::int32_t* lines;
    std::size_t base;      // the position of its first value among all
    std::size_t per_line;  // a little more than the values that it takes from a typical line
  };

  void count(std::size_t begin, std::size_t end) {
    const bool dense = matrix_.starts == nullptr;
    std::vector<std::size_t> sizes(matrix_.length, dense ? end - begin : 0);
    for (std::size_t line = begin; line < end; ++line) {
      check_line(matrix_, line);
      unread_[line] = matrix_.start(line);
      for (std::size_t at = unread_[line], stop = matrix_.start(line + 1); !dense && at < stop;
           ++at) {
        ++sizes[matrix_.index(line, at)];
      }
    }
    next_[begin / slice_lines_] = std::move(sizes);
  }

  // Each line's part of a wave is too short for the processor to see it coming.
  void prefetch_values(std::size_t at, std::size_t count) const {
    count = std::min(count, starts_.back() - at);
    if (matrix_.indices != nullptr) {
      prefetch(matrix_.indices + at, count * sizeof(std::int32_t));
    }
    if (matrix_.values.data != nullptr) {
      prefetch(matrix_.values.address(at), count * matrix_.values.width);
    }
  }

  // Moves what these lines have left of the features before `last`.
  void move(std::size_t begin, std::size_t end, std::size_t last, Wave wave) {
    const Matrix matrix = matrix_;
    std::size_t* const next = next_[begin / slice_lines_].data();
    for (std::size_t line = begin; line < end; ++line) {
      if (line + kLinesAhead < end) {
        prefetch_values(unread_[line + kLinesAhead], wave.per_line);
      }
      std::size_t at = unread_[line];
      for (const std::size_t stop = matrix.start(line + 1);
           at < stop && matrix.index(line, at) < last; ++at) {
        const std::size_t to = next[matrix.index(line, at)]++ - wave.base;
        wave.values[to] = matrix.value(at);
        wave.lines[to] = static_cast<std::int32_t>(line);
      }
      unread_[line] = at;
    }
  }

  Matrix matrix_;
  std::size_t slice_lines_;
  std::vector<std::vector<std::size_t>> next_;  // by slice and feature, where its next value goes
  std::vector<std::size_t> starts_;             // the features' bounds among all the values
  std::vector<std::size_t> unread_;             // by line, its first value not yet moved
};

}  // namespace

void for_each_feature(const Matrix& matrix, Executor& executor, const FeatureTask& task) {
  if (matrix.lines_are_features) {
    read_along_lines(matrix, executor, task);
  } else {
    Transposer(matrix, executor).run(executor, task);
  }
}

}  // namespace exactroc
