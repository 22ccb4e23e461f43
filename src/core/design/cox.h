// A Cox model of censoring, with a baseline for each stratum and Efron's rule for ties. Then
// G(t | x) is exp(-r H(t)), for the row's relative hazard r and the cumulative baseline hazard H.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "design/censoring-model.h"

namespace exactroc {

constexpr double kCensoredPerTerm = 10;  // that a fit needs (Peduzzi and others 1995)

struct Covariates {
  std::size_t terms;
  std::function<double(std::size_t term, std::size_t row)> value;  // by row of the group
  bool frequency;                                                  // see CensoringTerms
  // Whether, in one stratum, periods get coefficients of their own where the data call for them.
  bool by_period = false;
};

std::unique_ptr<const CensoringModel> fit_cox(Timeline timeline, const Rows& rows,
                                              const Covariates& terms, Executor& executor);

}  // namespace exactroc
