// Small calls on tidy input, which often sit in a loop. Whatever would need a message, a repair or
// a closer look gives NULL here, and then takes the general path in R.
#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>
#include <string_view>

#include "bind-input.h"
#include "rank/partition.h"
#include "stats/pairs.h"
#include "stats/placements.h"

using namespace exactroc;

namespace {

bool is_bare(SEXP column) { return Rf_isObject(column) == FALSE && Rf_isArray(column) == FALSE; }

bool is_numbers(SEXP column) {
  return TYPEOF(column) == REALSXP || TYPEOF(column) == INTSXP || TYPEOF(column) == LGLSXP;
}

bool is_labels(SEXP column) {
  return Rf_isFactor(column) == TRUE ||
         (is_bare(column) && (is_numbers(column) || TYPEOF(column) == STRSXP));
}

std::uint64_t missing_word(SEXP column) {
  if (TYPEOF(column) == STRSXP) {
    return reinterpret_cast<std::uintptr_t>(NA_STRING);
  }
  return TYPEOF(column) == REALSXP ? bit_cast<std::uint64_t>(NA_REAL)
                                   : bit_cast<std::uint32_t>(NA_INTEGER);
}

// A label as R/input-labels.R spells it, where that is beyond doubt: printable ASCII with no space
// at either end, or a small whole number. Otherwise empty.
class Label {
 public:
  Label(SEXP column, std::size_t row) {
    const auto at = static_cast<R_xlen_t>(row);
    if (TYPEOF(column) == STRSXP) {
      set_text(STRING_ELT(column, at));
    } else if (TYPEOF(column) == REALSXP) {
      set_number(REAL_ELT(column, at));
    } else if (TYPEOF(column) == LGLSXP) {
      text_ = LOGICAL_ELT(column, at) == NA_LOGICAL
                  ? ""
                  : (LOGICAL_ELT(column, at) == 0 ? "FALSE" : "TRUE");
    } else if (Rf_isFactor(column) == FALSE) {
      set_number(INTEGER_ELT(column, at));
    } else {
      SEXP levels = Rf_getAttrib(column, R_LevelsSymbol);
      const int code = INTEGER_ELT(column, at);
      if (TYPEOF(levels) == STRSXP && code > 0 && code <= Rf_xlength(levels)) {
        set_text(STRING_ELT(levels, code - 1));
      }
    }
  }
  Label(const Label&) = delete;
  Label& operator=(const Label&) = delete;

  [[nodiscard]] std::string_view text() const { return text_; }
  [[nodiscard]] bool spells(std::string_view lower_case) const {
    return std::equal(
        text_.begin(), text_.end(), lower_case.begin(), lower_case.end(),
        [](char a, char b) { return (a >= 'A' && a <= 'Z' ? a - 'A' + 'a' : a) == b; });
  }

 private:
  void set_text(SEXP string) {
    const std::string_view text = CHAR(string);
    if (string != NA_STRING && !text.empty() && text.front() != ' ' && text.back() != ' ' &&
        std::all_of(text.begin(), text.end(), [](char c) { return c >= ' ' && c <= '~'; })) {
      text_ = text;
    }
  }
  void set_number(double number) {
    if (std::abs(number) < 1e9 && number == std::trunc(number)) {
      char* first = digits_.data();
      const char* end = std::to_chars(first, first + digits_.size(), static_cast<int>(number)).ptr;
      text_ = {first, static_cast<std::size_t>(end - first)};
    }
  }

