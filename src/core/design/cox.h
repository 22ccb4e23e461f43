// A Cox model of censoring, with a baseline for each stratum and Efron's rule for ties. Then
// G(t | x) is exp(-r H(t)), for the row's relative hazard r and the cumulative baseline hazard H.
#pragma once

#include <memory>

#include "design/censoring-model.h"

namespace exactroc {

std::unique_ptr<const CensoringModel> fit_cox(Timeline timeline, const Rows& rows,
                                              const CensoringTerms& terms, Executor& executor);

}  // namespace exactroc
