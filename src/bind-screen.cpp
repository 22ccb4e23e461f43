// Matrices of features, and the test against chance.
#include <array>

#include "bind-statistics.h"
#include "stats/rank-test.h"
#include "stats/screen.h"
#include "stats/sparse-pairs.h"

using namespace exactroc;

namespace {

const StatisticKind kTies("ties", [](const Rcpp::List&) {
  return Statistic{4, Detail::kThresholds,
                   [](const Replicate& sample, const Score&, Executor& executor, double* out) {
                     const auto [first, last] = ties_of(sample.drawn, executor);
                     out[0] = first.rows;
                     out[1] = first.cubes;
                     out[2] = last.rows;
                     out[3] = last.cubes;
                   }};
});

// See rank_test() in R/statistic-rank-test.R.
RankTest as_test(const Rcpp::List& test) {
  return {static_cast<Alternative>(Rcpp::as<int>(test["side"])), Rcpp::as<bool>(test["normal"])};
}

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

// `cells` has the counts, the `lead` and the columns of ties_statistic().
// [[Rcpp::export(rng = false)]]
Rcpp::NumericVector cpp_rank_deviates(const Rcpp::List& cells, const Rcpp::List& machine,
                                      const Rcpp::List& test) {
  const auto column = [&](const char* name) { return REAL_RO(cells[name]); };
  const std::array of{column("n_pos"),       column("n_neg"),     column("first_rows"),
                      column("first_cubes"), column("last_rows"), column("last_cubes")};
  const double* lead = column("lead");
  const auto size = static_cast<std::size_t>(Rf_xlength(cells["lead"]));
  const RankTest tested = as_test(test);
  const Rcpp::NumericVector deviates = allocate(REALSXP, size);
  double* out = REAL(deviates);
  as_executor(machine).for_ranges(size, 1024, [&](std::size_t i, std::size_t end, Executor& local) {
    for (; i < end; ++i) {
      const Batch batch{{of[0][i], of[1][i]}, {{of[2][i], of[3][i]}, {of[4][i], of[5][i]}}};
      out[i] = or_na(tested.deviate(lead[i], &batch, 1, local.scratch()));
    }
  });
  return deviates;
}

// `groups` is as read_screen_groups() gives it. `progress(n)` is told now and then how many
// features are done.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_screen(const Rcpp::List& stored, const Rcpp::List& machine, const Rcpp::List& groups,
                      const Rcpp::LogicalVector& higher, const Rcpp::List& test,
                      const Rcpp::Function& progress) {
  const Matrix matrix = as_matrix(stored);
  std::atomic<std::size_t> finished{0};
  Executor executor = as_executor(machine, [&] { progress(static_cast<double>(finished)); });
  Screening screening{INTEGER_RO(groups["subgroup"]),
                      {},
                      Rcpp::as<std::size_t>(groups["count"]),
                      Rcpp::as<bool>(groups["has_reference"]),
                      LOGICAL_RO(higher),
                      as_test(test)};
  const Rcpp::IntegerVector batch = groups["batch"];
  const Rcpp::IntegerVector group = groups["group"];
  const Rcpp::IntegerVector sizes = groups["size"];
  for (R_xlen_t i = 0; i < sizes.size(); ++i) {
    screening.subgroups.push_back(
        {static_cast<std::uint32_t>(batch[i]), static_cast<std::uint32_t>(group[i]), sizes[i]});
  }
  const std::size_t size = matrix.features() * screening.groups;
  Columns cells(size);
  Columns features(matrix.features());
  const ScreenColumns out{cells.add("auc"),
                          cells.add("statistic"),
                          cells.add("deviate"),
                          {cells.add("n_pos"), cells.add("nonzero_pos"), cells.add("mean_pos")},
                          {cells.add("n_neg"), cells.add("nonzero_neg"), cells.add("mean_neg")},
                          features.add("used")};
  screen_features(matrix, screening, out, finished, executor);
  for (double* column : {out.auc, out.statistic, out.deviate, out.pos.nonzero, out.pos.mean,
                         out.neg.nonzero, out.neg.mean}) {
    std::transform(column, column + size, column, or_na);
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
