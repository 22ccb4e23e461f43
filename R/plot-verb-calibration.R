#' Plot calibration and decision curves
#'
#' * [calibration_points()]: the observed rate against the predicted one, with the diagonal of a
#'   calibrated score. The strip below shows where the scores lie, as closely as the result's blocks
#'   tell. When all risks are small, the axes stop short of 1.
#' * [calibration_summary()]: one of its numbers for each score and group.
#' * [net_benefit()]: decision curves, beside those of treating all and treating none. The plot ends
#'   a little below zero, and where the last curve has come down to it; add
#'   [ggplot2::coord_cartesian()] for another view.
#'
#' @param object (data frame) The result.
#' @param type (string) The column to draw. For a summary, any but `n`; for net benefit,
#'   `"net_benefit"` or `"avoided"`.
#' @inheritParams autoplot-estimates
#'
#' @return A ggplot.
#' @family plots
#' @examplesIf requireNamespace("MASS", quietly = TRUE)
#' fit <- glm(type ~ ., binomial, MASS::Pima.tr)
#' pima <- transform(MASS::Pima.te, risk = predict(fit, MASS::Pima.te, type = "response"))
#' autoplot(calibration_points(pima, type, risk, method = "bins", level = 0.95))
#' autoplot(calibration_summary(pima, type, risk, level = 0.95))
#' autoplot(net_benefit(pima, type, risk), type = "avoided")
#' @name autoplot-calibration
#' @export
autoplot.exactroc_calibration_points <- function(object, ..., colour = NULL, linetype = NULL,
                                                 legend = NULL) {
  series <- read_series(object, ..., colour = {{ colour }}, linetype = {{ linetype }},
                        legend = legend)
  needed <- c("predicted", "observed", "score_min", "score_max", "n")
  check_result_columns(object, c("predictor", needed), "calibration_points")
  method <- result_settings(object)$method %||% "bins"
  curves <- read_curves(series, "predicted")
  data <- curve_data(curves, c(needed, "conf_low", "conf_high"), function(points, i) {
    if (method == "isotonic") block_steps(points) else points
  })
  top <- risk_axis_top(data, method)
  bounded <- all(c("conf_low", "conf_high") %in% names(data))
  curve_plot(curves, data, "predicted", "observed", list(
    if (bounded && method != "bins") band_layer(data),
    score_strip(curves, top),
    chance_line(),
    if (bounded && method == "bins") {
      ggplot2::geom_linerange(
        ggplot2::aes(ymin = .data$conf_low, ymax = .data$conf_high), linetype = "solid",
        linewidth = 0.4, show.legend = FALSE, na.rm = TRUE
      )
    },
    curve_line(data),
    if (method == "bins") ggplot2::geom_point(size = 1.6, show.legend = FALSE),
    risk_axes(top),
    plot_caption(calibration_caption(method, if (bounded) result_settings(object)$level))
  ))
}

# A block is level from its lowest score to its highest.
block_steps <- function(points) {
  steps <- vctrs::vec_rep_each(points, 2)
  steps$predicted <- as.double(rbind(points$score_min, points$score_max))
  steps
}

# A rare outcome would otherwise be drawn in one corner. An isotonic fit often ends in a few rows
# with a rate of 1, which may leave the panel.
risk_axis_top <- function(data, method) {
  slight <- method == "isotonic" & data$n < stats::ave(data$n, data$.curve, FUN = sum) / 1000
  largest <- max(data$predicted, data$observed[!slight], 0)
  if (largest > 0.6 || largest == 0) 1 else max(pretty(c(0, 1.1 * largest), 8))
}

risk_axes <- function(top) {
  axis <- list(
    labels = show_number, expand = ggplot2::expansion(0.02), guide = sparse_axis(),
    breaks = function(span) Filter(function(x) x >= 0, pretty(span, 5))
  )
  coordinates <- square_coordinates(c(0, top))
  coordinates$limits$y[[1]] <- -strip_depth * top
  list(
    do.call(ggplot2::scale_x_continuous, axis), do.call(ggplot2::scale_y_continuous, axis),
    coordinates, ggplot2::labs(x = "Predicted probability", y = "Observed rate")
  )
}

# As a share of the axis.
strip_depth <- 0.13

# A histogram of each curve's scores, under the zero line.
score_strip <- function(curves, top) {
  breaks <- top * (0:40) / 40
  columns <- c("predicted", "n", "score_min", "score_max")
  bars <- curve_data(curves, columns, function(points, i) {
    share <- diff(c(0, vapply(breaks[-1], share_up_to, 0, points)))
    bars <- vctrs::data_frame(.from = breaks[-41], .to = breaks[-1], .share = share)
    vctrs::vec_slice(bars, which(share > 0))
  })
  bars$.base <- rep(-strip_depth * top, nrow(bars))
  bars$.top <- bars$.base * (1 - 0.85 * bars$.share / max(bars$.share, 0))
  layer <- shade(ggplot2::geom_rect, bars, x = NULL, y = NULL, xmin = .data$.from, xmax = .data$.to,
                 ymin = .data$.base, ymax = .data$.top)
  layer$aes_params$alpha <- 0.4
  layer
}

# The share of the weight at or below `score`. A block's is spread evenly on each side of its mean,
# in the parts that keep that mean.
share_up_to <- function(score, blocks) {
  passed <- function(from, to) {
    ifelse(to > from, pmin(pmax((score - from) / (to - from), 0), 1), score >= to)
  }
  width <- blocks$score_max - blocks$score_min
  lower <- ifelse(width > 0, (blocks$score_max - blocks$predicted) / width, 1)
  share <- lower * passed(blocks$score_min, blocks$predicted) +
    (1 - lower) * passed(blocks$predicted, blocks$score_max)
  sum(blocks$n * share) / sum(blocks$n)
}

calibration_caption <- function(method, level) {
  fit <- c(isotonic = "Isotonic fit", bins = "Bins", spline = "Spline fit")[[method]]
  paste0(fit, sprintf(", pointwise %s%% intervals", 100 * level), ". Below: the scores.")
}

#' @rdname autoplot-calibration
#' @export
autoplot.exactroc_calibration_summary <- function(object, type = "slope", ..., colour = NULL,
                                                  linetype = NULL, legend = NULL, along = NULL) {
  series <- read_series(object, ..., colour = {{ colour }}, linetype = {{ linetype }},
                        legend = legend)
  check_choice(type, validation_columns)
  check_result_columns(object, c("predictor", type), "calibration_summary")
  title <- c(
    brier = "Brier score", log_loss = "Log loss", miscalibration = "Miscalibration",
    discrimination = "Discrimination", uncertainty = "Uncertainty",
    observed_expected = "Observed / expected", intercept = "Calibration intercept",
    slope = "Calibration slope"
  )[[type]]
  ideal <- switch(type, observed_expected = 1, slope = 1, intercept = 0)
  estimate_plot(series, type, title, paste0(type, "_low"), paste0(type, "_high"), chance = ideal,
                span = ideal %||% 0, along = {{ along }})
}
