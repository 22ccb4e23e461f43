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
#' @exportS3Method ggplot2::autoplot exactroc_calibration_points
autoplot.exactroc_calibration_points <- function(object, ..., colour = NULL, linetype = NULL,
                                                 legend = NULL, linewidth = NULL) {
  series <- read_series(object, ..., colour = {{ colour }}, linetype = {{ linetype }},
                        legend = legend, linewidth = linewidth)
  needed <- c("predicted", "observed", "score_min", "score_max", "n")
  check_result_columns(object, c("predictor", needed), "calibration_points")
  method <- needed_setting(object, "method")
  curves <- read_curves(series, "predicted")
  data <- curve_data(curves, c(needed, "conf_low", "conf_high"), function(points, i) {
    if (method == "isotonic") block_steps(points) else points
  })
  top <- risk_axis_top(data, method)
  has_scores <- is.character(object[["histogram"]])
  bounded <- all(c("conf_low", "conf_high") %in% names(data))
  curve_plot(curves, data, "predicted", "observed", list(
    if (bounded && method != "bins") band_layer(data),
    if (has_scores) score_strip(curves, top),
    chance_line(),
    if (bounded && method == "bins") {
      ggplot2::geom_linerange(
        ggplot2::aes(ymin = .data$conf_low, ymax = .data$conf_high), linetype = "solid",
        linewidth = line_widths$thin, show.legend = FALSE, na.rm = TRUE
      )
    },
    curve_line(data),
    if (method == "bins") ggplot2::geom_point(size = 1.6, show.legend = FALSE),
    risk_axes(top, has_scores),
    plot_caption(calibration_caption(method, if (bounded) result_settings(object)$level),
                 if (has_scores) "Below: the scores.")
  ))
}

# A rare outcome would otherwise be drawn in one corner. An isotonic fit often ends in a few rows
# with a rate of 1, which may leave the panel.
risk_axis_top <- function(data, method) {
  slight <- method == "isotonic" & data$n < stats::ave(data$n, data$.curve, FUN = sum) / 1000
  largest <- max(data$predicted, data$observed[!slight], 0)
  if (largest > 0.6 || largest == 0) 1 else max(pretty(c(0, 1.1 * largest), 8))
}

risk_axes <- function(top, has_scores) {
  axis <- list(
    labels = show_number, expand = ggplot2::expansion(0.02), guide = sparse_axis(),
    breaks = function(span) Filter(function(x) x >= 0, pretty(span, 5))
  )
  coordinates <- square_coordinates(c(0, top))
  coordinates$limits$y[[1]] <- -strip_depth * top * has_scores
  list(
    do.call(ggplot2::scale_x_continuous, axis), do.call(ggplot2::scale_y_continuous, axis),
    coordinates, ggplot2::labs(x = "Predicted probability", y = "Observed rate")
  )
}

# As a share of the axis.
strip_depth <- 0.13

# A histogram of each curve's scores, under the zero line. Curves may have bars of different widths,
# so heights are densities.
score_strip <- function(curves, top) {
  bars <- curve_data(curves, c("predicted", "n", "histogram"), function(points, i) {
    bars <- histogram_bars(points$histogram)
    bars$.density <- bars$.weight / sum(points$n) / (bars$.to - bars$.from)
    vctrs::vec_slice(bars, bars$.weight > 0)
  })
  bars$.base <- rep(-strip_depth * top, nrow(bars))
  bars$.top <- bars$.base * (1 - 0.85 * bars$.density / max(bars$.density, 0))
  layer <- shade(ggplot2::geom_rect, bars, x = NULL, y = NULL, xmin = .data$.from, xmax = .data$.to,
                 ymin = .data$.base, ymax = .data$.top)
  layer$aes_params$alpha <- 0.4
  layer
}

# From the blocks' texts, such as "0.1 to 0.175: 12 40 3". Neighbours may share a bar.
histogram_bars <- function(texts) {
  numbers <- lapply(strsplit(texts[grepl(":", texts, fixed = TRUE)], " to |:? "), as.double)
  edges <- lapply(numbers, function(x) signif(seq(x[[1]], x[[2]], length.out = length(x) - 1), 7))
  pieces <- vctrs::data_frame(.from = as.double(unlist(lapply(edges, utils::head, -1))),
                              .to = as.double(unlist(lapply(edges, `[`, -1))))
  bar <- vctrs::vec_group_id(pieces)
  weights <- sum_by(unlist(lapply(numbers, `[`, -(1:2))), bar, attr(bar, "n"))
  vctrs::data_frame(vctrs::vec_unique(pieces), .weight = weights)
}

calibration_caption <- function(method, level) {
  fit <- c(isotonic = "Isotonic fit", bins = "Bins", spline = "Spline fit",
           logistic = "Logistic fit")[[method]]
  paste0(fit, sprintf(", pointwise %s%% intervals", 100 * level), ".")
}

#' @rdname autoplot-calibration
#' @exportS3Method ggplot2::autoplot exactroc_calibration_summary
autoplot.exactroc_calibration_summary <- function(object, type = "slope", ..., colour = NULL,
                                                  linetype = NULL, legend = NULL, along = NULL,
                                                  linewidth = NULL) {
  series <- read_series(object, ..., colour = {{ colour }}, linetype = {{ linetype }},
                        legend = legend, linewidth = linewidth)
  check_choice(type, validation_columns)
  check_result_columns(object, c("predictor", type), "calibration_summary")
  title <- c(
    brier = "Brier score", log_loss = "Log loss", miscalibration = "Miscalibration",
    discrimination = "Discrimination", uncertainty = "Uncertainty",
    observed_expected = "Observed / expected", intercept = "Calibration intercept",
    slope = "Calibration slope"
  )[[type]]
  ratio <- type == "observed_expected"
  ideal <- switch(type, slope = 1, intercept = 0)
  estimate_plot(series, type, title, paste0(type, "_low"), paste0(type, "_high"), chance = ideal,
                span = ideal %||% as.double(ratio), along = {{ along }}, ratio = ratio)
}
