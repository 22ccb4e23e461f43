// Points of the curves: all of them, or those that R's `pick` describes.
#include <string>

#include "bind-curves.h"
#include "bind-input.h"
#include "bind-ranges.h"
#include "stats/curve.h"
#include "stats/cutoff.h"
#include "stats/ranges.h"

using namespace exactroc;

namespace {

using Picker = std::function<Points(const Tally&, std::size_t cell, Executor&)>;

std::vector<Key> as_keys(SEXP thresholds, const Score& score) {
  const bool exact = Rf_inherits(thresholds, "integer64") == TRUE;
  std::vector<Key> keys;
  for (const double threshold : Rcpp::NumericVector(thresholds)) {
    keys.push_back(exact ? int64_key(bit_cast<std::int64_t>(threshold), score.flip())
                         : score.last_key(threshold));
  }
  return keys;
}

Side along_of(const Rcpp::List& pick) {
  return Rcpp::as<std::string>(pick["along"]) == "fpr" ? kNegative : kPositive;
}

Picker as_picker(const Rcpp::List& pick, const Study& study) {
  const auto kind = Rcpp::as<std::string>(pick["kind"]);
  if (kind == "best") {
    return [criterion = as_criterion(pick["criterion"])](const Tally& tally, std::size_t,
                                                         Executor& executor) {
      return best_points(tally, criterion, executor);
    };
  }
  if (kind == "at") {
    std::vector<std::vector<Key>> keys;
    for (SEXP thresholds : Rcpp::List(pick["thresholds"])) {
      keys.push_back(
          as_keys(thresholds, study.predictors[keys.size() % study.predictors.size()].score));
    }
    return [keys](const Tally& tally, std::size_t cell, Executor& executor) {
      return points_at(tally, keys[cell % keys.size()], executor);
    };
  }
  if (kind == "across") {
    return [rates = Rcpp::as<std::vector<std::vector<double>>>(pick["rates"]),
            along = along_of(pick)](const Tally& tally, std::size_t cell, Executor& executor) {
      return points_across(tally, along, rates[cell % rates.size()], executor);
    };
  }
  if (kind != "bins" && kind != "curve") {
    Rcpp::stop("unknown choice of points " + kind);
  }
  const double steps = pick["steps"];
  const Measure measure = kind == "bins" ? Measure::kRows : Measure::kLength;
  return [=](const Tally& tally, std::size_t, Executor& executor) {
    return points_at_steps(tally, measure, steps, executor);
  };
}

// What `pick` asks for among the `known` points of a curve that has `runs` distinct scores.
Points settle(Points known, double runs, Counts total, const Rows& rows, const Rcpp::List& pick,
              R_xlen_t cell) {
  const auto kind = Rcpp::as<std::string>(pick["kind"]);
  if (kind == "at") {
    const Rcpp::List thresholds = pick["thresholds"];
    return points_at(known, as_keys(thresholds[cell % thresholds.size()], rows.score));
  }
  if (kind == "across") {
    const Rcpp::List rates = pick["rates"];
    return points_across(known, total, along_of(pick),
                         Rcpp::as<std::vector<double>>(rates[cell % rates.size()]));
  }
  if (kind == "best") {
    return best_among(std::move(known), as_criterion(pick["criterion"]), total, rows.whole);
  }
  return runs < Rcpp::as<double>(pick["whole_below"])
             ? known
             : points_at_steps(known, total, rows.whole,
                               kind == "bins" ? Measure::kRows : Measure::kLength, pick["steps"]);
}

}  // namespace

// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_points(const Rcpp::List& input, const Rcpp::List& machine, const Rcpp::List& pick) {
  const Study study = as_study(input);
  Executor executor = as_executor(machine);
  const Picker picker = as_picker(pick, study);
  const double whole_below = pick["whole_below"];
  const bool with_origin = pick["origin"];
  const std::size_t scores = study.predictors.size();

  CellColumns cells(study.cells());
  double* size = cells.add("size");
  const RangeColumns ends(study.cells());
  std::vector<Curve> curves(study.cells());
  study.for_each_cell(executor, [&](std::size_t cell, Executor& local) {
    Tally tally = study.tally(cell, local);
    ends.set(cell, close_range(tally, study, cell), tally.size);
    Curve& curve = curves[cell];
    curve.total = tally.total;
    curve.infinite_top = tally.size > 0 && tally.segments[0].runs[0].key == -kInfinityBits &&
                         study.predictors[cell % scores].score.type == ScoreType::kDouble;
    cells.set(cell, tally.total, tally.missing);
    if (static_cast<double>(tally.size) < whole_below) {
      curve.tally = std::move(tally);
    } else {
      curve.picked = picker(tally, cell, local);
    }
    if (with_origin) {
      curve.picked.insert(curve.picked.begin(), Point());
    }
  });

  const Rcpp::List points = write_curves(curves, study, size, executor);
  return Rcpp::List::create(Rcpp::Named("cells") = cells.list(), Rcpp::Named("points") = points,
                            Rcpp::Named("ends") = ends.list());
}

// The points of curves whose rows are elsewhere. `input` has no rows, and `known` holds `size`
// candidates for each of the `cells`, in order.
// [[Rcpp::export(rng = false)]]
Rcpp::List cpp_settle_points(const Rcpp::List& input, const Rcpp::List& machine,
                             const Rcpp::List& pick, const Rcpp::List& cells,
                             const Rcpp::List& known) {
  const Study study = as_study(input);
  Executor executor = as_executor(machine);
  const Rcpp::NumericVector n_pos = cells["n_pos"];
  const Rcpp::NumericVector n_neg = cells["n_neg"];
  const Rcpp::NumericVector runs = cells["runs"];
  const Rcpp::IntegerVector sizes = cells["size"];
  const Rcpp::LogicalVector infinite_top = cells["infinite_top"];
  const Rcpp::NumericVector score = known["score"];
  const Rcpp::NumericVector tp = known["tp"];
  const Rcpp::NumericVector fp = known["fp"];

  std::vector<Curve> curves;
  for (R_xlen_t cell = 0, row = 0; cell < sizes.size(); ++cell) {
    const Rows& rows = study.predictors[curves.size() % study.predictors.size()];
    Points points;
    for (const R_xlen_t end = row + sizes[cell]; row < end; ++row) {
      points.push_back({rows.score.last_key(score[row]), {tp[row], fp[row]}});
    }
    Curve& curve = curves.emplace_back();
    curve.total = {n_pos[cell], n_neg[cell]};
    curve.infinite_top = infinite_top[cell] == TRUE;
    curve.picked = settle(std::move(points), runs[cell], curve.total, rows, pick, cell);
    if (Rcpp::as<bool>(pick["origin"])) {
      curve.picked.insert(curve.picked.begin(), Point());
    }
  }
  Rcpp::NumericVector size(sizes.size());
  const Rcpp::List points = write_curves(curves, study, size.begin(), executor);
  return Rcpp::List::create(Rcpp::Named("size") = size, Rcpp::Named("points") = points);
}

// [[Rcpp::export(rng = false)]]
Rcpp::IntegerVector cpp_hull(const Rcpp::NumericVector& fp, const Rcpp::NumericVector& tp) {
  const std::vector<std::size_t> corners =
      hull_corners(fp.begin(), tp.begin(), static_cast<std::size_t>(fp.size()));
  Rcpp::IntegerVector rows = allocate(INTSXP, corners.size());
  std::transform(corners.begin(), corners.end(), rows.begin(),
                 [](std::size_t corner) { return static_cast<int>(corner + 1); });
  return rows;
}
