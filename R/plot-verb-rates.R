#' Plot rates, their differences, and precision-recall bands
#'
#' [roc_at()] and [roc_compare()] give forest plots, as in [autoplot-estimates]. [pr_band()] and
#' [roc_average()] of [pr_points()] give the curve within its band.
#'
#' @param object (data frame) The result.
#' @param folds (logical) Whether to draw each part's curve.
#' @inheritParams autoplot-estimates
#'
#' @return A ggplot.
#' @examples
#' autoplot(roc_at(infert, case, c(spontaneous, induced), specificity = c(0.8, 0.9)))
#' autoplot(roc_compare(infert, case, c(induced, spontaneous), threshold = 1))
#' autoplot(pr_band(infert, case, spontaneous))
#' @name autoplot-rates
#' @exportS3Method ggplot2::autoplot exactroc_roc_at
autoplot.exactroc_roc_at <- function(object, ..., along = NULL) {
  series <- read_series(object, ...)
  rates <- c("sensitivity", "specificity")
  check_result_columns(object, c("predictor", rates), "roc_at")
  read <- needed_setting(object, "read")
  given <- setdiff(rates, read)
  values <- object[[given]]
  title <- metric_titles[[read]]
  if (vctrs::vec_unique_count(values) == 1) {
    title <- paste(title, at_rate_text(values[[1]], given))
  } else {
    series$groups <- union(series$groups, given)
  }
  estimate_plot(series, read, title, chance = 1 - values, span = c(0, 1), along = {{ along }})
}

at_rate_text <- function(values, given) {
  sprintf("at %s%% %s", signif(100 * values, 10), given)
}

#' @rdname autoplot-rates
#' @exportS3Method ggplot2::autoplot exactroc_roc_compare
autoplot.exactroc_roc_compare <- function(object, ..., along = NULL) {
  check_result_columns(object, "metric", "roc_compare")
  metric <- unname(metric_titles[as.character(object$metric)])
  given <- intersect(result_settings(object)$given, names(object))
  if (length(given) > 0) {
    metric <- paste(metric, at_rate_text(object[[given]], given))
  }
  alike <- vctrs::vec_unique_count(metric) == 1
  object$metric <- if (!alike) in_order(metric)
  series <- read_series(object, ...)
  title <- if (alike) paste("Difference in", tolower(metric[[1]])) else "Difference"
  comparison_plot(series, title, "roc_compare", along = {{ along }})
}

#' @rdname autoplot-rates
#' @exportS3Method ggplot2::autoplot exactroc_pr_band
autoplot.exactroc_pr_band <- function(object, ...) {
  series <- read_series(object, ...)
  check_result_columns(object, c("predictor", "recall", "precision", "conf_low", "conf_high"),
                       "pr_band")
  banded_pr_plot(read_curves(series, "recall"), NULL, describe_band(object))
}

#' @rdname autoplot-rates
#' @exportS3Method ggplot2::autoplot exactroc_pr_average
autoplot.exactroc_pr_average <- function(object, ..., folds = TRUE) {
  series <- read_series(object, ...)
  check_flag(folds)
  check_result_columns(object, c("predictor", "recall", "precision"), "roc_average")
  curves <- read_curves(series, "recall")
  columns <- if (folds) setdiff(grep("^precision_", names(object), value = TRUE), series$groups)
  banded_pr_plot(
    curves,
    if (length(columns) > 0) fold_layer(curves, columns, c("recall", "precision"), thin_by_recall),
    average_caption(object, length(columns) > 0)
  )
}

# `...` are lines for the caption.
banded_pr_plot <- function(curves, behind, ...) {
  data <- curve_data(curves, c("recall", "precision", "conf_low", "conf_high"), thin_by_recall)
  curve_plot(curves, data, "recall", "precision", corner = "left", list(
    if (has_intervals(data)) band_layer(data),
    behind, curve_line(data), unit_square("Recall (sensitivity)", "Precision"), plot_caption(...)
  ))
}

# Precision rises and falls, so a long curve keeps its extremes in each small step of recall.
thin_by_recall <- function(points, i) {
  by_height <- order(floor(points[[1]] * 2000), points[[2]])
  step <- floor(points[[1]] * 2000)[by_height]
  vctrs::vec_slice(points, sort(by_height[!duplicated(step) | !duplicated(step, fromLast = TRUE)]))
}