  std::array<char, 12> digits_{};
  std::string_view text_;
};

using TwoRows = std::array<std::size_t, 2>;

// The first rows of the first two labels that are not NA.
std::optional<TwoRows> first_two(SEXP truth) {
  const Words words = as_words(truth);
  const auto n = static_cast<std::size_t>(Rf_xlength(truth));
  const std::uint64_t missing = missing_word(truth);
  std::size_t first = 0;
  while (first < n && words[first] == missing) {
    ++first;
  }
  for (std::size_t second = first + 1; second < n; ++second) {
    if (words[second] != missing && words[second] != words[first]) {
      return TwoRows{first, second};
    }
  }
  return std::nullopt;
}

// The same rows, the positive class first. `known` is R's known_labels.
std::optional<TwoRows> positive_first(SEXP truth, TwoRows rows, SEXP positive, SEXP known) {
  const Label first(truth, rows[0]);
  const Label second(truth, rows[1]);
  const TwoRows swapped{rows[1], rows[0]};
  if (first.text().empty() || second.text().empty() || first.text() == second.text()) {
    return std::nullopt;
  }
  if (Rf_isNull(positive) == FALSE) {
    if (!is_labels(positive) || Rf_xlength(positive) != 1) {
      return std::nullopt;
    }
    const Label wanted(positive, 0);
    if (wanted.text() == first.text()) {
      return rows;
    }
    return wanted.text() == second.text() ? std::optional(swapped) : std::nullopt;
  }
  SEXP negatives = Rf_getAttrib(known, R_NamesSymbol);
  for (R_xlen_t i = 0; i < Rf_xlength(known); ++i) {
    const std::string_view yes = CHAR(STRING_ELT(known, i));
    if (first.spells(yes) && second.spells(CHAR(STRING_ELT(negatives, i)))) {
      return rows;
    }
    if (second.spells(yes) && first.spells(CHAR(STRING_ELT(negatives, i)))) {
      return swapped;
    }
  }
  return std::nullopt;
}

std::optional<TwoRows> class_rows(SEXP truth, SEXP positive, SEXP known) {
  if (!is_labels(truth) || static_cast<std::size_t>(Rf_xlength(truth)) > kFitsInCache) {
    return std::nullopt;
  }
  const std::optional<TwoRows> rows = first_two(truth);
  return rows ? positive_first(truth, *rows, positive, known) : rows;
}

bool has_third_label(SEXP truth, TwoRows rows) {
  const Words words = as_words(truth);
  const std::array<std::uint64_t, 3> usual{words[rows[0]], words[rows[1]], missing_word(truth)};
  std::size_t found = 0;
  const auto n = static_cast<std::size_t>(Rf_xlength(truth));
  for (std::size_t i = 0; i < n; ++i) {
    found += static_cast<std::size_t>(std::count(usual.begin(), usual.end(), words[i]));
  }
  return found < n;
}

bool is_string(SEXP value, const char* text) {
  return TYPEOF(value) == STRSXP && Rf_xlength(value) == 1 &&
         Rf_isNull(Rf_getAttrib(value, R_NamesSymbol)) == TRUE &&
         std::strcmp(CHAR(STRING_ELT(value, 0)), text) == 0;
}

bool is_flag(SEXP value) {
  return TYPEOF(value) == LGLSXP && Rf_xlength(value) == 1 && LOGICAL_ELT(value, 0) != NA_LOGICAL;
}

struct PlainRows {
  Rows rows;
  TwoRows classes;
};

std::optional<PlainRows> plain_rows(SEXP truth, SEXP score, SEXP positive, SEXP direction,
                                    SEXP na_rm, SEXP known) {
  const bool higher = is_string(direction, "higher");
  if (!is_numbers(score) || !is_bare(score) || !is_flag(na_rm) ||
      !(higher || is_string(direction, "lower"))) {
    return std::nullopt;
  }
  const std::optional<TwoRows> classes = class_rows(truth, positive, known);
  if (!classes || Rf_xlength(truth) != Rf_xlength(score)) {
    return std::nullopt;
  }
  const Words labels = as_words(truth);
  Rows rows;
  rows.size = static_cast<std::size_t>(Rf_xlength(score));
  rows.score = {as_words(score), TYPEOF(score) == REALSXP ? ScoreType::kDouble : ScoreType::kInt32,
                higher};
  rows.truth = {labels, labels[(*classes)[0]], labels[(*classes)[1]]};
  return PlainRows{rows, *classes};
}

// Whether the rows call for no message. The core takes a third label for a missing one.
bool is_quiet(const PlainRows& plain, const Concordance& pairs, SEXP truth, SEXP na_rm) {
  return !std::isnan(pairs.auc) && (pairs.missing == 0 || (LOGICAL_ELT(na_rm, 0) != 0 &&
                                                           !has_third_label(truth, plain.classes)));
}

}  // namespace

// A row of the positive and of the negative class, named by their labels.
// [[Rcpp::export(rng = false)]]
SEXP cpp_plain_classes(SEXP truth, SEXP positive, SEXP known) {
  const std::optional<TwoRows> rows = class_rows(truth, positive, known);
  if (!rows || has_third_label(truth, *rows)) {
    return R_NilValue;
  }
  const auto text = [truth](std::size_t row) { return std::string(Label(truth, row).text()); };
  const auto [first, second] = *rows;
  Rcpp::IntegerVector found{static_cast<int>(first + 1), static_cast<int>(second + 1)};
  found.names() = Rcpp::CharacterVector::create(text(first), text(second));
  return found;
}

// [[Rcpp::export(rng = false)]]
SEXP cpp_plain_auc(SEXP truth, SEXP score, SEXP positive, SEXP direction, SEXP na_rm, SEXP known) {
  const std::optional<PlainRows> plain =
      plain_rows(truth, score, positive, direction, na_rm, known);
  if (!plain) {
    return R_NilValue;
  }
  const Concordance pairs = [&] {
    Executor executor(fastest_kernels());
    return concordance(plain->rows, executor);
  }();
  return is_quiet(*plain, pairs, truth, na_rm) ? Rf_ScalarReal(pairs.auc) : R_NilValue;
}

// `commonest` is the largest share of a class that has one score.
// [[Rcpp::export(rng = false)]]
SEXP cpp_plain_delong(SEXP truth, SEXP score, SEXP positive, SEXP direction, SEXP na_rm,
                      SEXP known) {
  const std::optional<PlainRows> plain =
      plain_rows(truth, score, positive, direction, na_rm, known);
  if (!plain) {
    return R_NilValue;
  }
  Concordance pairs;
  Counts spread;
  double commonest = 0;
  {  // ends before R allocates, since an error there would skip the destructors
    Executor executor(fastest_kernels());
    const Tally tally = tally_rows(plain->rows, executor);
    pairs = concordance(tally, executor);
    spread = placement_spread(tally, {pairs.auc, pairs.auc}, executor);
    for (const Segment& segment : tally.segments) {
      segment.walk([&](const Run& run, Counts, Counts) {
        commonest = std::max(
            {commonest, run.counts.pos / tally.total.pos, run.counts.neg / tally.total.neg});
      });
    }
  }
  if (!is_quiet(*plain, pairs, truth, na_rm)) {
    return R_NilValue;
  }
  using Rcpp::Named;
  return Rcpp::List::create(Named("auc") = pairs.auc, Named("spread_pos") = spread.pos,
                            Named("spread_neg") = spread.neg, Named("n_pos") = pairs.total.pos,
                            Named("n_neg") = pairs.total.neg, Named("commonest") = commonest);
}
