// A dense or compressed matrix, read one feature at a time and never made dense.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>

#include "base/executor.h"
#include "input/rows.h"

namespace exactroc {

// A line is what the matrix stores together: a column, or a row of a row-compressed one.
struct Matrix {
  Words values;                           // doubles or 32-bit integers; none if all stored are 1
  const std::int32_t* starts = nullptr;   // the lines' bounds among the values; null if dense
  const std::int32_t* indices = nullptr;  // by value, its place in the line; they ascend
  std::size_t lines = 0;
  std::size_t length = 0;  // of a line
  bool lines_are_features = true;

  [[nodiscard]] std::size_t features() const { return lines_are_features ? lines : length; }
  [[nodiscard]] std::size_t start(std::size_t line) const {
    return starts == nullptr ? line * length : static_cast<std::size_t>(starts[line]);
  }
  [[nodiscard]] std::size_t index(std::size_t line, std::size_t at) const {
    return starts == nullptr ? at - line * length : static_cast<std::size_t>(indices[at]);
  }
  // NaN where it is missing.
  [[nodiscard]] double value(std::size_t at) const {
    if (values.width == sizeof(double)) {
      return values.load<double>(at);
    }
    const std::int32_t whole = values.data == nullptr ? 1 : values.load<std::int32_t>(at);
    return whole == std::numeric_limits<std::int32_t>::min()
               ? std::numeric_limits<double>::quiet_NaN()
               : whole;
  }
};

// What is stored of one feature. Every other observation is zero.
struct Feature {
  std::size_t number;
  const double* values;
  const std::int32_t* observations;  // ascending
  std::size_t size;
};

struct FeatureTask {
  std::function<void(const Feature& feature, Executor& executor)> run;
  std::size_t overhead = 0;  // the work on a feature that stores nothing, counted in values
};

// Small features are shared among the workers; a large one is run alone with all of them. Throws if
// the indices of a compressed matrix are out of order or of range.
void for_each_feature(const Matrix& matrix, Executor& executor, const FeatureTask& task);

// A feature that stores more values than this is large.
constexpr std::size_t kMostValuesInATask = std::size_t{1} << 19;

}  // namespace exactroc
