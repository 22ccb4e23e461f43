// How R's description of a statistic becomes the core's.
#pragma once

#include "bind-input.h"
#include "stats/statistics.h"

namespace exactroc {

// A constant of this type, in any binding file, makes `kind` known to R's statistic().
class StatisticKind {
 public:
  using Make = Statistic (*)(const Rcpp::List& wanted);
  StatisticKind(const char* kind, Make make);
};

RateRange as_rate_range(const Rcpp::List& wanted);

}  // namespace exactroc
