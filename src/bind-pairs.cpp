// Pair counts and the AUC.
#include "bind-gathered.h"
#include "stats/pairs.h"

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
  const std::size_t scores = study.predictors.size();
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    if (const std::size_t next = cell / scores + 1; next < study.groups) {
      prefetch_rows(study.sampled_rows(next, cell % scores));
    }
    const Concordance pairs = study.is_sorted(cell / scores, cell % scores)
                                  ? concordance(study.tally(cell, local), local)
                                  : concordance(study.rows(cell), local);
    cells.set(cell, pairs.total, pairs.missing);
    auc[cell] = or_na(pairs.auc);
    concordant[cell] = pairs.concordant;
    tied[cell] = pairs.tied;
    discordant[cell] = pairs.discordant;
  });
  return cells.list();
}
