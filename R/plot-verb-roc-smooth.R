#' @rdname autoplot-others
#' @exportS3Method ggplot2::autoplot exactroc_roc_smooth
autoplot.exactroc_roc_smooth <- function(object, ...) {
  series <- read_series(object, ...)
  check_result_columns(object, c("predictor", "fpr", "tpr", "auc"), "roc_smooth")
  curves <- read_curves(series)
  data <- curve_data(curves, c("fpr", "tpr"))
  # A line between a few chosen rates would be a chord, not the curve.
  chosen <- !is.null(result_settings(object)$read_at)
  marks <- if (chosen) ggplot2::geom_point(size = 2.2) else curve_line(data)
  curve_plot(curves, data, "fpr", "tpr", list(chance_line(), marks, unit_square()),
             notes = fixed_text(object$auc[curves$first]), title = "Smoothed AUC")
}
