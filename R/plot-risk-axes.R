# The axes of a calibration plot, and the histograms under its curves.

# Each curve's bars, from `.from` to `.to`, with their `.share` of its weight.
risk_bars <- function(curves) {
  curve_data(curves, c("predicted", "n", "histogram"), function(points, i) {
    bars <- rbind(matrix(0, 0, 3), do.call(rbind, lapply(points[["histogram"]], as_bars)))
    vctrs::data_frame(.from = bars[, 1], .to = bars[, 2], .share = bars[, 3] / sum(points$n))
  })
}

# The `span` of both axes, whether they are `log`, and the `edges` of the bars. A rare outcome would
# be drawn in one corner of 0 to 1, and its risks are often so skewed that most would share a bar.
risk_axis <- function(data, bars, method, log) {
  # An isotonic fit often ends in a few rows with a rate of 1, which may leave the panel.
  slight <- method == "isotonic" & data$n < stats::ave(data$n, data$.curve, FUN = sum) / 1000
  largest <- max(data$predicted, data$observed[!slight], 0)
  top <- if (largest > 0.6 || largest == 0) 1 else max(pretty(c(0, 1.1 * largest), 8))
  bars <- vctrs::vec_slice(bars, order(bars$.to))
  centile <- function(p) bars$.from[match(TRUE, cumsum(bars$.share) >= p * sum(bars$.share))]
  rare <- stats::weighted.mean(data$predicted, data$n) < 0.02
  if (log %||% isTRUE(rare && centile(0.01) > 0 && centile(0.5) < top / 20)) {
    lowest <- c(centile(0.01), min(data$predicted[data$predicted > 0], top / 10))
    foot <- floor(log10(min(lowest[which(lowest > 0)[[1]]], top / 10)))
    # Renard's series: ten round numbers to a decade, evenly spaced in the log.
    edges <- outer(c(1, 1.25, 1.6, 2, 2.5, 3.2, 4, 5, 6.3, 8), 10^(foot:0))
    return(list(span = c(10^foot, top), log = TRUE, edges = signif(c(edges), 7)))
  }
  widths <- c(outer(c(1, 2.5, 5), 10^(-7:-2)))
  width <- widths[[match(TRUE, 40 * widths >= max(data$predicted, 0) * (1 - 1e-9))]]
  list(span = c(0, top), log = FALSE, edges = signif(0:80 * width, 7))
}

# `base` is where the strip of histograms ends below.
risk_axes <- function(axis, base) {
  inside <- function(breaks) breaks[breaks >= axis$span[[1]] * (1 - 1e-9)]
  scale <- list(
    labels = show_number, expand = ggplot2::expansion(0.02), guide = sparse_axis(),
    breaks = function(span) inside(if (axis$log) 10^(-9:0) else pretty(span, 5))
  )
  coordinates <- square_coordinates(axis$span)
  coordinates$limits$y[[1]] <- base
  # Limits that are only a default would yield to a log scale.
  coordinates$default <- !axis$log
  list(
    do.call(if (axis$log) ggplot2::scale_x_log10 else ggplot2::scale_x_continuous, scale),
    do.call(if (axis$log) ggplot2::scale_y_log10 else ggplot2::scale_y_continuous, scale),
    coordinates, ggplot2::labs(x = "Predicted probability", y = "Observed rate")
  )
}

# A histogram of each curve's scores under the axis, each in a lane of its own.
score_strip <- function(bars, axis) {
  to <- if (axis$log) log10 else identity
  back <- if (axis$log) function(x) 10^x else identity
  bars <- joined_bars(bars, axis$edges)
  density <- bars$.share / (to(bars$.to) - to(bars$.from))
  lane <- rank_in_panel(bars$panel, bars$.colour, bars$.linetype)
  lanes <- max(lane, 1)
  # As shares of the axis: 0.13 for one lane, and at most 0.25 for all.
  depth <- diff(to(axis$span)) * min(0.08 + 0.05 * lanes, 0.25) / lanes
  base <- to(axis$span[[1]]) - depth * lane
  bars$.base <- back(base)
  bars$.top <- back(base + 0.85 * depth * density / max(density, 0))
  layer <- shade(ggplot2::geom_rect, bars, x = NULL, y = NULL, xmin = .data$.from, xmax = .data$.to,
                 ymin = .data$.base, ymax = .data$.top)
  layer$aes_params$alpha <- 0.7
  layer
}

# `bars` added up between those of `edges` that cut none of them.
joined_bars <- function(bars, edges) {
  edges <- Filter(function(edge) !any(bars$.from < edge & edge < bars$.to), edges)
  bar <- findInterval(bars$.to, edges, left.open = TRUE)
  kept <- bar >= 1 & bar < length(edges) & bars$.share > 0
  bars <- vctrs::vec_slice(bars, kept)
  bars[c(".from", ".to")] <- list(edges[bar[kept]], edges[bar[kept] + 1])
  id <- vctrs::vec_group_id(bars[c(".curve", ".from")])
  changed(vctrs::vec_slice(bars, !duplicated(id)), .share = sum_by(bars$.share, id, attr(id, "n")))
}
