// The C++ half of R/input-shortcut.R. It knows no rule for reading input.
#include <algorithm>
#include <cstring>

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

bool is_identical(SEXP a, SEXP b) { return R_compute_identical(a, b, 0) == TRUE; }

bool is_string(SEXP value, const char* text) {
  return TYPEOF(value) == STRSXP && Rf_xlength(value) == 1 &&
         Rf_isNull(Rf_getAttrib(value, R_NamesSymbol)) == TRUE &&
         std::strcmp(CHAR(STRING_ELT(value, 0)), text) == 0;
}

bool is_flag(SEXP value) {
  return TYPEOF(value) == LGLSXP && Rf_xlength(value) == 1 && LOGICAL_ELT(value, 0) != NA_LOGICAL;
}

// Which reading fits a column, and a row of each class.
struct Recalled {
  R_xlen_t reading;
  std::size_t positive;
  std::size_t negative;
};

// Whether the column stores both of the two `labels`, and nothing else but NA.
bool holds_only(SEXP column, SEXP labels, Recalled& found) {
  const Words words = as_words(column);
  const auto n = static_cast<std::size_t>(Rf_xlength(column));
  const std::uint64_t yes = as_words(labels)[0];
  const std::uint64_t no = as_words(labels)[1];
  const std::uint64_t missing = missing_word(column);
  std::size_t known = 0;
  found.positive = found.negative = n;
  for (std::size_t i = n; i-- > 0;) {  // without branches, since labels come in no order
    const std::uint64_t word = words[i];
    found.positive = word == yes ? i : found.positive;
    found.negative = word == no ? i : found.negative;
    known += static_cast<std::size_t>(word == yes) + static_cast<std::size_t>(word == no) +
             static_cast<std::size_t>(word == missing);
  }
  return known == n && std::max(found.positive, found.negative) < n;
}

// Each of the `readings` is a list that begins with its labels and its key.
std::optional<Recalled> recall(SEXP column, SEXP key, SEXP readings) {
  for (R_xlen_t i = 0; i < Rf_xlength(readings); ++i) {
    SEXP labels = VECTOR_ELT(VECTOR_ELT(readings, i), 0);
    Recalled found{i, 0, 0};
    if (TYPEOF(labels) == TYPEOF(column) &&
        static_cast<std::size_t>(Rf_xlength(column)) <= kFitsInCache &&
        is_identical(VECTOR_ELT(VECTOR_ELT(readings, i), 1), key) &&
        holds_only(column, labels, found)) {
      return found;
    }
  }
  return std::nullopt;
}

}  // namespace

// The position of the reading, of a positive row and of a negative row, or NULL.
// [[Rcpp::export(rng = false)]]
SEXP cpp_recall(SEXP truth, SEXP key, SEXP readings) {
  const std::optional<Recalled> found = recall(truth, key, readings);
  if (!found) {
    return R_NilValue;
  }
  return Rcpp::IntegerVector{static_cast<int>(found->reading + 1),
                             static_cast<int>(found->positive + 1),
                             static_cast<int>(found->negative + 1)};
}

// NULL unless the arguments are plain, and the rows call for no message.
// [[Rcpp::export(rng = false)]]
SEXP cpp_plain_auc(SEXP truth, SEXP key, SEXP readings, SEXP score, SEXP direction, SEXP na_rm) {
  const bool higher = is_string(direction, "higher");
  const bool plain =
      is_numbers(score) && is_flag(na_rm) && (higher || is_string(direction, "lower"));
  const std::optional<Recalled> found = plain ? recall(truth, key, readings) : std::nullopt;
  if (!found || Rf_xlength(truth) != Rf_xlength(score)) {
    return R_NilValue;
  }
  const Words labels = as_words(truth);
  Rows rows;
  rows.size = static_cast<std::size_t>(Rf_xlength(score));
  rows.score = {as_words(score), TYPEOF(score) == REALSXP ? ScoreType::kDouble : ScoreType::kInt32,
                higher};
  rows.truth = {labels, labels[found->positive], labels[found->negative]};
  const Concordance pairs = [&] {
    Executor executor(fastest_kernels());
    return concordance(rows, executor);
  }();
  const bool quiet = !std::isnan(pairs.auc) && (pairs.missing == 0 || LOGICAL_ELT(na_rm, 0) != 0);
  return quiet ? Rf_ScalarReal(pairs.auc) : R_NilValue;
}
