// Times to an event: near ties, models of censoring, and what the rows show of each horizon.
#include <atomic>
#include <limits>
#include <string_view>

#include "bind-censoring.h"
#include "design/horizons.h"
#include "design/near-ties.h"

namespace exactroc {
namespace {

Event as_event(const Rcpp::List& event) {
  Event out;
  out.of_interest = LOGICAL_RO(event["of_interest"]);
  out.horizons = Rcpp::as<std::vector<double>>(event["horizons"]);
  SEXP own = event["own_horizon"];
  out.own_horizon = Rf_isNull(own) == TRUE ? nullptr : REAL_RO(own);
  out.event_free = Rcpp::as<bool>(event["event_free"]);
  out.counts_rows = Rcpp::as<bool>(event["counts_rows"]);
  for (SEXP given : Rcpp::List(event["samples"])) {
    const Rcpp::List sample(given);
    const Rcpp::XPtr<CensoringModels> models(static_cast<SEXP>(sample["models"]));
    out.samples.push_back({{as_words(sample["ended"]), 1, 0}, models.checked_get()});
  }
  out.sample = Rcpp::as<std::vector<std::size_t>>(event["sample"]);
  out.by_horizon = Rcpp::as<std::vector<bool>>(event["by_horizon"]);
  return out;
}

// The study of `input` without the further columns of a score that has one for each horizon.
Study as_follow_up_study(const Rcpp::List& input, const Event& event) {
  Study study = as_sampled_study(input);
  std::vector<Rows> predictors;
  std::size_t column = 0;
  for (const bool by_horizon : event.by_horizon) {
    predictors.push_back(study.predictors.at(column));
    column += by_horizon ? event.horizons.size() : 1;
  }
  if (column != study.predictors.size()) {
    Rcpp::stop("the scores do not match the horizons");
  }
  study.predictors = std::move(predictors);
  return study;
}

// `terms` is as read_censoring() in R/input-censoring.R gives it. The result points into it.
CensoringTerms as_censoring_terms(SEXP terms, const Study& study) {
  CensoringTerms out;
  out.frequency = study.repeated;
  for (std::size_t score = 1; score < study.predictors.size(); ++score) {
    out.scores.push_back(study.predictors[score].score);
  }
  // Inside (0, 1) this is plain arithmetic, which touches none of R's state.
  out.normal_quantile = [](double share) { return R::qnorm(share, 0, 1, 1, 0); };
  if (Rf_isNull(terms) == TRUE) {
    return out;
  }
  const double* column = REAL_RO(terms);
  for (SEXP name : Rcpp::CharacterVector(Rcpp::colnames(terms))) {
    if (const std::string_view kind = CHAR(name); kind == "stratum") {
      out.stratum = column;
    } else {
      (kind == "weight" ? out.weights : out.covariates).push_back(column);
    }
    column += Rf_nrows(terms);
  }
  return out;
}

}  // namespace

Study as_event_study(const Rcpp::List& input, bool ranked) {
  const Rcpp::List given = input["event"];
  Executor executor = as_executor(given["machine"]);
  Event event = as_event(given);
  const Study follow_up = as_follow_up_study(input, event);
  return study_of_event(follow_up, std::move(event), ranked, executor);
}

}  // namespace exactroc

using namespace exactroc;

// The `start` (or NULL), `time` and `status` of a Surv matrix, the status NA where any of them is.
// Also whether a time is `negative`, and in how many rows that have one the status is `lost`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_unpack_surv(SEXP surv, const Rcpp::List& machine) {
  constexpr std::size_t kRowsPerTask = std::size_t{1} << 16;
  Executor executor = as_executor(machine);
  const auto n = static_cast<std::size_t>(Rf_nrows(surv));
  const bool has_start = Rf_ncols(surv) == 3;
  if (!has_start && Rf_ncols(surv) != 2) {
    Rcpp::stop("a Surv object must have two or three columns");
  }
  const Rcpp::RObject numbers = Rcpp::r_cast<REALSXP>(surv);
  const double* starts = REAL_RO(numbers);
  const double* times = starts + (has_start ? n : 0);
  const double* codes = times + n;
  const Rcpp::RObject start = has_start ? allocate(REALSXP, n) : R_NilValue;
  const Rcpp::RObject time = allocate(REALSXP, n);
  const Rcpp::RObject status = allocate(INTSXP, n);
  double* time_out = REAL(time);
  double* start_out = has_start ? REAL(start) : time_out;
  int* out = INTEGER(status);
  const int missing = NA_INTEGER;
  std::atomic<bool> negative = false;
  std::atomic<int> lost = 0;
  executor.for_items(n, kRowsPerTask, [=, &negative, &lost](std::size_t i) {
    const bool coded = codes[i] >= 0 && codes[i] < std::numeric_limits<int>::max();
    start_out[i] = starts[i];
    time_out[i] = times[i];
    out[i] = coded && !std::isunordered(starts[i], times[i]) ? static_cast<int>(codes[i]) : missing;
    if (starts[i] < 0 || times[i] < 0) {
      negative = true;
    }
    if (!coded && times[i] >= 0) {
      ++lost;
    }
  });
  return Rcpp::List::create(
      Rcpp::Named("time") = time, Rcpp::Named("start") = start, Rcpp::Named("status") = status,
      Rcpp::Named("negative") = negative.load(), Rcpp::Named("lost") = lost.load());
}

