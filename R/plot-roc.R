# The ROC plot.

roc_plot <- function(curves, options) {
  data <- curve_data(curves, c("fpr", "tpr"))
  legend <- area_legend(curves, options$interval)
  band <- if (!is.null(options$band)) {
    matched_band(curves, options$band, c("fpr", "tpr"), "roc_band")
  }
  curve_plot(curves, data, "fpr", "tpr", notes = legend$notes, title = legend$title, list(
    if (!is.null(options$fpr) || !is.null(options$tpr)) {
      partial_layer(curves, partial_statistic(options$fpr, options$tpr))
    },
    band,
    chance_line(),
    curve_line(data),
    mark_layers(curves, data, options, corner_text(curves, legend$notes, legend$title)),
    unit_square(),
    plot_caption(if (!is.null(band)) describe_band(options$band))
  ))
}

# The `title` and `notes` that curve_plot() takes.
area_legend <- function(curves, interval) {
  areas <- vapply(seq_along(curves$rows), function(i) {
    points <- curve_points(curves, i, c("fpr", "tpr"))
    c(if (is_whole_curve(points)) trapezoid_area(points$fpr, points$tpr) else NA, nrow(points))
  }, double(2))
  area <- areas[1, ]
  title <- area_title(curves$points)
  if (!is.null(interval)) {
    return(interval_legend(curves, interval, if (title == "AUC") area))
  }
  list(title = title, notes = ifelse(is.na(area) & areas[2, ] > 0, "part only", show_area(area)))
}

area_title <- function(points) {
  coarse <- is_theory(points) && isTRUE(result_settings(points)$n < 200)
  if (is_thinned(points) || coarse) {
    "Area of thinned curve"
  } else if (inherits(points, "exactroc_roc_hull")) {
    "Area of hull"
  } else {
    "AUC"
  }
}

# `area` is each curve's own AUC, where its points give that.
interval_legend <- function(curves, interval, area) {
  columns <- c("auc", "conf_low", "conf_high")
  pairs <- match_curves(curves, interval, columns, "auc_interval", "interval")
  found <- pairs$row[match(seq_along(curves$rows), pairs$curve)]
  rows <- vctrs::vec_slice(plain_tibble(interval)[columns], found)
  if (anyNA(found) || any(abs(rows$auc - area) > 1e-9, na.rm = TRUE)) {
    stop_result(c(
      "{.arg interval} does not have the AUC of every curve.",
      i = "Compute both from the same rows and scores, with the same {.arg positive},
           {.arg direction} and {.arg weights}."
    ))
  }
  list(
    title = interval_title("AUC", result_settings(interval)$level),
    notes = show_estimate(rows$auc, rows$conf_low, rows$conf_high)
  )
}

# The area that auc_partial() measures: under the curve for `fpr`, to its right for `tpr`.
partial_layer <- function(curves, range) {
  data <- curve_data(curves, c("fpr", "tpr"), function(points, i) {
    points <- thin_points(points)
    if (range$rate == "fpr") {
      rlang::set_names(area_outline(points$fpr, points$tpr, range, 0), c("fpr", "tpr"))
    } else {
      rlang::set_names(area_outline(points$tpr, points$fpr, range, 1), c("tpr", "fpr"))
    }
  })
  shade(ggplot2::geom_polygon, data)
}

# The polygon between a curve and the line y = `base`, over the `range` of x.
area_outline <- function(x, y, range, base) {
  low <- max(range$low, min(x, Inf))
  high <- min(range$high, max(x, -Inf))
  if (low >= high) {
    return(vctrs::data_frame(x = double(), y = double()))
  }
  height <- function(at, i) y[i] + (y[i + 1] - y[i]) * (at - x[i]) / (x[i + 1] - x[i])
  inside <- x > low & x < high
  vctrs::data_frame(
    x = c(low, low, x[inside], high, high),
    y = c(base, height(low, sum(x <= low)), y[inside], height(high, sum(x < high)), base)
  )
}
