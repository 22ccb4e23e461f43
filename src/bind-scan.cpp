// What R needs to know about a column before it can check it or group by it.
#include "bind-input.h"
#include "core/grouping.h"
#include "core/scan.h"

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
