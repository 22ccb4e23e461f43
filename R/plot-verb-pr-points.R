#' Plot precision-recall curves
#'
#' Draws [pr_points()], with a dashed line at the prevalence, which a useless score would give.
#' The legend has the average precision; the area drawn is the `interpolated` of [pr_area()]. Zoom
#' with [ggplot2::coord_fixed()]: rows that are filtered out look like ties, and the prevalence is
#' read from the last.
#'
#' @param object (data frame) The points.
#' @param interval (data frame or `NULL`) A result of [pr_area()], for the legend.
#' @inheritParams autoplot-estimates
#'
#' @return A ggplot.
#' @examples
#' autoplot(pr_points(mtcars, am, c(drat, mpg)))
#' @name autoplot-pr
#' @exportS3Method ggplot2::autoplot exactroc_pr_points
autoplot.exactroc_pr_points <- function(object, ..., interval = NULL) {
  series <- read_series(object, ...)
  columns <- c("recall", "precision", "tp", "fp")
  check_result_columns(object, c("predictor", columns), "pr_points")
  curves <- read_curves(series, c("fp", "tp"))
  data <- curve_data(curves, columns, function(points, i) pr_line(thin_points(points, 3:4)))
  chance <- curve_data(curves, columns, function(points, i) {
    last <- vctrs::vec_slice(points, nrow(points))
    vctrs::data_frame(.prevalence = last$precision[last$recall == 1])
  })
  area <- if (!is_thinned(object)) {
    vapply(seq_along(curves$rows), function(i) stepped_area(curve_points(curves, i, columns)), 0)
  }
  areas <- if (!is.null(interval)) {
    interval_legend(curves, interval, "average_precision", "pr_area", area)
  } else if (!all(is.na(area))) {
    list(title = "Average precision", notes = fixed_text(area))
  }
  # With a rare outcome the curves keep to the foot of the panel.
  corner <- if (all(chance$.prevalence < 0.2)) "top" else "left"
  curve_plot(curves, data, "recall", "precision", notes = areas$notes, title = areas$title, list(
    prevalence_line(chance),
    curve_line(data),
    unit_square("Recall (sensitivity)", "Precision"),
    plot_caption(if (nrow(chance) > 0) "The dashed line is the prevalence.")
  ), corner = corner, square = TRUE)
}

# Where the curves of a panel differ in their `.prevalence`, each line has its curve's colour.
prevalence_line <- function(data) {
  shared <- !anyDuplicated(vctrs::vec_unique(data[c("panel", ".prevalence")])$panel)
  if (shared) {
    guide_line(ggplot2::geom_hline, ggplot2::aes(yintercept = .data$.prevalence), data)
  } else {
    mapping <- ggplot2::aes(yintercept = .data$.prevalence, colour = .data$.colour)
    ggplot2::geom_hline(mapping, data, linetype = "dashed", linewidth = line_widths$thin,
                        show.legend = FALSE)
  }
}

# Recall and the counts are linear along a step, and precision follows from the counts.
pr_line <- function(points) {
  if (!any(points$tp > 0)) {
    return(points[c("recall", "precision")])
  }
  # What a false positive weighs against a true one: 1 unless the prevalence was restated.
  mixed <- which(points$precision > 0 & points$precision < 1)
  known <- vctrs::vec_slice(points, mixed[which.min(abs(points$precision[mixed] - 0.5))])
  weight <- c((1 / known$precision - 1) * (known$tp / known$fp), 1)[[1]]
  counts <- fill_steps(vctrs::vec_rbind(c(tp = 0, fp = 0), points[c("tp", "fp")]))
  counts$fp <- counts$fp * weight
  counts[c("tn", "fn", "tpr", "fpr")] <- NA
  precision <- compute_metrics(counts, "precision")[[1]]
  vctrs::data_frame(
    recall = counts$tp / max(points$tp) * max(points$recall),
    precision = replace(precision, 1, points$precision[[1]])
  )
}
