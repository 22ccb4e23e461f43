// Makes the statistic of R/statistic-modes.R known.
#include "bind-statistics.h"
#include "stats/modes.h"

using namespace exactroc;

namespace {

const StatisticKind kModes("modes", [](const Rcpp::List&) { return modes_statistic(); });

}  // namespace
