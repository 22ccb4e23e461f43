// What the rows show of an event by a horizon.
#include "bind-input.h"
#include "design/horizons.h"

using namespace exactroc;

// See Observed in core/design/horizons.h.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_observed(const Rcpp::List& input, const Rcpp::List& machine) {
  const Study study = as_study(input, false);
  Executor executor = as_executor(machine);
  Columns cells(study.cells());
  double* cases = cells.add("n_cases");
  double* controls = cells.add("n_controls");
  double* efficiency = cells.add("efficiency");
  double* ends_there = cells.add("ends_there");
  const std::size_t scores = study.predictors.size();
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    const Observed observed = study.horizons->observed(cell / scores, cell % scores, local);
    cases[cell] = observed.rows.pos;
    controls[cell] = observed.rows.neg;
    efficiency[cell] = observed.efficiency;
    ends_there[cell] = observed.ends_there ? 1 : 0;
  });
  return cells.list();
}
