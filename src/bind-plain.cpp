// The C++ half of R/input-shortcut.R. It knows no rule for reading input.
#include "bind-input.h"
#include "rank/partition.h"
#include "stats/pairs.h"

using namespace exactroc;

namespace {

bool is_numbers(SEXP column) {
  return TYPEOF(column) == REALSXP || TYPEOF(column) == INTSXP || TYPEOF(column) == LGLSXP;
}

std::uint64_t missing_word(SEXP column) {
  if (TYPEOF(column) == STRSXP) {
    return reinterpret_cast<std::uintptr_t>(NA_STRING);
  }
  return TYPEOF(column) == REALSXP ? bit_cast<std::uint64_t>(NA_REAL)
                                   : bit_cast<std::uint32_t>(NA_INTEGER);
}

}  // namespace

// If a short column stores exactly two values besides NA, a row of each, in an order that depends
// on the values alone. Otherwise NULL.
// [[Rcpp::export(rng = false)]]
SEXP cpp_two_values(SEXP column) {
  const bool readable = is_numbers(column) || TYPEOF(column) == STRSXP;
  const std::size_t n = readable ? static_cast<std::size_t>(Rf_xlength(column)) : 0;
  if (n < 2 || n > kFitsInCache) {
    return R_NilValue;
  }
  const Words words = as_words(column);
  const std::uint64_t missing = missing_word(column);
  std::size_t first = 0;
  while (first + 1 < n && words[first] == missing) {
    ++first;
  }
  std::size_t second = first + 1;
  while (second < n && (words[second] == missing || words[second] == words[first])) {
    ++second;
  }
  if (second == n) {
    return R_NilValue;
  }
  const std::uint64_t one = words[first];
  const std::uint64_t other = words[second];
  std::size_t known = 0;
  for (std::size_t i = 0; i < n; ++i) {  // without branches, since labels come in no order
    const std::uint64_t word = words[i];
    known += static_cast<std::size_t>(word == one) + static_cast<std::size_t>(word == other) +
             static_cast<std::size_t>(word == missing);
  }
  if (known < n) {
    return R_NilValue;
  }
  SEXP rows = Rf_allocVector(INTSXP, 2);
  INTEGER(rows)[0] = static_cast<int>((one < other ? first : second) + 1);
  INTEGER(rows)[1] = static_cast<int>((one < other ? second : first) + 1);
  return rows;
}

// `classes` are a row of `truth` with the positive label, and one with the negative. NULL unless the
// score is numbers, one for each row, that give an AUC, and none is missing or `na_rm` allows it.
// [[Rcpp::export(rng = false)]]
SEXP cpp_plain_auc(SEXP truth, SEXP classes, SEXP score, bool higher, bool na_rm) {
  if (!is_numbers(score) || Rf_xlength(truth) != Rf_xlength(score)) {
    return R_NilValue;
  }
  const Words labels = as_words(truth);
  const auto label = [&](int i) { return labels[static_cast<std::size_t>(INTEGER(classes)[i] - 1)]; };
  Rows rows;
  rows.size = static_cast<std::size_t>(Rf_xlength(score));
  rows.score = {as_words(score), TYPEOF(score) == REALSXP ? ScoreType::kDouble : ScoreType::kInt32,
                higher};
  rows.truth = {labels, label(0), label(1)};
  const Concordance pairs = [&] {
    Executor executor(fastest_kernels());
    return concordance(rows, executor);
  }();
  const bool quiet = !std::isnan(pairs.auc) && (na_rm || pairs.missing == 0);
  return quiet ? Rf_ScalarReal(pairs.auc) : R_NilValue;
}
