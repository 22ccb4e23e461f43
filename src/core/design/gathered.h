// A study of scattered groups, with its columns copied so that the rows of each of its Families lie
// in a few pieces. Every group has the same values in the same order as before, but Rows::source()
// no longer says where they came from.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "design/study.h"

namespace exactroc {

class GatheredStudy {
 public:
  explicit GatheredStudy(Study study) : study_(std::move(study)) {}

  // Takes the members of Families. A study of many columns is left as it is, to spare memory.
  void gather(const std::uint16_t* moved, const std::int32_t* order, Executor& executor);
  [[nodiscard]] const Study& study() const { return study_; }

 private:
  Study study_;
  std::vector<Buffer<std::byte>> copies_;
};

}  // namespace exactroc
