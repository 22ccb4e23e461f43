#' Plot ROC curves
#'
#' Draws a result of [roc_points()], [roc_hull()] or [roc_theory()]. [exactroc-plots] says how to
#' lay the curves out and restyle them.
#'
#' | `type` | Shows | Takes |
#' |---|---|---|
#' | `"roc"` | The curves and their areas | All but `metrics` |
#' | `"pairs"` | The positive-negative pairs; those ranked correctly lie under the curve | |
#' | `"distribution"` | Each class's scores, split into TP, FP, TN and FN | `threshold` |
#' | `"threshold"` | Metrics against the threshold | `metrics`, `threshold`, and as `"det"` |
#' | `"det"` | The two error rates on normal-deviate axes | `colour`, `linetype`, `legend` |
#'
#' The legend gives the area under each curve's points. Where an entry would stand for curves
#' in several panels, each gives its own areas instead, for up to eight curves. The plot says so
#' when that is the area of a hull or of a curve thinned by `max_points`, and gives none for a curve
#' that has lost an end. Rows taken out of the middle of a curve cannot be told from tied scores, so
#' to zoom in add [ggplot2::coord_fixed()] with limits.
#'
#' Thresholds are written clear of the curves and of each other. In a crowd, those with no room are
#' left out, `cutoff` last.
#'
#' A long curve is drawn from some thousands of its points, which stay within a thousandth of the
#' axes of all the others. Its area still comes from every point.
#'
#' @param object (data frame) The points.
#' @param type (string) What to draw; see Details.
#' @param ... (empty) Anything here is an error.
#' @param threshold (vector, data frame or `NULL`) Thresholds to mark, observed or not: numbers,
#'   dates, times or levels of an ordered score, or a result as for `cutoff`. Values named for
#'   scores go to those scores. `"distribution"` takes one for each curve.
#' @param labels (logical or whole number) Whether to write thresholds along each curve, or about
#'   how many; `TRUE` is 8.
#' @param cutoff (data frame or `NULL`) A result of [roc_cutoff()] or [roc_metrics()]. Each
#'   threshold is marked where it falls on the curves that share its score and groups, so a cut-off
#'   from training rows shows how it does on these.
#' @param fpr,tpr (two numbers or `NULL`) A range over which to shade the area of [auc_partial()].
#' @param band (data frame or `NULL`) A result of [roc_band()] to draw behind the curves. One made
#'   for another score, direction or set of rows gives a warning.
#' @param interval (data frame or `NULL`) A result of [auc_interval()] or [roc_summary()], whose
#'   AUC and interval go in the legend.
#' @param metrics (character or `NULL`) Metrics of [roc_metrics()] to draw; by default sensitivity
#'   and specificity.
#' @inheritParams autoplot-estimates
#'
#' @return A ggplot.
#' @family plots
#' @examples
#' points <- roc_points(mtcars, am, c(drat, mpg))
#' autoplot(points, interval = auc_interval(mtcars, am, c(drat, mpg)))
#'
#' points <- roc_points(mtcars, am, mpg)
#' autoplot(points, cutoff = roc_cutoff(mtcars, am, mpg), fpr = c(0, 0.2))
#' autoplot(points, type = "pairs")
#' autoplot(points, type = "distribution", threshold = 21)
#' @name autoplot-curves
#' @export
autoplot.exactroc_roc_points <- function(object, type = "roc", ..., threshold = NULL,
                                         labels = FALSE, cutoff = NULL, fpr = NULL, tpr = NULL,
                                         band = NULL, interval = NULL, metrics = NULL,
                                         colour = NULL, linetype = NULL, legend = NULL,
                                         linewidth = NULL) {
  check_choice(type, names(curve_plot_options))
  series <- read_series(object, ..., colour = {{ colour }}, linetype = {{ linetype }},
                        legend = legend, linewidth = linewidth,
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
