// Work on whole columns: checking them, grouping by them and laying them out.
#include "bind-input.h"
#include "input/grouping.h"
#include "input/scan.h"

using namespace exactroc;

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_first_rows(SEXP column, int limit, const Rcpp::List& machine) {
  Executor executor = as_executor(machine);
  Rcpp::IntegerVector rows;
  for (const std::size_t row :
       first_rows(as_words(column), static_cast<std::size_t>(Rf_xlength(column)),
                  static_cast<std::size_t>(limit), executor)) {
    rows.push_back(static_cast<int>(row + 1));
  }
  return rows;
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_scan_weights(SEXP weights, const Rcpp::List& machine) {
  Executor executor = as_executor(machine);
  const WeightScan scan =
      scan_weights(REAL_RO(weights), static_cast<std::size_t>(Rf_xlength(weights)), executor);
  return Rcpp::List::create(
      Rcpp::Named("first_invalid") =
          scan.first_invalid ? static_cast<int>(*scan.first_invalid + 1) : NA_INTEGER,
      Rcpp::Named("whole") = scan.whole, Rcpp::Named("total") = scan.total);
}

// `rank_groups(rows)` returns the group, from 0, of each of those rows, which are counted from 0.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_group_rows(const Rcpp::List& columns, const Rcpp::Function& rank_groups,
                          const Rcpp::List& machine) {
  Executor executor = as_executor(machine);
  std::vector<Words> words;
  for (SEXP column : columns) {
    words.push_back(as_words(column));
  }
  const auto n = static_cast<std::size_t>(Rf_xlength(columns[0]));
  Grouping grouping(words, n, executor);
  const Rcpp::IntegerVector group_of = rank_groups(grouping.representatives());
  const auto groups =
      n == 0 ? 0
             : static_cast<std::size_t>(*std::max_element(group_of.begin(), group_of.end())) + 1;
  Rcpp::IntegerVector order = allocate(INTSXP, n);
  Rcpp::IntegerVector starts = allocate(INTSXP, groups + 1);
  grouping.order_rows(group_of.begin(), groups, order.begin(), starts.begin(), executor);
  return Rcpp::List::create(Rcpp::Named("order") = order, Rcpp::Named("starts") = starts);
}

// rep.int(values, sizes), in parallel: serially it would be the largest part of a long curve's time
// on many cores.
// [[Rcpp::export(rng = false)]]
SEXP cpp_repeat(const Rcpp::IntegerVector& values, const Rcpp::NumericVector& sizes,
                const Rcpp::List& machine) {
  Executor executor = as_executor(machine);
  std::vector<std::size_t> ends;
  std::size_t total = 0;
  for (const double size : sizes) {
    ends.push_back(total += static_cast<std::size_t>(size));
  }
  if (sizes.size() != values.size()) {
    Rcpp::stop("each value needs a size");
  }
  const Rcpp::RObject repeated = allocate(INTSXP, total);
  int* out = INTEGER(repeated);
  const int* value = values.begin();
  executor.for_ranges(total, kHugePage, [&](std::size_t row, std::size_t end, Executor&) {
    for (auto run = std::upper_bound(ends.begin(), ends.end(), row); row < end; ++run) {
      std::fill(out + row, out + std::min(*run, end), value[run - ends.begin()]);
      row = *run;
    }
  });
  return repeated;
}
