#' Plot calibration and decision curves
#'
#' * [calibration_points()]: the observed rate against the predicted one, over a histogram of the
#'   scores. A calibrated score follows the diagonal.
#' * [calibration_summary()]: one of its numbers for each score and group.
#' * [net_benefit()]: decision curves, cut off a little below zero. Add [ggplot2::coord_cartesian()]
#'   for another view.
#'
#' @param object (data frame) The result.
#' @param type (string) The column to draw, such as `"brier"` or `"avoided"`.
#' @param log (logical or `NULL`) Whether both axes are logarithmic; by default, for rare, skewed
#'   risks.
#' @inheritParams autoplot-estimates
#'
#' @return A ggplot.
#' @examplesIf requireNamespace("MASS", quietly = TRUE)
#' fit <- glm(type ~ ., binomial, MASS::Pima.tr)
#' pima <- transform(MASS::Pima.te, risk = predict(fit, MASS::Pima.te, type = "response"))
#' autoplot(calibration_points(pima, type, risk, method = "bins", level = 0.95))
#' autoplot(calibration_summary(pima, type, risk, level = 0.95))
#' autoplot(net_benefit(pima, type, risk), type = "avoided")
#' @name autoplot-calibration
#' @exportS3Method ggplot2::autoplot exactroc_calibration_points
autoplot.exactroc_calibration_points <- function(object, ..., log = NULL) {
  series <- read_series(object, ...)
  needed <- c("predicted", "observed", "score_min", "score_max", "n")
  check_result_columns(object, c("predictor", needed), "calibration_points")
  method <- needed_setting(object, "method")
  curves <- read_curves(series, "predicted")
  data <- curve_data(curves, c(needed, "conf_low", "conf_high"), function(points, i) {
    if (method == "isotonic") block_steps(points) else points
  })
  bars <- risk_bars(curves)
  axis <- risk_axis(data, bars, method, if (!is.null(log)) check_flag(log))
  rates <- intersect(c("predicted", "observed", "conf_low", "conf_high"), names(data))
  data[rates] <- lapply(data[rates], pmax, axis$span[[1]])
  strip <- if (nrow(bars) > 0) score_strip(bars, axis)
  bounded <- has_intervals(data)
  curve_plot(curves, data, "predicted", "observed", square = TRUE, list(
    if (bounded && method != "bins") band_layer(data),
    strip,
    chance_line(),
    if (bounded && method == "bins") {
      ggplot2::geom_linerange(
        ggplot2::aes(ymin = .data$conf_low, ymax = .data$conf_high), linetype = "solid",
        linewidth = line_widths$thin, show.legend = FALSE, na.rm = TRUE
      )
    },
    curve_line(data),
    if (method == "bins") ggplot2::geom_point(size = 1.6, show.legend = FALSE),
    risk_axes(axis, min(strip$data$.base, axis$span)),
    plot_caption(calibration_caption(method, if (bounded) result_settings(object)$level),
                 if (axis$log) "Log axes, with lower rates at their foot.",
                 if (!is.null(strip)) "Below: the scores.")
  ))
}

calibration_caption <- function(method, level) {
  fit <- c(isotonic = "Isotonic fit", bins = "Bins", spline = "Spline fit",
           logistic = "Logistic fit")[[method]]
  paste0(fit, sprintf(", pointwise %s%% intervals", 100 * level), ".")
}

#' @rdname autoplot-calibration
#' @exportS3Method ggplot2::autoplot exactroc_calibration_summary
autoplot.exactroc_calibration_summary <- function(object, type = "slope", ..., along = NULL) {
  series <- read_series(object, ...)
  check_choice(type, validation_columns)
  check_result_columns(object, c("predictor", type), "calibration_summary")
  ideal <- find_measure(type)$ideal
  estimate_plot(series, type, measure_title(type), paste0(type, "_low"), paste0(type, "_high"),
                chance = ideal, span = ideal %||% 0, along = {{ along }}, ratio = is_ratio(type),
                fewest = measure_field(type, "digits", 3))
}
