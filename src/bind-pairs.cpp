// Pair counts and the AUC.
#include "bind-input.h"
#include "rank/partition.h"
#include "stats/pairs.h"

using namespace exactroc;

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_pairs(const Rcpp::List& input, const Rcpp::List& machine) {
  const Study study = as_study(input);
  Executor executor = as_executor(machine);
  CellColumns cells(study.cells());
  double* auc = cells.add("auc");
  double* concordant = cells.add("concordant");
  double* tied = cells.add("tied");
  double* discordant = cells.add("discordant");
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    const Concordance pairs = concordance(study.rows(cell), local);
    cells.set(cell, pairs.total, pairs.missing);
    auc[cell] = or_na(pairs.auc);
    concordant[cell] = pairs.concordant;
    tied[cell] = pairs.tied;
    discordant[cell] = pairs.discordant;
  });
  return cells.list();
}

namespace {

bool is_plain(SEXP column) {
  const auto type = TYPEOF(column);
  return (type == REALSXP || type == INTSXP || type == LGLSXP) && Rf_isObject(column) == FALSE &&
         Rf_isArray(column) == FALSE;
}

}  // namespace

// The AUC of short plain vectors with complete 0/1 labels, for callers in a loop. NULL for anything
// else, which then takes the general path with its checks and messages.
// [[Rcpp::export(rng = false)]]
SEXP cpp_plain_auc(SEXP truth, SEXP score) {
  const auto n = static_cast<std::size_t>(Rf_xlength(score));
  if (!is_plain(truth) || !is_plain(score) || Rf_xlength(truth) != Rf_xlength(score) ||
      n > kFitsInCache) {
    return R_NilValue;
  }
  Rows rows;
  rows.size = n;
  rows.score = {as_words(score), TYPEOF(score) == REALSXP ? ScoreType::kDouble : ScoreType::kInt32};
  rows.truth = {as_words(truth), TYPEOF(truth) == REALSXP ? bit_cast<std::uint64_t>(1.0) : 1, 0};
  const Concordance pairs = [&] {
    Executor executor(fastest_kernels());
    return concordance(rows, executor);
  }();
  return pairs.missing > 0 || std::isnan(pairs.auc) ? R_NilValue : Rf_ScalarReal(pairs.auc);
}
