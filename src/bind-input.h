// From the lists that R/study.R builds to the core's types, and storage for results.
#pragma once

#include <Rcpp.h>

#include <cmath>
#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "base/executor.h"
#include "design/study.h"
#include "stats/cutoff.h"

namespace exactroc {

// `machine` is R's machine(). `progress` runs on R's thread whenever interrupts are looked for.
Executor as_executor(const Rcpp::List& machine, const std::function<void()>& progress = {});
Words as_words(SEXP column);
// The result points into `input`, which must outlive it. `ranked` says that it will be asked for
// tallies or rankings.
Study as_study(const Rcpp::List& input, bool ranked = true);
// The same without any `event`: the rows as they were followed.
Study as_sampled_study(const Rcpp::List& input);
Criterion as_criterion(const Rcpp::List& criterion);
std::optional<double> as_optional(SEXP number);

// Uninitialised. If R runs out of memory, C++ frames unwind before its error is raised.
SEXP allocate(SEXPTYPE type, std::size_t size);
// R collects all its garbage each time that its heap must grow. Before several long columns are
// allocated, this grows it once for all of them.
void make_room(std::size_t bytes);

inline double or_na(double value) { return std::isnan(value) ? NA_REAL : value; }

// A list of equally long double columns, which workers may fill through the returned pointers.
class Columns {
 public:
  explicit Columns(std::size_t size) : size_(size) {}

  double* add(const char* name);
  [[nodiscard]] Rcpp::List list() const;

 private:
  std::size_t size_;
  std::vector<std::pair<std::string, Rcpp::RObject>> columns_;
};

// The columns that every result has for each cell.
class CellColumns : public Columns {
 public:
  explicit CellColumns(std::size_t cells)
      : Columns(cells), n_pos_(add("n_pos")), n_neg_(add("n_neg")), n_missing_(add("n_missing")) {}

  void set(std::size_t cell, Counts total, std::size_t missing) const {
    n_pos_[cell] = total.pos;
    n_neg_[cell] = total.neg;
    n_missing_[cell] = static_cast<double>(missing);
  }

 private:
  double* n_pos_;
  double* n_neg_;
  double* n_missing_;
};

}  // namespace exactroc
