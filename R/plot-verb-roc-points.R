#' Plot ROC curves
#'
#' Draws [roc_points()], [roc_hull()] or [roc_theory()], with each curve's area in the legend.
#' `summary()` of a curve gives its areas as a table; that of a thinned curve is a `rough_area`.
#'
#' | `type` | Shows | Takes |
#' |---|---|---|
#' | `"roc"` | The curves and their areas | All but `metrics` |
#' | `"pairs"` | The positive-negative pairs; those ranked correctly lie under the curve | |
#' | `"distribution"` | Each class's scores, split into TP, FP, TN and FN | `threshold` |
#' | `"threshold"` | Metrics against the threshold | `metrics`, `threshold`, and as `"det"` |
#' | `"det"` | The two error rates on normal-deviate axes | `colour`, `linetype`, `legend` |
#'
#' With several panels, each has the areas of up to eight curves. The plot says when an area is that
#' of a hull or thinned curve, and gives none for a curve that has lost an end. Zoom with
#' [ggplot2::coord_fixed()], since rows that are filtered out look like ties. A long curve is drawn
#' to within a thousandth of the axes; its area uses every point.
#'
#' @param object (data frame) The points.
#' @param type (string) What to draw; see the table.
#' @param threshold (vector, data frame or `NULL`) Thresholds to mark, which may be named by
#'   score, or a result as for `cutoff`. `"distribution"` takes one for each curve.
#' @param labels (logical or whole number) About how many thresholds to write along each curve;
#'   `TRUE` is 8. Labels with no room are left out.
#' @param cutoff (data frame or `NULL`) A result of [roc_cutoff()] or [roc_metrics()], marked where
#'   it falls on these curves, even if it was chosen on other rows.
#' @param fpr,tpr (two numbers or `NULL`) A range over which to shade the area of [auc_partial()].
#' @param band (data frame or `NULL`) A result of [roc_band()] to draw behind the curves.
#' @param interval (data frame or `NULL`) A result of [auc_interval()] or [score_summary()], whose
#'   AUC, pooled or not, goes in the legend.
#' @param metrics (character or `NULL`) Columns of [roc_metrics()]; by default sensitivity and
#'   specificity.
#' @inheritParams autoplot-estimates
#'
#' @return A ggplot.
#' @examples
#' points <- roc_points(mtcars, am, c(drat, mpg))
#' autoplot(points, interval = auc_interval(mtcars, am, c(drat, mpg)))
#'
#' points <- roc_points(mtcars, am, mpg)
#' autoplot(points, cutoff = roc_cutoff(mtcars, am, mpg), fpr = c(0, 0.2))
#' autoplot(points, type = "pairs")
#' autoplot(points, type = "distribution", threshold = 21)
#' @name autoplot-curves
#' @exportS3Method ggplot2::autoplot exactroc_roc_points
autoplot.exactroc_roc_points <- function(object, type = "roc", ..., threshold = NULL,
                                         labels = FALSE, cutoff = NULL, fpr = NULL, tpr = NULL,
                                         band = NULL, interval = NULL, metrics = NULL) {
  check_choice(type, names(curve_plot_options))
  series <- read_series(object, ...,
                        prefer = if (type %in% c("roc", "det")) several_horizons(object))
  options <- list(
    threshold = threshold, labels = if (!isFALSE(labels)) labels, cutoff = cutoff, fpr = fpr,
    tpr = tpr, band = band, interval = interval, metrics = metrics
  )
  check_plot_options(options, series, type, curve_plot_options)
  check_result_columns(object, c("predictor", "tpr", "fpr"), curve_source(object))
  curves <- read_curves(series)
  switch(type,
    roc = roc_plot(curves, options),
    pairs = pair_area_plot(curves),
    distribution = distribution_plot(curves, threshold),
    threshold = curve_metrics_plot(curves, metrics, threshold),
    det = det_plot(curves)
  )
}

curve_plot_options <- list(
  roc = c("threshold", "labels", "cutoff", "fpr", "tpr", "band", "interval", series_options),
  pairs = NULL, distribution = "threshold", threshold = c("threshold", "metrics", series_options),
  det = series_options
)
