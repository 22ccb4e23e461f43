// What the intervals of shares need: their squared influence, and the beta distribution.
#include <limits>

#include "bind-input.h"
#include "stats/beta.h"
#include "stats/share-sweep.h"

using namespace exactroc;

namespace {

// `roles` is 1 for the counts that are its hits, -1 for its misses, and otherwise 0.
ByCount differentiate_share(const ByCount& counts, const double* roles) {
  double hits = 0;
  double misses = 0;
  for (std::size_t i = 0; i < counts.size(); ++i) {
    hits += roles[i] > 0 ? counts[i] : 0;
    misses += roles[i] < 0 ? counts[i] : 0;
  }
  const double total = hits + misses;
  ByCount derivatives{};
  for (std::size_t i = 0; i < counts.size() && total > 0; ++i) {
    derivatives[i] = roles[i] * (roles[i] > 0 ? misses : hits) / total / total;
  }
  return derivatives;
}

}  // namespace

// See share_squares() in R/infer-shares.R. Each group has `sizes` of the `points`.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_share_squares(const Rcpp::List& input, const Rcpp::List& machine,
                             const Rcpp::List& points, const std::vector<double>& sizes,
                             const std::vector<double>& roles, double passes) {
  const Study study = as_study(input, false);
  Executor executor = as_executor(machine);
  std::vector<std::size_t> starts{0};
  for (const double size : sizes) {
    starts.push_back(starts.back() + static_cast<std::size_t>(size));
  }
  if (sizes.size() != study.groups ||
      static_cast<std::size_t>(Rf_xlength(points["tp"])) != starts.back()) {
    Rcpp::stop("the points do not match their groups");
  }
  const Score& score = study.predictors[0].score;
  const bool exact = score.type == ScoreType::kInt64;
  const double* thresholds = REAL_RO(points[exact ? "integer64" : "threshold"]);
  const double* tp = REAL_RO(points["tp"]);
  const double* fn = REAL_RO(points["fn"]);
  const double* fp = REAL_RO(points["fp"]);
  const double* tn = REAL_RO(points["tn"]);
  const std::size_t shares = roles.size() / 4;
  Columns columns(starts.back());
  std::vector<double*> out(shares + 1);
  std::generate(out.begin(), out.end(), [&] { return columns.add("squares"); });

  const auto most_passes = static_cast<std::size_t>(passes);
  const std::size_t work = 1 + std::min(most_passes, starts.back() / (study.groups + 1));
  study.schedule(1, work, executor, [&](std::size_t group, Executor& local) {
    const std::size_t first = starts[group];
    ShareSweep sweep{{}, shares + 1, {}, most_passes};
    local.in_turn(starts[group + 1] - first, [&](std::size_t point) {
      const std::size_t i = first + point;
      const Key key = exact ? int64_key(bit_cast<std::int64_t>(thresholds[i]), score.flip())
                            : score.last_key(thresholds[i]);
      sweep.keys.push_back(tp[i] + fp[i] > 0 ? key : std::numeric_limits<Key>::min());
    });
    sweep.differentiate = [&](std::size_t point, ByCount* derivatives) {
      const std::size_t i = first + point;
      for (std::size_t share = 0; share < shares; ++share) {
        derivatives[share] = differentiate_share({tp[i], fn[i], fp[i], tn[i]}, &roles[4 * share]);
      }
      std::transform(derivatives[0].begin(), derivatives[0].end(), derivatives[1].begin(),
                     derivatives[shares].begin(), std::minus<>());
    };
    std::vector<double*> squares = out;
    for (double*& column : squares) {
      column += first;
    }
    sweep_shares(study, group, sweep, squares, local);
  });
  return columns.list();
}

// The quantiles with `tail` of the distribution below them, or above them; NaN where
// BetaQuantile leaves them to qbeta().
// [[Rcpp::export(rng = false)]]
SEXP cpp_beta_quantiles(double tail, SEXP shape1, SEXP shape2, bool lower,
                        const Rcpp::List& machine) {
  const auto n = static_cast<std::size_t>(std::min(Rf_xlength(shape1), Rf_xlength(shape2)));
  const Rcpp::RObject quantiles = allocate(REALSXP, n);
  const BetaQuantile quantile(lower ? tail : 1 - tail, R::qnorm(tail, 0, 1, lower ? 1 : 0, 0));
  const double* a = REAL_RO(shape1);
  const double* b = REAL_RO(shape2);
  double* out = REAL(quantiles);
  constexpr std::size_t kPerTask = std::size_t{1} << 12;
  as_executor(machine).for_items(n, kPerTask,
                                 [&](std::size_t i) { out[i] = quantile(a[i], b[i]); });
  return quantiles;
}
