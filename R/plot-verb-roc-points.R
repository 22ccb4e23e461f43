#' Plot ROC curves
#'
#' Draws a result of [roc_points()], [roc_hull()] or [roc_theory()], with a colour for each score
#' and a panel for each group.
#'
#' | `type` | Shows | Takes |
#' |---|---|---|
#' | `"roc"` | The curves and their areas | All but `metrics` |
#' | `"pairs"` | The positive-negative pairs; those ranked correctly lie under the curve | |
#' | `"distribution"` | Each class's scores, split into TP, FP, TN and FN | `threshold` |
#' | `"threshold"` | Metrics against the threshold | `metrics`, `threshold` |
#' | `"det"` | The two error rates on normal-deviate axes | |
#'
#' The legend gives the area under each curve's points, or with groups each panel does (for up to
#' seven scores). It says so when that is the area of a hull or of a curve thinned by `max_points`,
#' and gives none for a curve that has lost an end. Rows taken out of the middle of a curve cannot
#' be told from tied scores, so to zoom in add [ggplot2::coord_fixed()] with limits. Above 30
#' scores there is no legend, and a plot has at most 100 panels.
#'
#' A long curve is drawn from some thousands of its points, which stay within a thousandth of the
#' axes of all the others. Its area still comes from every point.
#'
#' @param object (data frame) The points.
#' @param type (string) What to draw; see Details.
#' @param ... (empty) Anything here is an error.
#' @param threshold (vector or `NULL`) Thresholds to mark, observed or not: numbers, dates, times or
#'   levels of an ordered score. `"distribution"` takes one.
#' @param labels (logical or whole number) Whether to write thresholds along each curve, or about
#'   how many; `TRUE` is 8.
#' @param cutoff (data frame or `NULL`) A result of [roc_cutoff()] or [roc_metrics()] to mark.
#' @param fpr,tpr (two numbers or `NULL`) A range over which to shade the area of [auc_partial()].
#' @param band (data frame or `NULL`) A result of [roc_band()] to draw behind the curves.
#' @param interval (data frame or `NULL`) A result of [auc_interval()] or [roc_summary()], whose
#'   AUC and interval go in the legend.
#' @param metrics (character or `NULL`) Metrics of [roc_metrics()] to draw; by default sensitivity
#'   and specificity.
#'
#' @return A ggplot. Its panels are the levels of `panel`, so
#'   `+ ggplot2::facet_wrap("panel", ncol = 1)` rearranges them.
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
                                         band = NULL, interval = NULL, metrics = NULL) {
  check_dots(...)
  check_choice(type, names(curve_plot_options))
  options <- list(
    threshold = threshold, labels = if (!isFALSE(labels)) labels, cutoff = cutoff, fpr = fpr,
    tpr = tpr, band = band, interval = interval, metrics = metrics
  )
  check_plot_options(options, type, curve_plot_options)
  check_result_columns(object, c("predictor", "tpr", "fpr"), curve_source(object))
  curves <- read_curves(object)
  switch(type,
    roc = roc_plot(curves, options),
    pairs = pair_area_plot(curves),
    distribution = distribution_plot(curves, threshold),
    threshold = curve_metrics_plot(curves, metrics, threshold),
    det = det_plot(curves)
  )
}

curve_plot_options <- list(
  roc = c("threshold", "labels", "cutoff", "fpr", "tpr", "band", "interval"),
  pairs = NULL, distribution = "threshold", threshold = c("threshold", "metrics"), det = NULL
)

# An option that the plot would ignore is a sign that another type was meant.
check_plot_options <- function(options, type, taken) {
  for (option in setdiff(names(Filter(Negate(is.null), options)), taken[[type]])) {
    stop_exactroc(c(
      "{.arg {option}} has no effect with {.code type = \"{type}\"}.",
      i = "Set {.arg type} to {.or {.val {names(Filter(function(x) option %in% x, taken))}}}, or
           leave {.arg {option}} out."
    ))
  }
}

is_theory <- function(points) {
  inherits(points, "exactroc_roc_theory")
}

curve_source <- function(points) {
  if (is_theory(points)) "roc_theory" else "roc_points"
}

# For the plots that need more than the rates.
check_curve_columns <- function(curves, columns) {
  check_result_columns(curves$points, columns, curve_source(curves$points), "object")
}
