#' Plot areas and their intervals
#'
#' A forest plot, with each row's numbers and counts. The dashed line is what a useless score would
#' give or, in a comparison, the margin. Estimates by date, month or horizon are drawn as a trend.
#'
#' @param object (data frame) The result.
#' @param area (string) `"pauc_mcclish"` or `"pauc"` for partial areas; `"average_precision"` or
#'   `"interpolated"` for precision-recall areas.
#' @param ... (named arguments) `colour`, `linetype`, `legend` or `linewidth`; see [exactroc-plots].
#' @param along (column name, `FALSE` or `NULL`) The group to draw a trend along.
#'
#' @return A ggplot.
#' @examples
#' autoplot(auc_exact(mtcars, am, c(drat, mpg, qsec)))
#' plot(auc_interval(mtcars, am, c(drat, mpg, qsec)))
#' autoplot(auc_compare(mtcars, am, c(drat, mpg, qsec)))
#' @name autoplot-estimates
NULL

#' @rdname autoplot-estimates
#' @exportS3Method ggplot2::autoplot exactroc_auc
autoplot.exactroc_auc <- function(object, ..., along = NULL) {
  auc_plot(read_series(object, ...), "auc_exact", along = {{ along }})
}

#' @rdname autoplot-estimates
#' @exportS3Method ggplot2::autoplot exactroc_auc_interval
autoplot.exactroc_auc_interval <- function(object, ..., along = NULL) {
  auc_plot(read_series(object, ...), "auc_interval", c("conf_low", "conf_high"), {{ along }})
}

#' @rdname autoplot-estimates
#' @exportS3Method ggplot2::autoplot exactroc_roc_summary
autoplot.exactroc_roc_summary <- autoplot.exactroc_auc_interval

auc_plot <- function(series, source, bounds = NULL, along = NULL, title = "AUC") {
  check_result_columns(series$result, c("predictor", "auc", bounds), source, "object")
  estimate_plot(series, "auc", title, chance = 0.5, span = c(0.5, 1), along = {{ along }})
}

#' @rdname autoplot-estimates
#' @exportS3Method ggplot2::autoplot exactroc_auc_compare
autoplot.exactroc_auc_compare <- function(object, ..., along = NULL) {
  series <- read_series(object, ...)
  range <- describe_partial(result_settings(object))
  title <- paste(c("Difference in", if (!is.null(range)) "partial", "AUC"), collapse = " ")
  within <- as_utf8(result_settings(object)[["within"]] %||% character())
  pairs <- if (length(within) > 0) sprintf("Pairs are counted within %s.", toString(within))
  comparison_plot(series, title, "auc_compare", range, pairs, along = {{ along }})
}

#' @rdname autoplot-estimates
#' @exportS3Method ggplot2::autoplot exactroc_auc_partial
autoplot.exactroc_auc_partial <- function(object, ..., area = "pauc_mcclish", along = NULL) {
  series <- read_series(object, ...)
  check_choice(area, c("pauc_mcclish", "pauc"))
  check_result_columns(object, c("predictor", area), "auc_partial")
  settings <- result_settings(object)
  raw <- area == "pauc"
  estimate_plot(
    series, area, if (raw) "Partial AUC" else "McClish's partial AUC",
    paste0(area, "_low"), paste0(area, "_high"), chance = if (!raw) 0.5,
    span = if (raw) c(0, diff(settings$fpr %||% settings$tpr)) else c(0.5, 1), along = {{ along }}
  ) +
    plot_caption(describe_partial(settings))
}

describe_partial <- function(settings) {
  range <- settings$fpr %||% settings$tpr
  if (!is.null(range)) {
    sprintf("Over %s-positive rates from %s to %s.", if (is.null(settings$fpr)) "true" else "false",
            show_number(range[[1]]), show_number(range[[2]]))
  }
}

#' @rdname autoplot-estimates
#' @exportS3Method ggplot2::autoplot exactroc_pr_area
autoplot.exactroc_pr_area <- function(object, ..., area = "average_precision", along = NULL) {
  series <- read_series(object, ...)
  titles <- c(average_precision = "Average precision", interpolated = "Precision-recall area")
  check_choice(area, names(titles))
  check_result_columns(object, c("predictor", area, "prevalence"), "pr_area")
  estimate_plot(series, area, titles[[area]], paste0(area, "_low"), paste0(area, "_high"),
                chance = object$prevalence, span = c(0, 1), along = {{ along }}) +
    plot_caption("The dashed line is the prevalence.")
}
