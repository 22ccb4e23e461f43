// Statistics of a tally, on the data and on bootstrap replicates.
#include "bind-statistics.h"

#include <map>
#include <string>

#include "bind-gathered.h"
#include "bind-ranges.h"
#include "stats/ranges.h"

using namespace exactroc;

namespace {

std::map<std::string, StatisticKind::Make>& known_kinds() {
  static std::map<std::string, StatisticKind::Make> kinds;
  return kinds;
}

const StatisticKind kAuc("auc", [](const Rcpp::List&) { return auc_statistic(); });
const StatisticKind kDelong("delong", [](const Rcpp::List&) { return delong_statistic(); });
const StatisticKind kDeviations("deviations",
                                [](const Rcpp::List&) { return deviations_statistic(); });
const StatisticKind kKs("ks", [](const Rcpp::List&) { return ks_statistic(); });
const StatisticKind kPr("pr", [](const Rcpp::List& wanted) {
  return pr_statistic(as_optional(wanted["prevalence"]));
});
const StatisticKind kPartial("partial", [](const Rcpp::List& wanted) {
  return partial_statistic(as_rate_range(wanted));
});
const StatisticKind kSensitivity("sensitivity", [](const Rcpp::List& wanted) {
  return sensitivity_statistic(wanted["fpr"]);
});
const StatisticKind kCutoff("cutoff", [](const Rcpp::List& wanted) {
  return cutoff_statistic(as_criterion(wanted["criterion"]));
});

Statistic as_statistic(const Rcpp::List& wanted) {
  const auto kind = Rcpp::as<std::string>(wanted["kind"]);
  const auto found = known_kinds().find(kind);
  if (found == known_kinds().end()) {
    Rcpp::stop("unknown statistic " + kind);
  }
  return found->second(wanted);
}

std::vector<Statistic> as_statistics(const Rcpp::List& wanted) {
  std::vector<Statistic> statistics;
  for (SEXP one : wanted) {
    statistics.push_back(as_statistic(one));
  }
  return statistics;
}

}  // namespace

StatisticKind::StatisticKind(const char* kind, Make make) { known_kinds().emplace(kind, make); }

RateRange exactroc::as_rate_range(const Rcpp::List& wanted) {
  const bool over_fpr = Rcpp::as<std::string>(wanted["rate"]) == "fpr";
  return {over_fpr ? kNegative : kPositive, wanted["low"], wanted["high"]};
}

// `values` holds the statistics' numbers, cell by cell.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_statistics(const Rcpp::List& input, const Rcpp::List& machine,
                          const Rcpp::List& wanted) {
  Executor executor = as_executor(machine);
  const GatheredStudy gathered = as_gathered_study(input, executor);
  const Study& study = gathered.study();
  const std::vector<Statistic> statistics = as_statistics(wanted);
  const std::size_t width = width_of(statistics);
  const CellColumns cells(study.cells());
  const RangeColumns ends(study.cells());
  const Rcpp::RObject values = allocate(REALSXP, study.cells() * width);
  double* out = REAL(values);
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    Tally tally = study.tally(cell, local);
    ends.set(cell, close_range(tally, study, cell), tally.size);
    const std::size_t predictor = cell % study.predictors.size();
    cells.set(cell, tally.total, tally.missing);
    compute_all(statistics, {0, predictor, tally, tally}, study.predictors[predictor].score, local,
                out + cell * width);
  });
  std::transform(out, out + study.cells() * width, out, or_na);
  return Rcpp::List::create(Rcpp::Named("cells") = cells.list(), Rcpp::Named("ends") = ends.list(),
                            Rcpp::Named("values") = values);
}

// `values` holds the numbers by cell and replicate. `seed` is a whole number below 2^53, and
// `progress(n)` is told now and then how many replicates of a cell are done.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_bootstrap(const Rcpp::List& input, const Rcpp::List& machine,
                         const Rcpp::List& wanted, int times, double seed,
                         const Rcpp::Function& progress) {
  const Study study = as_study(input);
  std::atomic<std::size_t> finished{0};
  Executor executor = as_executor(machine, [&] { progress(static_cast<double>(finished)); });
  const std::vector<Statistic> statistics = as_statistics(wanted);
  const Resampling resampling{static_cast<std::size_t>(times), static_cast<std::uint64_t>(seed),
                              &finished};
  const Rcpp::RObject values =
      allocate(REALSXP, study.cells() * resampling.times * width_of(statistics));
  std::vector<Counts> units(study.cells());
  bootstrap_all(statistics, study, resampling, executor, REAL(values), units.data());

  Columns cells(study.cells());
  std::transform(units.begin(), units.end(), cells.add("units_pos"), std::mem_fn(&Counts::pos));
  std::transform(units.begin(), units.end(), cells.add("units_neg"), std::mem_fn(&Counts::neg));
  return Rcpp::List::create(Rcpp::Named("cells") = cells.list(), Rcpp::Named("values") = values);
}
