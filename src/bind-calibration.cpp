// Calibration and net benefit. Each function takes a study with one score, a probability.
#include <string>

#include "bind-moments.h"
#include "stats/risk-bars.h"
#include "stats/scored-rows.h"
#include "stats/validation.h"

using namespace exactroc;

namespace {

// As calibration_points() asks for it. Its bins are cut at the ascending `breaks`, or else are
// `bins` of equal weight.
struct CurveMethod {
  std::string name;
  double bins;
  std::vector<double> breaks;

  [[nodiscard]] bool is_regression() const { return name == "spline" || name == "logistic"; }
  [[nodiscard]] ScoreBlocks blocks(const Tally& tally, const Score& score,
                                   Executor& executor) const {
    if (name == "isotonic") {
      return isotonic_blocks(tally, score, executor);
    }
    if (breaks.empty()) {
      return equal_blocks(tally, score, bins, executor);
    }
    std::vector<double> lowest(breaks.size());
    std::transform(breaks.rbegin(), breaks.rend(), lowest.begin(), just_above);
    return blocks_from(tally, score, lowest, executor);
  }
};

struct CalibrationCurve {
  CalibrationCurve() = default;
  CalibrationCurve(const CurveMethod& method, const Tally& tally, const Score& score,
                   Executor& executor)
      : blocks(method.blocks(tally, score, executor)) {
    if (blocks.empty()) {
      return;
    }
    histograms = block_histograms(tally, score, blocks, executor);
    if (!method.is_regression()) {
      return;
    }
    const Logits logits(tally, score, executor);
    certain = logits.certain;
    if (method.name == "spline") {
      const SplineCurve spline(logits, executor);
      fit = spline.fit;
      straightened = fit && spline.straightened;
    } else {
      fit = fit_logistic(logits, Model::line(logits.mean), executor);
    }
  }

  ScoreBlocks blocks;
  std::vector<std::vector<RiskBar>> histograms;
  std::optional<LogisticFit> fit;
  double certain = 0;
  bool straightened = false;
};

// For each block, the fit at its mean score, and the `terms` there.
void add_fit(const std::vector<CalibrationCurve>& curves, Columns& blocks) {
  double* log_odds = blocks.add("log_odds");
  double* variance = blocks.add("model_variance");
  std::vector<double*> terms;
  for (std::size_t term = 1; term <= SplineCurve::kKnots; ++term) {
    terms.push_back(blocks.add(("term" + std::to_string(term)).c_str()));
  }
  std::size_t row = 0;
  for (const CalibrationCurve& curve : curves) {
    const std::optional<LogisticFit>& fit = curve.fit;
    for (auto block = curve.blocks.rbegin(); block != curve.blocks.rend(); ++block, ++row) {
      const double x = logit(block->mean());
      const bool fitted = fit && std::isfinite(x);
      log_odds[row] = fitted ? fit->model.log_odds(x, fit->coefficients) : NA_REAL;
      variance[row] = fitted ? fit->variance(x) : NA_REAL;
      const Terms at = fitted ? fit->model.terms(x) : Terms{};
      for (std::size_t term = 0; term < terms.size(); ++term) {
        terms[term][row] = at[term];
      }
    }
  }
}

Rcpp::NumericMatrix write_bars(const std::vector<RiskBar>& bars, const Rcpp::List& dimnames) {
  Rcpp::NumericMatrix matrix(static_cast<int>(bars.size()), 3);
  for (std::size_t i = 0; i < bars.size(); ++i) {
    matrix(i, 0) = bars[i].from;
    matrix(i, 1) = bars[i].to;
    matrix(i, 2) = bars[i].weight;
  }
  matrix.attr("dimnames") = dimnames;
  return matrix;
}

// A row for each block.
Rcpp::List write_blocks(const std::vector<CalibrationCurve>& curves, bool fitted) {
  std::size_t size = 0;
  for (const CalibrationCurve& curve : curves) {
    size += curve.blocks.size();
  }
  Columns blocks(size);
  double* predicted = blocks.add("predicted");
  double* pos = blocks.add("pos");
  double* neg = blocks.add("neg");
  double* lowest = blocks.add("score_min");
  double* highest = blocks.add("score_max");
  Rcpp::List histogram(size);
  histogram.attr("class") = Rcpp::CharacterVector{"exactroc_bars", "vctrs_vctr", "list"};
  const Rcpp::List dimnames =
      Rcpp::List::create(R_NilValue, Rcpp::CharacterVector{"from", "to", "weight"});
  std::size_t row = 0;
  for (const CalibrationCurve& curve : curves) {
    auto bars = curve.histograms.rbegin();
    for (auto block = curve.blocks.rbegin(); block != curve.blocks.rend(); ++block, ++row) {
      histogram[static_cast<R_xlen_t>(row)] = write_bars(*bars++, dimnames);
      predicted[row] = block->mean();
      pos[row] = block->counts.pos;
      neg[row] = block->counts.neg;
      lowest[row] = block->lowest;
      highest[row] = block->highest;
    }
  }
  if (fitted) {
    add_fit(curves, blocks);
  }
  Rcpp::List columns = blocks.list();
  columns.push_back(histogram, "histogram");
  return columns;
}

Strata as_strata(const std::string& name) {
  return name == "classes" ? Strata::kClasses : name == "range" ? Strata::kRange : Strata::kPooled;
}

}  // namespace

