// From curves to the columns of a result.
#pragma once

#include <vector>

#include "bind-input.h"
#include "stats/curve.h"

namespace exactroc {

// A cell's curve: every run of `tally`, after the points in `picked`.
struct Curve {
  Points picked;
  Tally tally;
  Counts total;
  bool infinite_top = false;  // whether the threshold that calls nobody is itself a score
};

// Returns the points of all the curves, and writes each one's `size`. The tallies' runs are used
// up.
Rcpp::List write_curves(const std::vector<Curve>& curves, const Study& study, double* size,
                        Executor& executor);

}  // namespace exactroc
