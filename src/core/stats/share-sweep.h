// The squared influence of the shares of a confusion matrix, at many thresholds. A unit's influence
// on any of them is a combination of its four counts, so the sums of their products suffice, and
// those change by one row at a time.
#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <vector>

#include "design/study.h"

namespace exactroc {

// A number for each of the true positives, false negatives, false positives and true negatives.
using ByCount = std::array<double, 4>;

struct ShareSweep {
  std::vector<Key> keys;  // by point: the rows up to this are called positive
  // The derivatives of the `estimates` by the counts at a point.
  std::size_t estimates = 0;
  std::function<void(std::size_t point, ByCount* derivatives)> differentiate;
  // Estimated censoring weights tie every row's influence to all others', which takes a pass for
  // each point. At most this many get one, and its ratio to the sweep is interpolated between them.
  std::size_t passes = 0;
};

// Of the group's first score. Writes `squares[estimate][point]`.
void sweep_shares(const Study& study, std::size_t group, const ShareSweep& sweep,
                  const std::vector<double*>& squares, Executor& executor);

}  // namespace exactroc
