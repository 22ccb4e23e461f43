// The C++ half of R/input-shortcut.R. It knows no rule for reading input.
#include <algorithm>
#include <array>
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
  const Truth truth{as_words(column), as_words(labels)[0], as_words(labels)[1]};
  const auto n = static_cast<std::size_t>(Rf_xlength(column));
  const std::uint64_t missing = missing_word(column);
  std::array<Side, kBlock> sides;
  for (std::size_t at = 0; at < n; at += kBlock) {
    const std::size_t size = std::min(kBlock, n - at);
    if (read_sides(truth, truth.words.address(at), size, fastest_kernels(), sides.data())) {
      for (std::size_t i = 0; i < size; ++i) {
        if (sides[i] == kDropped && truth.words[at + i] != missing) {
          return false;
        }
      }
    }
  }
  const auto first = [&](std::uint64_t word) {
    std::size_t row = 0;
    while (row < n && truth.words[row] != word) {
      ++row;
    }
    return row;
  };
  found.positive = first(truth.positive);
  found.negative = first(truth.negative);
  return std::max(found.positive, found.negative) < n;
}

// Whether R's `attributes()` of a column are the `known` ones, apart from any names.
bool has_marks(SEXP marks, SEXP known) {
  SEXP tags = Rf_getAttrib(marks, R_NamesSymbol);
  SEXP known_tags = Rf_getAttrib(known, R_NamesSymbol);
  R_xlen_t matched = 0;
  for (R_xlen_t i = 0; i < Rf_xlength(marks); ++i) {
    if (std::strcmp(CHAR(STRING_ELT(tags, i)), "names") == 0) {
      continue;
    }
    if (matched == Rf_xlength(known) || STRING_ELT(tags, i) != STRING_ELT(known_tags, matched) ||
        !is_identical(VECTOR_ELT(marks, i), VECTOR_ELT(known, matched))) {
      return false;
    }
    ++matched;
  }
  return matched == Rf_xlength(known);
}

// Each of the `readings` is a list that begins with its labels, their marks and `positive`.
std::optional<Recalled> recall(SEXP column, SEXP marks, SEXP positive, SEXP readings) {
  for (R_xlen_t i = 0; i < Rf_xlength(readings); ++i) {
    SEXP reading = VECTOR_ELT(readings, i);
    SEXP labels = VECTOR_ELT(reading, 0);
    Recalled found{i, 0, 0};
    if (TYPEOF(labels) == TYPEOF(column) &&
        static_cast<std::size_t>(Rf_xlength(column)) <= kFitsInCache &&
        has_marks(marks, VECTOR_ELT(reading, 1)) &&
        is_identical(VECTOR_ELT(reading, 2), positive) && holds_only(column, labels, found)) {
      return found;
    }
  }
  return std::nullopt;
}

}  // namespace

// The position of the reading, of a positive row and of a negative row, or NULL.
// [[Rcpp::export(rng = false)]]
SEXP cpp_recall(SEXP truth, SEXP marks, SEXP positive, SEXP readings) {
  const std::optional<Recalled> found = recall(truth, marks, positive, readings);
  if (!found) {
    return R_NilValue;
  }
  return Rcpp::IntegerVector{static_cast<int>(found->reading + 1),
                             static_cast<int>(found->positive + 1),
                             static_cast<int>(found->negative + 1)};
}

// NULL unless the arguments are plain, and the rows call for no message.
// [[Rcpp::export(rng = false)]]
SEXP cpp_plain_auc(SEXP truth, SEXP marks, SEXP positive, SEXP readings, SEXP score,
                   SEXP score_marks, SEXP direction, SEXP na_rm) {
  const bool higher = is_string(direction, "higher");
  const bool plain = is_numbers(score) && has_marks(score_marks, R_NilValue) && is_flag(na_rm) &&
                     (higher || is_string(direction, "lower"));
  const std::optional<Recalled> found =
      plain ? recall(truth, marks, positive, readings) : std::nullopt;
  if (!found || Rf_xlength(truth) != Rf_xlength(score)) {
    return R_NilValue;
  }
  const Words labels = as_words(truth);
  Rows rows;
  rows.size = static_cast<std::size_t>(Rf_xlength(score));
  rows.score = {as_words(score), TYPEOF(score) == REALSXP ? ScoreType::kDouble : ScoreType::kInt32,
                higher};
  rows.truth = {labels, labels[found->positive], labels[found->negative]};
  // Kept for its scratch space, which takes as long to allocate as a small call takes to count.
  static Executor executor(fastest_kernels());
  const Concordance pairs = concordance(rows, executor);
  const bool quiet = !std::isnan(pairs.auc) && (pairs.missing == 0 || LOGICAL_ELT(na_rm, 0) != 0);
  return quiet ? Rf_ScalarReal(pairs.auc) : R_NilValue;
}
