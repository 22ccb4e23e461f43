// The estimates that sum up a probability. The study has one score.
#include <algorithm>
#include <array>
#include <string>
#include <string_view>

#include "bind-moments.h"
#include "stats/validation.h"

using namespace exactroc;

namespace {

RiskEstimates as_estimates(const std::vector<std::string>& names) {
  constexpr std::array<std::string_view, 13> kNames{
      "observed",          "expected",   "brier",   "scaled_brier", "log_loss",
      "observed_expected", "intercept",  "slope",   "ici",          "isotonic_brier",
      "isotonic_log",      "flat_brier", "flat_log"};
  RiskEstimates estimates;
  for (const std::string& name : names) {
    const auto* found = std::find(kNames.begin(), kNames.end(), name);
    if (found == kNames.end()) {
      Rcpp::stop("unknown estimate " + name);
    }
    estimates.push_back(static_cast<RiskEstimate>(found - kNames.begin()));
  }
  return estimates;
}

}  // namespace

// See validate_risks() in R/statistic-validation.R. `varying` names those of the `wanted` estimates
// that need their moments if `summed`, and their derivatives if `by_row`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_validation(const Rcpp::List& input, const Rcpp::List& machine,
                          const std::vector<std::string>& wanted,
                          const std::vector<std::string>& varying, bool summed, bool by_row) {
  const RiskEstimates estimates = as_estimates(wanted);
  const RiskEstimates derived = as_estimates(varying);
  const Study study = as_study(input, needs_ranks(estimates));
  Executor executor = as_executor(machine);
  CellColumns cells(study.groups);
  double* certain = cells.add("certain");
  double* wrong = cells.add("wrong");
  std::vector<double*> values;
  values.reserve(wanted.size());
  for (const std::string& name : wanted) {
    values.push_back(cells.add(name.c_str()));
  }
  const MomentColumns moments(study.groups, summed ? derived.size() : 0);
  const std::vector<std::size_t> starts = study.group_starts();
  Columns derivatives(starts.back());
  std::vector<double*> of_row;
  for (std::size_t i = 0; by_row && i < varying.size(); ++i) {
    of_row.push_back(derivatives.add(varying[i].c_str()));
  }
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    const Validation found(study, cell, estimates, local);
    cells.set(cell, found.sums().total, found.sums().missing);
    certain[cell] = found.sums().certain;
    wrong[cell] = found.sums().wrong;
    for (std::size_t i = 0; i < values.size(); ++i) {
      values[i][cell] = or_na(found.value(estimates[i]));
    }
    if (derived.empty()) {
      return;
    }
    const Influence influence = found.influence(derived, local);
    if (summed) {
      moments.set(cell, sum_by_unit(study, cell, influence, local));
    }
    for (std::size_t i = 0; i < of_row.size(); ++i) {
      std::copy_n(influence.of_estimate[i].data(), influence.side.size(), of_row[i] + starts[cell]);
    }
  });
  return Rcpp::List::create(Rcpp::Named("cells") = cells.list(),
                            Rcpp::Named("moments") = moments.list(),
                            Rcpp::Named("derivatives") = derivatives.list());
}
