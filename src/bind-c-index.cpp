// The C-index of ordered and censored outcomes.
#include "bind-moments.h"
#include "stats/c-index.h"

using namespace exactroc;

namespace {

FollowUp as_follow_up(const Rcpp::List& follow_up) {
  SEXP models = follow_up["models"];
  SEXP start = follow_up["start"];
  SEXP of_interest = follow_up["of_interest"];
  SEXP horizon = follow_up["horizon"];
  const bool one_horizon = Rf_xlength(horizon) == 1;
  return {{as_words(follow_up["time"]), ScoreType::kDouble, follow_up["high_is_late"]},
          Rf_isNull(start) == TRUE ? nullptr : REAL_RO(start),
          one_horizon ? REAL_RO(horizon)[0] : R_PosInf,
          Rf_isNull(models) == TRUE ? nullptr : Rcpp::XPtr<CensoringModels>(models).checked_get(),
          Rf_isNull(of_interest) == TRUE ? nullptr : LOGICAL_RO(of_interest),
          one_horizon ? nullptr : REAL_RO(horizon),
          follow_up["tested"]};
}

}  // namespace

// `strata` is like `input`, with a group for each stratum, and `first` gives each group's first.
// For `follow_up` see R/outcome-ordered.R. The `moments` are by pair of scores if `joint`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_c_index(const Rcpp::List& input, const Rcpp::List& machine, const Rcpp::List& strata,
                       const Rcpp::IntegerVector& first, const Rcpp::List& follow_up, bool joint) {
  const Study study = as_study(input);
  Executor executor = as_executor(machine);
  const CIndices result = c_indices(study, {as_study(strata), INTEGER_RO(first)},
                                    as_follow_up(follow_up), joint, executor);

  Columns cells(study.cells());
  const auto add = [&](const char* name, auto field) {
    std::transform(
        result.cells.begin(), result.cells.end(), cells.add(name),
        [=](const CIndex& cell) { return or_na(static_cast<double>(std::invoke(field, cell))); });
  };
  add("c_index", &CIndex::estimate);
  add("concordant", &CIndex::concordant);
  add("tied", &CIndex::tied);
  add("discordant", &CIndex::discordant);
  add("n", &CIndex::total);
  add("n_missing", &CIndex::missing);
  add("lost", &CIndex::lost);
  add("converged", &CIndex::converged);
  add("censoring_statistic", [](const CIndex& cell) { return cell.dependence.statistic; });
  add("censoring_log_ratio", [](const CIndex& cell) { return cell.dependence.log_ratio; });
  add("censored", [](const CIndex& cell) { return cell.dependence.censored; });
  add("matched", &CIndex::matched);
  const MomentColumns moments(result.sums.size(), joint ? study.predictors.size() : 1);
  for (std::size_t set = 0; set < result.sums.size(); ++set) {
    moments.set(set, result.sums[set]);
  }
  return Rcpp::List::create(Rcpp::Named("cells") = cells.list(),
                            Rcpp::Named("moments") = moments.list());
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_c_index_influence(const Rcpp::List& input, const Rcpp::List& machine,
                                 const Rcpp::List& strata, const Rcpp::IntegerVector& first,
                                 const Rcpp::List& follow_up) {
  const Study study = as_study(input);
  Executor executor = as_executor(machine);
  Columns columns(study.predictors[0].size);
  std::vector<double*> derivatives(study.predictors.size());
  std::generate(derivatives.begin(), derivatives.end(), [&] { return columns.add(""); });
  c_index_derivatives(study, {as_study(strata), INTEGER_RO(first)}, as_follow_up(follow_up),
                      derivatives.data(), executor);
  return columns.list();
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_pair_roles(const Rcpp::List& input, const Rcpp::List& machine, const Rcpp::List& strata,
                    const Rcpp::IntegerVector& first, const Rcpp::List& follow_up) {
  const Study study = as_study(input);
  Executor executor = as_executor(machine);
  const Rcpp::RObject roles = allocate(REALSXP, 2 * study.predictors[0].size);
  pair_roles(study, {as_study(strata), INTEGER_RO(first)}, as_follow_up(follow_up), REAL(roles),
             executor);
  return roles;
}
