// Each row's influence on the AUC.
#include "bind-input.h"
#include "stats/leave-out.h"

using namespace exactroc;

// See leave_rows_out() in R/statistic-placements.R.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_leave_out(const Rcpp::List& input, const Rcpp::List& machine) {
  const Study study = as_study(input);
  Executor executor = as_executor(machine);
  std::vector<LeaveOut> found(study.cells());
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    found[cell] = LeaveOut(study.rows(cell), local);
  });

  CellColumns cells(study.cells());
  double* auc = cells.add("auc");
  double* size = cells.add("size");
  std::vector<std::size_t> starts{0};
  for (std::size_t cell = 0; cell < study.cells(); ++cell) {
    const Concordance& pairs = found[cell].pairs();
    cells.set(cell, pairs.total, pairs.missing);
    auc[cell] = or_na(pairs.auc);
    size[cell] = static_cast<double>(found[cell].size());
    starts.push_back(starts.back() + found[cell].size());
  }
  const Rcpp::RObject rows = allocate(INTSXP, starts.back());
  int* row = INTEGER(rows);
  Columns columns(starts.back());
  double* score = columns.add("score");
  double* placement = columns.add("placement");
  double* influence = columns.add("influence");
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    const std::size_t at = starts[cell];
    found[cell].write({row + at, score + at, placement + at, influence + at, NA_REAL}, local);
  });
  return Rcpp::List::create(Rcpp::Named("cells") = cells.list(), Rcpp::Named("row") = rows,
                            Rcpp::Named("columns") = columns.list());
}
