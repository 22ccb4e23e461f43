#' Plot bands, smooth curves, gains and power
#'
#' * [roc_band()]: the curve within its band. To put the band behind the exact curve, pass it as the
#'   `band` of [autoplot-curves].
#' * [roc_smooth()]: the smooth curve, with the model's area in the legend.
#' * [roc_gains()]: gain, lift or the rate of positives by bin. The dashed line is what a useless
#'   score would give.
#' * [auc_power()]: whichever of sample size, AUC and power vary, against each other.
#'
#' @param object (data frame) The result.
#' @param type (string) For gains: `"gain"` or `"lift"` against the share of rows taken,
#'   or `"rate"` by bin.
#' @param ... (empty) Anything here is an error.
#'
#' @return A ggplot.
#' @family plots
#' @examples
#' set.seed(1)
#' autoplot(roc_band(mtcars, am, mpg, times = 500))
#' autoplot(roc_smooth(mtcars, am, c(drat, mpg)))
#' autoplot(roc_gains(mtcars, am, mpg, bins = 5), type = "lift")
#' autoplot(auc_power(auc = 0.75, n_pos = 5:40))
#' @name autoplot-others
NULL

#' @rdname autoplot-others
#' @export
autoplot.exactroc_roc_band <- function(object, ...) {
  check_dots(...)
  columns <- c("fpr", "tpr", "conf_low", "conf_high")
  check_result_columns(object, c("predictor", columns), "roc_band")
  curves <- read_curves(object)
  data <- curve_data(curves, columns)
  # The result has the highest rate at each `fpr`, so the rise from the origin is put back.
  origins <- vctrs::vec_slice(data, data$fpr == 0)
  origins$tpr <- origins$fpr
  curve_plot(data, "fpr", "tpr") + list(
    band_layer(data), chance_line(), curve_line(vctrs::vec_rbind(origins, data)), unit_square(),
    series_layers(curves$keys), plot_caption(describe_band(object))
  )
}

#' @rdname autoplot-others
#' @export
autoplot.exactroc_roc_smooth <- function(object, ...) {
  check_dots(...)
  check_result_columns(object, c("predictor", "fpr", "tpr", "auc"), "roc_smooth")
  curves <- read_curves(object)
  data <- curve_data(curves, c("fpr", "tpr"))
  curve_plot(data, "fpr", "tpr") + list(
    chance_line(), curve_line(data), unit_square(),
    series_layers(curves$keys, show_area(object$auc[curves$first]), "Smoothed AUC")
  )
}

#' @rdname autoplot-others
#' @export
autoplot.exactroc_roc_gains <- function(object, type = "gain", ...) {
  check_dots(...)
  check_choice(type, c("gain", "lift", "rate"))
  columns <- unique(c(type, "bin", if (type != "rate") c("n", "gain", "lift")))
  check_result_columns(object, c("predictor", columns), "roc_gains")
  curves <- read_curves(object, "bin")
  data <- curve_data(curves, columns, function(points, i) gains_line(points, type))
  share <- "Share of rows, from the most positive score"
  curve_plot(data, "x", "y") + list(
    switch(type, gain = chance_line(), lift = chance_line(1, 0)),
    curve_line(data),
    if (max(0, object$bin) <= 50) ggplot2::geom_point(size = 1.6, show.legend = FALSE),
    switch(type,
      gain = unit_square(share, "Share of positives found (gain)"),
      lift = list(ggplot2::expand_limits(x = 0, y = 0:1), ggplot2::labs(x = share, y = "Lift")),
      rate = list(
        ggplot2::expand_limits(y = 0),
        ggplot2::scale_x_continuous(breaks = function(span) unique(round(pretty(span, 8)))),
        ggplot2::labs(x = "Bin, from the most positive score", y = "Rate of positives")
      )
    ),
    series_layers(curves$keys)
  )
}

gains_line <- function(points, type) {
  if (type == "rate") {
    return(vctrs::data_frame(x = as.double(points$bin), y = points$rate))
  }
  # Gain over lift is the share of rows, except in first bins without a positive, where it is 0 / 0.
  share <- ratio(points$gain, points$lift)
  first <- match(FALSE, is.na(share))
  if (!is.na(first) && points$bin[[first]] == first) {
    share[seq_len(first)] <- share[[first]] * cumsum(points$n[1:first]) / sum(points$n[1:first])
  }
  line <- vctrs::data_frame(x = share, y = points[[type]])
  origin <- type == "gain" && 1 %in% points$bin
  vctrs::vec_rbind(if (origin) c(x = 0, y = 0), vctrs::vec_slice(line, !is.na(share)))
}

#' @rdname autoplot-others
#' @export
autoplot.exactroc_auc_power <- function(object, ...) {
  check_dots(...)
  titles <- c(n_pos = "Number of positives", auc = "AUC", power = "Power")
  check_result_columns(object, c(names(titles), "auc_null", "n_neg", "alpha"), "auc_power")
  distinct <- vapply(names(titles), function(column) length(unique(object[[column]])), 0L)
  # The column with the fewest values tells the lines apart.
  held <- names(which.min(distinct[c("auc", "power", "n_pos")]))
  axes <- switch(held, auc = c("n_pos", "power"), power = c("auc", "n_pos"), c("auc", "power"))
  design <- vctrs::data_frame(
    auc_null = object$auc_null, ratio = signif(object$n_neg / object$n_pos), alpha = object$alpha
  )
  data <- vctrs::data_frame(
    x = object[[axes[[1]]]], y = object[[axes[[2]]]], predictor = factor(signif(object[[held]], 6)),
    panel = group_labels(design)
  )
  data$curve <- as.integer(vctrs::vec_group_id(data[c("predictor", "panel")]))
  data <- vctrs::vec_slice(data, order(data$x))
  colours <- series_colours(data$predictor)
  curve_plot(data, "x", "y") + list(
    curve_line(data),
    if (nrow(data) <= 20) ggplot2::geom_point(show.legend = FALSE),
    ggplot2::expand_limits(y = c(0, if (held != "power") 1)),
    colour_scale(colours, title = titles[[held]], legend = length(colours) <= plot_limits$legend),
    ggplot2::labs(x = titles[[axes[[1]]]], y = titles[[axes[[2]]]]),
    panel_layers(data)
  )
}
