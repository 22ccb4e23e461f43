#' Plot areas and their intervals
#'
#' A dot for each score and group, with its value in the margin. Where the result has intervals
#' this is a forest plot. The dashed line is what a useless score would give or, in a comparison,
#' the difference under the null hypothesis.
#'
#' `plot()` draws what `autoplot()` returns, for every result of the package.
#'
#' @param object,x (data frame) A result of [auc_exact()], [auc_interval()], [roc_summary()],
#'   [auc_compare()], [auc_partial()] or [pr_area()]. For `plot()`, any result.
#' @param ... (empty) Anything here is an error. `plot()` passes it on to `autoplot()`.
#' @param area (string) The column to draw: `"pauc_mcclish"` or `"pauc"` for partial areas,
#'   `"average_precision"` or `"interpolated"` for precision-recall areas.
#'
#' @return A ggplot; `plot()` draws it and returns it invisibly.
#' @family plots
#' @examples
#' autoplot(auc_exact(mtcars, am, c(drat, mpg, qsec)))
#' plot(auc_interval(mtcars, am, c(drat, mpg, qsec)))
#' autoplot(auc_compare(mtcars, am, c(drat, mpg, qsec)))
#' @name autoplot-estimates
NULL

#' @rdname autoplot-estimates
#' @export
autoplot.exactroc_auc <- function(object, ...) {
  check_dots(...)
  auc_plot(object, "auc_exact")
}

#' @rdname autoplot-estimates
#' @export
autoplot.exactroc_auc_interval <- function(object, ...) {
  check_dots(...)
  auc_plot(object, "auc_interval", c("conf_low", "conf_high"))
}

#' @rdname autoplot-estimates
#' @export
autoplot.exactroc_roc_summary <- function(object, ...) {
  check_dots(...)
  auc_plot(object, "roc_summary", c("conf_low", "conf_high"))
}

auc_plot <- function(object, source, bounds = NULL) {
  check_result_columns(object, c("predictor", "auc", bounds), source)
  estimate_plot(object, "auc", "AUC", chance = 0.5, span = c(0.5, 1))
}

#' @rdname autoplot-estimates
#' @export
autoplot.exactroc_auc_compare <- function(object, ...) {
  check_dots(...)
  columns <- c("first", "second", "difference", "conf_low", "conf_high", "p_adjusted")
  check_result_columns(object, columns, "auc_compare")
  settings <- result_settings(object)
  if (identical(settings$contrast, "omnibus")) {
    stop_exactroc(c(
      "An omnibus test has no differences to draw.",
      i = "Plot {.fn auc_interval}, or {.fn auc_compare} with {.code contrast = \"pairwise\"}."
    ))
  }
  pair <- sprintf("%s - %s", as_utf8(object$first), as_utf8(object$second))
  if (!is.null(settings$between)) {
    pair <- sprintf("%s: %s", as_utf8(settings$between), pair)
  }
  p <- object$p_adjusted
  adjusted <- isTRUE(any(p != object[["p_value"]]))
  range <- describe_partial(settings)
  estimate_plot(
    object, "difference", paste(c("Difference in", if (!is.null(range)) "partial", "AUC"),
                                collapse = " "),
    chance = settings$margin %||% 0, labels = join_labels(plot_keys(object)$predictor, pair),
    notes = ifelse(!is.na(p) & p < 0.001, "p < 0.001", sprintf("p = %.3f", p))
  ) +
    plot_caption(range, if (adjusted) sprintf("P-values adjusted (%s).", settings$p_adjust))
}

#' @rdname autoplot-estimates
#' @export
autoplot.exactroc_auc_partial <- function(object, ..., area = "pauc_mcclish") {
  check_dots(...)
  check_choice(area, c("pauc_mcclish", "pauc"))
  check_result_columns(object, c("predictor", area), "auc_partial")
  settings <- result_settings(object)
  raw <- area == "pauc"
  estimate_plot(
    object, area, if (raw) "Partial AUC" else "McClish's partial AUC",
    paste0(area, "_low"), paste0(area, "_high"), chance = if (!raw) 0.5,
    span = if (raw) c(0, diff(settings$fpr %||% settings$tpr)) else c(0.5, 1)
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
#' @export
autoplot.exactroc_pr_area <- function(object, ..., area = "average_precision") {
  check_dots(...)
  titles <- c(average_precision = "Average precision", interpolated = "Precision-recall area")
  check_choice(area, names(titles))
  check_result_columns(object, c("predictor", area, "prevalence"), "pr_area")
  estimate_plot(object, area, titles[[area]], paste0(area, "_low"), paste0(area, "_high"),
                span = c(0, 1)) +
    ggplot2::geom_linerange(
      ggplot2::aes(.data$prevalence, ymin = .data$line - 0.5, ymax = .data$line + 0.5),
      vctrs::data_frame(prevalence = object$prevalence, line = -seq_len(nrow(object))),
      linetype = "dashed", colour = plot_ink$guide, linewidth = 0.4, inherit.aes = FALSE,
      na.rm = TRUE
    ) +
    plot_caption("The dashed line is the prevalence.")
}

#' @rdname autoplot-estimates
#' @export
plot.exactroc_result <- function(x, ...) {
  drawn <- autoplot(x, ...)
  print(drawn)
  invisible(drawn)
}