// As order(): from 1, with ties in their given order and NaN last.
// [[Rcpp::export(rng = false)]]
SEXP cpp_order_times(SEXP times, const Rcpp::List& machine) {
  Executor executor = as_executor(machine);
  const auto n = static_cast<std::size_t>(Rf_xlength(times));
  const Rcpp::RObject order = allocate(INTSXP, n);
  order_times(REAL_RO(times), n, INTEGER(order), executor);
  return order;
}

// The `times` and the `horizons`, with near ties made equal.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_tie_times(SEXP times, std::vector<double> horizons, const Rcpp::List& machine) {
  Executor executor = as_executor(machine);
  const auto n = static_cast<std::size_t>(Rf_xlength(times));
  Rcpp::RObject tied = times;
  const std::vector<MovedTime> moves = find_near_ties(REAL_RO(times), n, horizons, executor);
  if (!moves.empty()) {
    tied = allocate(REALSXP, n);
    move_times(REAL_RO(times), n, moves, REAL(tied), executor);
  }
  return Rcpp::List::create(Rcpp::Named("times") = tied, Rcpp::Named("horizons") = horizons);
}

// A pointer to a model for each group of `input`, whose first score is the time. Censoring may
// depend on any others.
// [[Rcpp::export(rng = false)]]
SEXP cpp_fit_censoring(const Rcpp::List& input, SEXP terms, const Rcpp::List& machine) {
  const Study study = as_sampled_study(input);
  Executor executor = as_executor(machine);
  auto models = std::make_unique<CensoringModels>(
      fit_each_group(study, as_censoring_terms(terms, study), executor));
  return Rcpp::XPtr<CensoringModels>(models.release(), true, R_NilValue, terms);
}

// See Observed in core/design/horizons.h.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_observed(const Rcpp::List& input, const Rcpp::List& machine) {
  const Study study = as_event_study(input, false);
  Executor executor = as_executor(machine);
  Columns cells(study.cells());
  std::vector<double*> columns;
  for (const char* name :
       {"n_cases", "n_controls", "n_unknown", "dominated", "ends_there", "stranded", "converged"}) {
    columns.push_back(cells.add(name));
  }
  const std::size_t scores = study.predictors.size();
  std::vector<Observed> found(study.cells());
  study.as_sampled().for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    const std::size_t group = cell / scores;
    const std::size_t score = cell % scores;
    if (study.horizons->first_alike(group, score) == score) {
      found[cell] = study.horizons->observed(group, score, local);
    }
  });
  executor.in_turn(study.cells(), [&](std::size_t cell) {
    const std::size_t group = cell / scores;
    const Observed& seen =
        found[group * scores + study.horizons->first_alike(group, cell % scores)];
    auto column = columns.begin();
    for (const double value :
         {seen.rows.pos, seen.rows.neg, seen.unknown, seen.dominated ? 1.0 : 0.0,
          seen.ends_there ? 1.0 : 0.0, seen.stranded ? 1.0 : 0.0, seen.converged ? 1.0 : 0.0}) {
      (*column++)[cell] = value;
    }
  });
  return cells.list();
}

// For each group of rows and score, up to the last horizon; see core/design/dependence.h.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_censoring_dependence(const Rcpp::List& input, const Rcpp::List& machine) {
  const Study study = as_event_study(input, false);
  const Study sampled = as_sampled_study(input);
  Executor executor = as_executor(machine);
  const std::size_t scores = study.predictors.size();
  Columns tests(sampled.groups * scores);
  double* statistic = tests.add("statistic");
  double* log_ratio = tests.add("log_ratio");
  double* censored = tests.add("censored");
  sampled.schedule(scores, 1, executor, [&](std::size_t test, Executor& local) {
    const std::size_t last = (test / scores + 1) * study.versions - 1;
    const Dependence found = study.horizons->dependence(last, test % scores, local);
    statistic[test] = found.statistic;
    log_ratio[test] = found.log_ratio;
    censored[test] = found.censored;
  });
  return tests.list();
}
