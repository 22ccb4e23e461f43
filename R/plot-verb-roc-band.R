#' Plot bands, smooth curves, gains and power
#'
#' * [roc_band()]: the curve within its band.
#' * [roc_smooth()]: the smooth curve and its area.
#' * [roc_gains()]: gain, lift, the KS gap or the rate of positives, beside a useless score's.
#' * [auc_power()]: whichever of sample size, AUC, power and ratio vary.
#'
#' @param object (data frame) The result.
#' @param type (string) For gains: `"gain"`, `"lift"` or `"ks"` against the share of rows taken,
#'   or `"rate"` by bin or fixed band.
#' @inheritParams autoplot-estimates
#' @inheritParams autoplot-curves
#'
#' @return A ggplot.
#' @examples
#' set.seed(1)
#' autoplot(roc_band(mtcars, am, mpg, times = 500))
#' autoplot(roc_smooth(mtcars, am, c(drat, mpg)))
#' autoplot(roc_gains(mtcars, am, mpg, bins = 5), type = "lift")
#' autoplot(auc_power(auc = 0.75, n_pos = 5:40))
#' @name autoplot-others
NULL

#' @rdname autoplot-others
#' @exportS3Method ggplot2::autoplot exactroc_roc_band
autoplot.exactroc_roc_band <- function(object, ..., interval = NULL) {
  series <- read_series(object, ...)
  columns <- c("fpr", "tpr", "conf_low", "conf_high")
  check_result_columns(object, c("predictor", columns), "roc_band")
  # Centres weigh differently at each point, so a pooled curve may dip.
  curves <- read_curves(series, "fpr")
  data <- curve_data(curves, columns)
  # The result has the highest rate at each `fpr`, so the rise from the origin is put back.
  origins <- vctrs::vec_slice(data, data$fpr == 0)
  origins$tpr <- origins$fpr
  interval <- interval %||% if ("auc" %in% names(object)) summary(object)
  areas <- if (!is.null(interval)) interval_legend(curves, interval, "auc", "auc_interval")
  curve_plot(curves, data, "fpr", "tpr", notes = areas$notes, title = areas$title, list(
    band_layer(data), chance_line(), curve_line(vctrs::vec_rbind(origins, data)), unit_square(),
    plot_caption(describe_band(object))
  ), square = TRUE)
}
