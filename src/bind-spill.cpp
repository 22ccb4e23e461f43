// The copy of a table on disk. `spill` is what copy_rows() in R/backend-stream-spill.R returns.
#include <string>
#include <vector>

#include "bind-input.h"
#include "input/spill.h"

using namespace exactroc;

namespace {

SpillBlock as_block(const Rcpp::IntegerVector& rows, const Rcpp::NumericMatrix& places, int i) {
  SpillBlock block{static_cast<std::size_t>(rows[i]), static_cast<std::int64_t>(places(0, i)), {}};
  for (int column = 1; column < places.nrow(); ++column) {
    block.columns.push_back(static_cast<std::int64_t>(places(column, i)));
  }
  return block;
}

Spill as_spill(const Rcpp::List& spill) {
  const Rcpp::IntegerVector rows = spill["rows"];
  const Rcpp::NumericMatrix places = spill["places"];
  Spill result{Rcpp::as<std::string>(spill["file"]), {}};
  for (int i = 0; i < rows.size(); ++i) {
    result.blocks.push_back(as_block(rows, places, i));
  }
  return result;
}

}  // namespace

// [[Rcpp::export(rng = false)]]
std::vector<double> cpp_sample_spill(const Rcpp::List& spill, double share,
                                     const Rcpp::List& machine) {
  Executor executor = as_executor(machine);
  return sample_spill(as_spill(spill), share, executor);
}

// The `starts` of deal_spill(), and what it returns.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_deal_spill(const Rcpp::List& spill, const std::vector<double>& cuts,
                          const Rcpp::List& machine) {
  Executor executor = as_executor(machine);
  const Spill blocks = as_spill(spill);
  const Rcpp::RObject starts =
      allocate(INTSXP, blocks.blocks.size() * (slot_count(cuts.size()) + 1));
  const SpillCheck check = deal_spill(blocks, cuts, INTEGER(starts), executor);
  return Rcpp::List::create(Rcpp::Named("starts") = starts,
                            Rcpp::Named("checksum") = static_cast<double>(check.checksum),
                            Rcpp::Named("complete") = check.missing == 0);
}

// [[Rcpp::export(rng = false)]]
void cpp_room_for_spill(double bytes) { make_room(static_cast<std::size_t>(bytes)); }

// The classes and then the columns of some `blocks`, which count from 1. `starts` has a column for
// each of them, and a row for each bound of the slots to read.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_read_spill(const Rcpp::List& spill, const Rcpp::IntegerVector& blocks,
                          const Rcpp::IntegerMatrix& starts, const Rcpp::List& machine) {
  Executor executor = as_executor(machine);
  const Spill all = as_spill(spill);
  const auto bounds = static_cast<std::size_t>(starts.nrow());
  std::vector<SpillPiece> pieces;
  std::size_t rows = 0;
  for (const int block : blocks) {
    pieces.push_back({&all.blocks.at(static_cast<std::size_t>(block - 1)),
                      starts.begin() + pieces.size() * bounds, bounds - 1});
    rows += pieces.back().rows();
  }
  Rcpp::List found(static_cast<R_xlen_t>(all.blocks.at(0).columns.size()) + 1);
  found[0] = allocate(LGLSXP, rows);
  std::vector<double*> columns;
  for (R_xlen_t i = 1; i < found.size(); ++i) {
    found[i] = allocate(REALSXP, rows);
    columns.push_back(REAL(found[i]));
  }
  read_spill(all.file, pieces, columns, LOGICAL(found[0]), executor);
  return found;
}
