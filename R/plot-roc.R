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
  ), square = TRUE)
}

# The `title` and `notes` that curve_plot() takes.
area_legend <- function(curves, interval, title = area_title(curves$points)) {
  areas <- vapply(seq_along(curves$rows), function(i) {
    points <- curve_points(curves, i, c("fpr", "tpr"))
    c(roc_area(points), nrow(points))
  }, double(2))
  area <- areas[1, ]
  if (!is.null(interval)) {
    return(interval_legend(curves, interval, "auc", "auc_interval", if (title == "AUC") area))
  }
  list(title = title, notes = ifelse(is.na(area) & areas[2, ] > 0, "part only", fixed_text(area)))
}

area_title <- function(points) {
  if (is_coarse(points)) {
    "Area of thinned curve"
  } else if (inherits(points, "exactroc_roc_hull")) {
    "Area of hull"
  } else {
    "AUC"
  }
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
