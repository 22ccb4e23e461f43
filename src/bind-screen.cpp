// Matrices of features, and the test against chance.
#include "bind-statistics.h"
#include "stats/rank-test.h"
#include "stats/screen.h"
#include "stats/sparse-pairs.h"

using namespace exactroc;

namespace {

const StatisticKind kRankSpread("rank_spread", [](const Rcpp::List&) {
  return Statistic{1, Detail::kThresholds,
                   [](const Replicate& sample, const Score&, Executor& executor, double* out) {
                     out[0] = rank_spread(sample.drawn, executor);
                   }};
});

// See R/input-matrix.R.
Matrix as_matrix(const Rcpp::List& stored) {
  Matrix matrix;
  if (SEXP values = stored["values"]; Rf_isNull(values) == FALSE) {
    matrix.values = as_words(values);
  }
  if (SEXP starts = stored["starts"]; Rf_isNull(starts) == FALSE) {
    matrix.starts = INTEGER_RO(starts);
    matrix.indices = INTEGER_RO(stored["indices"]);
  }
  matrix.lines = Rcpp::as<std::size_t>(stored["lines"]);
  matrix.length = Rcpp::as<std::size_t>(stored["length"]);
  matrix.lines_are_features = Rcpp::as<bool>(stored["lines_are_features"]);
  return matrix;
}

}  // namespace

// `group` counts from 0, and is the number of `sizes` for a row to drop. `progress(n)` is told now
// and then how many features are done.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_screen(const Rcpp::List& stored, const Rcpp::List& machine,
                      const Rcpp::IntegerVector& group, const Rcpp::IntegerVector& sizes,
                      const Rcpp::LogicalVector& higher, const Rcpp::Function& progress) {
  const Matrix matrix = as_matrix(stored);
  std::atomic<std::size_t> finished{0};
  Executor executor = as_executor(machine, [&] { progress(static_cast<double>(finished)); });
  const Groups groups{INTEGER_RO(group), {sizes.begin(), sizes.end()}};
  const std::size_t size = matrix.features() * groups.sizes.size();
  Columns cells(size);
  Columns features(matrix.features());
  const ScreenColumns out{cells.add("auc"),           cells.add("lead"),
                          cells.add("n_pos"),         cells.add("n_neg"),
                          cells.add("nonzero_pos"),   cells.add("nonzero_neg"),
                          features.add("rank_spread")};
  screen_features(matrix, groups, LOGICAL_RO(higher), out, finished, executor);
  for (double* shares : {out.auc, out.nonzero_pos, out.nonzero_neg}) {
    std::transform(shares, shares + size, shares, or_na);
  }
  return Rcpp::List::create(Rcpp::Named("cells") = cells.list(),
                            Rcpp::Named("features") = features.list());
}

// The truth and the weights are those of `input`, whose one score is not read.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_sparse_pairs(const Rcpp::List& input, const Rcpp::List& machine,
                            const Rcpp::List& stored, const Rcpp::LogicalVector& higher) {
  const Study study = as_study(input);
  Executor executor = as_executor(machine);
  const Matrix matrix = as_matrix(stored);
  CellColumns cells(matrix.features());
  double* auc = cells.add("auc");
  const std::vector<Concordance> results =
      feature_concordances(matrix, study.rows(0), LOGICAL_RO(higher), executor);
  for (std::size_t i = 0; i < results.size(); ++i) {
    cells.set(i, results[i].total, results[i].missing);
    auc[i] = or_na(results[i].auc);
  }
  return cells.list();
}
