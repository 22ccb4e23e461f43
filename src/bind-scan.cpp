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

// `rank_groups(rows)` returns the group, from 1, of each of those rows, which are counted from 0.
// For `as_integers` see GroupOrder.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_group_rows(const Rcpp::List& columns, const Rcpp::Function& rank_groups,
                          bool as_integers, const Rcpp::List& machine) {
  Executor executor = as_executor(machine);
  std::vector<Words> words;
  for (SEXP column : columns) {
    words.push_back(as_words(column));
  }
  const auto n = static_cast<std::size_t>(Rf_xlength(columns[0]));
  const auto rank = [&](const std::vector<std::int32_t>& rows) {
    return Rcpp::as<std::vector<std::int32_t>>(rank_groups(rows));
  };
  Rcpp::IntegerVector of_row = allocate(INTSXP, n);
  const std::size_t groups = find_groups(words, n, {rank, as_integers}, of_row.begin(), executor);
  Rcpp::IntegerVector order = allocate(INTSXP, n);
  Rcpp::IntegerVector starts = allocate(INTSXP, groups + 1);
  Ordering ordering{order.begin(), starts.begin(), {}};
  Rcpp::RObject families;
  if (is_scattered(of_row.begin(), n, groups, executor)) {
    Rcpp::IntegerVector in_families = allocate(INTSXP, n);
    const Rcpp::RObject moved = allocate(RAWSXP, n * sizeof(std::uint16_t));
    ordering.families = {reinterpret_cast<std::uint16_t*>(RAW(moved)), in_families.begin()};
    families = Rcpp::List::create(Rcpp::Named("moved") = moved, Rcpp::Named("order") = in_families,
                                  Rcpp::Named("stands_for") = order);
  }
  order_rows(of_row.begin(), n, groups, ordering, executor);
  Rcpp::IntegerVector first_rows = allocate(INTSXP, groups);
  executor.for_items(groups, kFitsInCache / 4,
                     [rows = first_rows.begin(), ordering](std::size_t group) {
                       rows[group] = ordering.order[ordering.starts[group]] + 1;
                     });
  return Rcpp::List::create(Rcpp::Named("order") = order, Rcpp::Named("starts") = starts,
                            Rcpp::Named("of_row") = of_row, Rcpp::Named("families") = families,
                            Rcpp::Named("first_rows") = first_rows);
}

// See sum_by() in R/utils-numbers.R. It adds as rowsum() does, but needs no hash table.
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_sum_by(const Rcpp::NumericVector& values, const Rcpp::IntegerVector& codes,
                               int n) {
  if (values.size() != codes.size()) {
    Rcpp::stop("each value needs a code");
  }
  std::vector<long double> sums(static_cast<std::size_t>(n));
  const double* value = values.begin();
  for (const int *code = codes.begin(), *end = codes.end(); code != end;) {
    const int current = *code;
    if (current != NA_INTEGER && (current < 1 || current > n)) {
      Rcpp::stop("a code is out of range");
    }
    long double unused = 0;
    long double& total =
        current == NA_INTEGER ? unused : sums[static_cast<std::size_t>(current - 1)];
    long double sum = total;
    for (; code != end && *code == current; ++code) {
      sum += *value++;
    }
    total = sum;
  }
  return {sums.begin(), sums.end()};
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
