// What the rows show of an event by a horizon.
#include "bind-input.h"

using namespace exactroc;

// See Observed in core/design/horizons.h.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_observed(const Rcpp::List& input, const Rcpp::List& machine) {
  const Study study = as_sampled_study(input);
  Executor executor = as_executor(machine);
  const Horizons horizons(study, as_event(input["event"]), executor);
  Columns cells(study.cells() * horizons.size());
  double* cases = cells.add("n_cases");
  double* controls = cells.add("n_controls");
  double* efficiency = cells.add("efficiency");
  double* ends_there = cells.add("ends_there");
  const std::size_t scores = study.predictors.size();
  study.schedule(scores * horizons.size(), 1, executor, [&](std::size_t cell, Executor& local) {
    const Observed observed = horizons.observed(cell / scores, cell % scores, local);
    cases[cell] = observed.rows.pos;
    controls[cell] = observed.rows.neg;
    efficiency[cell] = observed.efficiency;
    ends_there[cell] = observed.ends_there ? 1 : 0;
  });
  return cells.list();
}
