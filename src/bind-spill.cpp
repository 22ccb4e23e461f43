// A table's rows on disk, in order of ranges; see R/backend-stream-spill.R.
#include <string>
#include <vector>

#include "bind-input.h"
#include "input/spill.h"

using namespace exactroc;

namespace {

// From a list of the classes and then the columns.
SpillRows as_spill_rows(const Rcpp::List& list) {
  SpillRows rows{static_cast<std::size_t>(Rf_xlength(list[0])), LOGICAL(list[0]), {}};
  for (R_xlen_t i = 1; i < list.size(); ++i) {
    rows.columns.push_back(REAL(list[i]));
  }
  return rows;
}

}  // namespace

// The `starts` of the new block, or NULL if the file can't be written.
// [[Rcpp::export(rng = false)]]
SEXP cpp_append_spill(const std::string& file, const Rcpp::List& rows,
                      const std::vector<double>& cuts, const Rcpp::List& machine) {
  Executor executor = as_executor(machine);
  const Rcpp::RObject starts = allocate(INTSXP, slot_count(cuts.size()) + 1);
  const bool written = append_spill(file, as_spill_rows(rows), cuts, INTEGER(starts), executor);
  return written ? static_cast<SEXP>(starts) : R_NilValue;
}

// [[Rcpp::export(rng = false)]]
void cpp_room_for_spill(double bytes) { make_room(static_cast<std::size_t>(bytes)); }

// The classes and then the `width` columns of some blocks, which have `sizes` rows and follow
// `before` others. `starts` has a column for each, and a row for each bound of the slots to read.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_read_spill(const std::string& file, int width, const Rcpp::NumericVector& before,
                          const Rcpp::IntegerVector& sizes, const Rcpp::IntegerMatrix& starts,
                          const Rcpp::List& machine) {
  Executor executor = as_executor(machine);
  const auto bounds = static_cast<std::size_t>(starts.nrow());
  std::vector<SpillPiece> pieces;
  std::size_t rows = 0;
  for (R_xlen_t i = 0; i < sizes.size(); ++i) {
    pieces.push_back({static_cast<std::size_t>(before[i]), static_cast<std::size_t>(sizes[i]),
                      starts.begin() + pieces.size() * bounds, bounds - 1});
    rows += pieces.back().rows();
  }
  Rcpp::List found(width + 1);
  for (R_xlen_t i = 0; i < found.size(); ++i) {
    found[i] = allocate(i == 0 ? LGLSXP : REALSXP, rows);
  }
  read_spill(file, pieces, as_spill_rows(found), executor);
  return found;
}
