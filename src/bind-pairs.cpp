// Pair counts and the AUC.
#include "bind-gathered.h"
#include "stats/group-pairs.h"

using namespace exactroc;

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_pairs(const Rcpp::List& input, const Rcpp::List& machine) {
  Executor executor = as_executor(machine);
  const GatheredStudy gathered = as_gathered_study(input, executor);
  const Study& study = gathered.study();
  CellColumns cells(study.cells());
  double* auc = cells.add("auc");
  double* concordant = cells.add("concordant");
  double* tied = cells.add("tied");
  double* discordant = cells.add("discordant");
  pairs_by_cell(study, executor, [&](std::size_t cell, const Concordance& pairs) {
    cells.set(cell, pairs.total, pairs.missing);
    auc[cell] = or_na(pairs.auc);
    concordant[cell] = pairs.concordant;
    tied[cell] = pairs.tied;
    discordant[cell] = pairs.discordant;
  });
  return cells.list();
}
