// A read-only view of the caller's columns. Everything after read_rows() is free of their types.
#pragma once

#include <cstddef>
#include <cstdint>

#include "base/kernels.h"
#include "base/key.h"

namespace exactroc {

// A column of 4-byte or 8-byte values, of which only equality matters.
struct Words {
  const void* data = nullptr;
  std::size_t width = sizeof(std::uint32_t);

  [[nodiscard]] const void* address(std::size_t row) const {
    return static_cast<const char*>(data) + row * width;
  }
  [[nodiscard]] std::uint64_t operator[](std::size_t row) const {
    return width == sizeof(std::uint32_t) ? load<std::uint32_t>(row) : load<std::uint64_t>(row);
  }
  template <typename T>
  [[nodiscard]] T load(std::size_t row) const {
    T value;
    std::memcpy(&value, static_cast<const char*>(data) + row * sizeof value, sizeof value);
    return value;
  }
};

// Any word but these two is a missing label.
struct Truth {
  Words words;
  std::uint64_t positive = 1;
  std::uint64_t negative = 0;
};

// NaN is missing, and so is the lowest value of an integer type.
enum class ScoreType : std::uint8_t { kDouble, kInt32, kInt64 };

struct Score {
  Words words;
  ScoreType type = ScoreType::kDouble;
  bool higher = true;  // whether high scores point to the positive class

  [[nodiscard]] Key flip() const { return higher ? -1 : 0; }
  // The score that has this key (the nearest double for kInt64), or for kNoKey the infinity beyond
  // which nobody is positive.
  [[nodiscard]] double threshold(Key key) const {
    if (type == ScoreType::kInt64 && key != kNoKey) {
      return static_cast<double>(key_int64(key, flip()));
    }
    return key_double(negate_if(key == kNoKey ? -kInfinityBits : key, flip()));
  }
  // The last key that a threshold calls positive; kNoKey if there is none, or for NaN.
  [[nodiscard]] Key last_key(double threshold) const;
};

// Fewer than 2^31 rows of one score.
struct Rows {
  Score score;
  Truth truth;
  const double* weights = nullptr;      // finite and non-negative; null for none
  bool whole = true;                    // the weights are whole numbers with a sum below 2^53
  const std::int32_t* index = nullptr;  // the rows of the columns to use; null for the first `size`
  std::size_t size = 0;

  [[nodiscard]] std::size_t source(std::size_t i) const {
    return index == nullptr ? i : static_cast<std::size_t>(index[i]);
  }
  [[nodiscard]] double weight(std::size_t i) const {
    return weights == nullptr ? 1 : weights[source(i)];
  }
};

// Rows to read at a time, so that passes over them stay in the first-level cache, and the next
// block can load meanwhile.
constexpr std::size_t kBlock = 256;

// Writes the key and side of `n` rows from `begin`, and returns how many are missing. Missing rows
// and rows of zero weight are kDropped, with a valid but meaningless key.
std::size_t read_rows(const Rows& rows, std::size_t begin, std::size_t n, const Kernels& kernels,
                      Key* keys, Side* sides);

// Returns whether any row is kDropped.
bool read_sides(const Truth& truth, const void* words, std::size_t n, const Kernels& kernels,
                Side* sides);

}  // namespace exactroc