// See CurveMethod. `with_moments` asks for those of a fit's coefficients.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_calibration_blocks(const Rcpp::List& input, const Rcpp::List& machine,
                                  const std::string& method, double bins,
                                  const std::vector<double>& breaks, bool with_moments) {
  const Study study = as_study(input);
  Executor executor = as_executor(machine);
  CellColumns cells(study.groups);
  double* size = cells.add("size");
  double* certain = cells.add("certain");
  double* fitted = cells.add("fitted");
  double* straightened = cells.add("straightened");
  double* lightest = cells.add("lightest");
  double* intercept = cells.add("intercept");
  double* slope = cells.add("slope");
  const MomentColumns moments(with_moments ? study.groups : 0, SplineCurve::kKnots);
  const CurveMethod wanted{method, bins, breaks};
  std::vector<CalibrationCurve> curves(study.groups);
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    const Tally tally = study.tally(cell, local);
    const CalibrationCurve& curve = curves[cell] = {wanted, tally, study.rows(cell).score, local};
    const std::optional<LogisticFit>& fit = curve.fit;
    cells.set(cell, tally.total, tally.missing);
    size[cell] = static_cast<double>(curve.blocks.size());
    certain[cell] = curve.certain;
    straightened[cell] = curve.straightened ? 1 : 0;
    lightest[cell] = 0;
    fitted[cell] = fit ? 1 : 0;
    intercept[cell] = fit ? fit->model.log_odds(0, fit->coefficients) : NA_REAL;
    slope[cell] = fit ? fit->coefficients[1] : NA_REAL;
    if (with_moments) {
      const Counts typical = ScoredRows(study, cell, local).typical_weights(local);
      lightest[cell] = std::min(typical.pos, typical.neg);
      moments.set(cell, coefficient_moments(fit, study, cell, local));
    }
  });
  const Rcpp::List blocks = write_blocks(curves, wanted.is_regression());
  return Rcpp::List::create(Rcpp::Named("cells") = cells.list(), Rcpp::Named("blocks") = blocks,
                            Rcpp::Named("moments") = moments.list());
}

// See range_moments() in R/infer-calibration.R. `derivatives` has a column for each range and
// estimate: by a positive and a negative inside the range, then outside it.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_range_moments(const Rcpp::List& input, const Rcpp::List& machine,
                             const Rcpp::NumericVector& sizes, const Rcpp::NumericVector& low,
                             const Rcpp::NumericVector& high,
                             const Rcpp::NumericVector& derivatives, int per_range,
                             const std::string& strata) {
  const Study study = as_study(input);
  Executor executor = as_executor(machine);
  const auto estimates = static_cast<std::size_t>(per_range);
  std::vector<std::size_t> starts{0};
  for (const double size : sizes) {
    starts.push_back(starts.back() + static_cast<std::size_t>(size));
  }
  const auto count = static_cast<R_xlen_t>(starts.back());
  if (starts.size() != study.groups + 1 || low.size() != count || high.size() != count ||
      derivatives.size() != 4 * count * per_range) {
    Rcpp::stop("the ranges do not match their groups");
  }
  const double* lows = low.begin();
  const double* highs = high.begin();
  const double* given = derivatives.begin();
  const MomentColumns moments(starts.back(), estimates);
  Columns typical(study.groups);
  double* typical_pos = typical.add("pos");
  double* typical_neg = typical.add("neg");
  const std::size_t passes = 1 + starts.back() / std::max<std::size_t>(study.groups, 1);
  study.schedule(1, passes, executor, [&](std::size_t group, Executor& local) {
    const ScoredRows rows(study, group, local);
    const Counts weights = rows.typical_weights(local);
    typical_pos[group] = weights.pos;
    typical_neg[group] = weights.neg;
    for (std::size_t i = starts[group]; i < starts[group + 1]; ++i) {
      const ScoreRange range{lows[i], highs[i]};
      const auto derive = [&](const ScoredRow& row, const auto& write) {
        const std::size_t kind =
            (range.holds(row.score) ? 0U : 2U) + (row.side == kPositive ? 0 : 1);
        for (std::size_t estimate = 0; estimate < estimates; ++estimate) {
          write(estimate, given[4 * (i * estimates + estimate) + kind]);
        }
      };
      moments.set(i, rows.moments(estimates, as_strata(strata), range, local, derive));
    }
  });
  return Rcpp::List::create(Rcpp::Named("moments") = moments.list(),
                            Rcpp::Named("typical") = typical.list());
}
