// The estimates that sum up a probability.
#include <algorithm>
#include <array>
#include <iterator>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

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

// Deals `all` the derivatives, which have the strata of `influence`, to the `moments` in turn.
void set_moments(const std::vector<MomentColumns>& moments, const Study& study, std::size_t group,
                 Influence& influence, std::vector<Buffer<double>>& all, Executor& executor) {
  for (std::size_t set = 0; set < moments.size(); ++set) {
    influence.of_estimate.clear();
    for (std::size_t i = set; i < all.size(); i += moments.size()) {
      influence.of_estimate.push_back(std::move(all[i]));
    }
    moments[set].set(group, sum_by_unit(study, group, influence, executor));
  }
}

}  // namespace

// See validate_risks() in R/statistic-validation.R. `varying` names those of the `wanted` estimates
// that need their moments if `summed`, and their derivatives if `by_row`. The moments are by pair
// of estimates or, if `apart`, a list for each estimate by pair of scores. Only then may there be
// several scores, which drop the same rows.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_validation(const Rcpp::List& input, const Rcpp::List& machine,
                          const std::vector<std::string>& wanted,
                          const std::vector<std::string>& varying, bool summed, bool by_row,
                          bool apart = false) {
  const RiskEstimates estimates = as_estimates(wanted);
  const RiskEstimates derived = as_estimates(varying);
  const Study study = as_study(input, needs_ranks(estimates));
  Executor executor = as_executor(machine);
  const std::size_t scores = study.predictors.size();
  CellColumns cells(study.cells());
  double* certain = cells.add("certain");
  double* wrong = cells.add("wrong");
  std::vector<double*> values;
  values.reserve(wanted.size());
  for (const std::string& name : wanted) {
    values.push_back(cells.add(name.c_str()));
  }
  const std::size_t count = summed ? derived.size() : 0;
  std::vector<MomentColumns> moments;
  while (moments.size() < (apart ? count : 1)) {
    moments.emplace_back(study.groups, apart ? scores : count);
  }
  const std::vector<std::size_t> starts = study.group_starts();
  Columns derivatives(starts.back());
  std::vector<double*> of_row;
  for (std::size_t i = 0; by_row && i < varying.size(); ++i) {
    of_row.push_back(derivatives.add(varying[i].c_str()));
  }
  study.schedule(1, scores, executor, [&](std::size_t group, Executor& local) {
    std::vector<Buffer<double>> all;
    Influence influence;
    for (std::size_t cell = group * scores; cell < (group + 1) * scores; ++cell) {
      const Validation found(study, cell, estimates, local);
      cells.set(cell, found.sums().total, found.sums().missing);
      certain[cell] = found.sums().certain;
      wrong[cell] = found.sums().wrong;
      for (std::size_t i = 0; i < values.size(); ++i) {
        values[i][cell] = or_na(found.value(estimates[i]));
      }
      if (!derived.empty()) {
        influence = found.influence(derived, local);
      }
      for (std::size_t i = 0; i < of_row.size(); ++i) {
        std::copy_n(influence.of_estimate[i].data(), influence.side.size(),
                    of_row[i] + starts[group]);
      }
      std::move(influence.of_estimate.begin(), influence.of_estimate.end(),
                std::back_inserter(all));
    }
    if (count > 0) {
      set_moments(moments, study, group, influence, all, local);
    }
  });
  Rcpp::List lists;
  for (const MomentColumns& one : moments) {
    lists.push_back(one.list());
  }
  return Rcpp::List::create(Rcpp::Named("cells") = cells.list(),
                            Rcpp::Named("moments") = apart ? lists : moments[0].list(),
                            Rcpp::Named("derivatives") = derivatives.list());
}

// The lowest and highest of the `scores` that have a weight, or Inf and -Inf. A matrix has the same
// `weights`, which may be NULL, in each column.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_span(SEXP scores, SEXP weights, const Rcpp::List& machine) {
  constexpr std::size_t kRowsPerTask = std::size_t{1} << 16;
  const auto n = static_cast<std::size_t>(Rf_xlength(scores));
  const auto rows = static_cast<std::size_t>(Rf_xlength(weights));
  const double* score = REAL_RO(scores);
  const double* weight = rows == 0 ? nullptr : REAL_RO(weights);
  std::vector<double> lows(Executor::range_count(n, kRowsPerTask) + 1, R_PosInf);
  std::vector<double> highs(lows.size(), R_NegInf);
  as_executor(machine).for_ranges(n, kRowsPerTask, [&](std::size_t at, std::size_t end, Executor&) {
    double low = lows.back();
    double high = highs.back();
    for (std::size_t i = at; i < end; ++i) {
      if ((score[i] < low || score[i] > high) && (rows == 0 || weight[i % rows] > 0)) {
        low = std::min(low, score[i]);
        high = std::max(high, score[i]);
      }
    }
    lows[at / kRowsPerTask] = low;
    highs[at / kRowsPerTask] = high;
  });
  return {*std::min_element(lows.begin(), lows.end()),
          *std::max_element(highs.begin(), highs.end())};
}
