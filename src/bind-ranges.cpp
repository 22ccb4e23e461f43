// Merging ranges of scores. `merged` is what cpp_new_merge() returns, and `cells` count from 1.
#include "bind-ranges.h"

#include <string>

#include "stats/ranges.h"

using namespace exactroc;

namespace {

using Merge = Rcpp::XPtr<std::vector<MergedPairs>>;

MergedPairs& cell_of(const Merge& merge, int cell) {
  return merge->at(static_cast<std::size_t>(cell - 1));
}

// A server sends a count as digits in base 2^bits, lowest first, each as decimal text.
UInt128 as_uint128(const Rcpp::CharacterMatrix& digits, int row, int bits) {
  UInt128 value;
  for (int digit = digits.ncol() - 1; digit >= 0; --digit) {
    value = value * UInt128(std::uint64_t{1} << bits) +
            UInt128(std::stoull(Rcpp::as<std::string>(digits(row, digit))));
  }
  return value;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
SEXP cpp_new_merge(const Rcpp::NumericVector& n_pos, const Rcpp::NumericVector& n_neg, bool whole) {
  const Merge merge(new std::vector<MergedPairs>());
  for (R_xlen_t cell = 0; cell < n_pos.size(); ++cell) {
    merge->emplace_back(Counts{n_pos[cell], n_neg[cell]}, whole);
  }
  return merge;
}

// The rows of the next range, whose groups are the `cells`.
// [[Rcpp::export(rng = false)]]
void cpp_merge_rows(SEXP merged, const Rcpp::IntegerVector& cells, const Rcpp::List& input,
                    const Rcpp::List& machine) {
  const Study study = as_study(input);
  Executor executor = as_executor(machine);
  const Merge merge(merged);
  std::vector<MergedPairs*> targets;
  for (const int cell : cells) {
    targets.push_back(&cell_of(merge, cell));
  }
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    targets[cell]->add(study.rows(cell), local);
  });
}

// A server's ranges, in order, with whole counts.
// [[Rcpp::export(rng = false)]]
void cpp_merge_counts(SEXP merged, const Rcpp::IntegerVector& cells, const Rcpp::NumericVector& pos,
                      const Rcpp::NumericVector& neg, const Rcpp::List& pairs, int bits) {
  const Merge merge(merged);
  const Rcpp::CharacterMatrix concordant = pairs["concordant"];
  const Rcpp::CharacterMatrix tied = pairs["tied"];
  const Rcpp::CharacterMatrix discordant = pairs["discordant"];
  for (int i = 0; i < cells.size(); ++i) {
    cell_of(merge, cells[i])
        .add({UInt128::of(pos[i]), UInt128::of(neg[i]), as_uint128(concordant, i, bits),
              as_uint128(tied, i, bits), as_uint128(discordant, i, bits)});
  }
}

// The same with fractional weights: `shares` has a column for each member of Pairs.
// [[Rcpp::export(rng = false)]]
void cpp_merge_shares(SEXP merged, const Rcpp::IntegerVector& cells,
                      const Rcpp::NumericMatrix& shares) {
  const Merge merge(merged);
  for (int i = 0; i < cells.size(); ++i) {
    cell_of(merge, cells[i])
        .add_shares({shares(i, 0), shares(i, 1), shares(i, 2), shares(i, 3), shares(i, 4)});
  }
}

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_merged_pairs(SEXP merged) {
  const Merge merge(merged);
  Columns cells(merge->size());
  double* auc = cells.add("auc");
  double* concordant = cells.add("concordant");
  double* tied = cells.add("tied");
  double* discordant = cells.add("discordant");
  for (const MergedPairs& cell : *merge) {
    const Concordance pairs = cell.result();
    *auc++ = or_na(pairs.auc);
    *concordant++ = pairs.concordant;
    *tied++ = pairs.tied;
    *discordant++ = pairs.discordant;
  }
  return cells.list();
}

// `values` holds each cell's deviations, with the rows weighing their `squares`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_row_deviations(const Rcpp::List& input, const Rcpp::List& machine,
                              const Rcpp::NumericVector& squares) {
  constexpr std::size_t kWidth = 6;
  const Study study = as_study(input);
  Executor executor = as_executor(machine);
  const RangeColumns ends(study.cells());
  const Rcpp::RObject values = allocate(REALSXP, study.cells() * kWidth);
  double* out = REAL(values);
  const double* weights = squares.begin();
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    Counts end;
    write_deviations(row_deviations(study, cell, weights, end, local), out + cell * kWidth);
    ends.set(cell, end, 0);
  });
  return Rcpp::List::create(Rcpp::Named("ends") = ends.list(), Rcpp::Named("values") = values);
}
