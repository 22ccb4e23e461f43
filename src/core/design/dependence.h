// Whether censoring is related to a score, beyond what a model of it allows for.
#pragma once

#include <cstdint>

#include "design/censoring-model.h"

namespace exactroc {

// From a score test of the rank of the score as one more covariate of the model.
struct Dependence {
  double statistic = 0;  // standard normal if they are unrelated
  double log_ratio = 0;  // about the log hazard ratio for one standard deviation of the ranks
  double censored = 0;   // the share of the weight that is censored before the horizon
};

// `rows` are those of `model`, with the score. For `unit` and `frequency` see Study.
Dependence test_dependence(const CensoringModel& model, const Rows& rows, double horizon,
                           const std::int32_t* unit, bool frequency, Executor& executor);

}  // namespace exactroc
