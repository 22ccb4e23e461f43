// The terms by which censoring may depend on the scores. They follow from the ranks alone.
#pragma once

#include <cstddef>
#include <vector>

#include "design/censoring-model.h"

namespace exactroc {

// Each score gives its normal score z, and a natural spline of z. Where that is more than the
// censored rows can carry the splines are left out, and if need be the scores are averaged.
class ScoreTerms {
 public:
  ScoreTerms(const Timeline& timeline, const Rows& rows, const CensoringTerms& given,
             Executor& executor);

  [[nodiscard]] std::size_t size() const { return normal_.size() * (curved_ ? 2 : 1); }
  [[nodiscard]] double value(std::size_t term, std::size_t row) const;
  // Goes to the next simpler set of terms. The last has none.
  void simplify(Executor& executor);

 private:
  std::vector<Buffer<double>> normal_;  // by score that varies, and by row
  bool curved_ = true;
};

}  // namespace exactroc
