# The grid of positive-negative pairs.

# From dark to light, for greyscale.
pair_colours <- c(concordant = "#5BA3D4", tied = "#C6C6C6", discordant = "#FDE5D0")

pair_scale <- function() {
  list(
    manual_scale("fill", pair_colours), ggplot2::labs(fill = "Pairs"),
    ggplot2::theme(legend.key.width = ggplot2::unit(11, "pt"), legend.direction = "horizontal")
  )
}

# From a curve: each step across is a negative, each step up a positive, each diagonal a tie.
pair_area_plot <- function(curves) {
  if (is_theory(curves$points)) {
    stop_result(c(
      "A theoretical curve has no rows to pair.",
      i = "Use {.code type = \"pairs\"} on a result of {.fn roc_points}."
    ))
  }
  check_curve_columns(curves, c("tp", "fp"))
  check_every_point(curves, "The grid of pairs")
  columns <- c("fpr", "tpr", "fp", "tp")
  curves$keys <- own_panels(curves$keys, vapply(seq_along(curves$rows), function(i) {
    describe_pairs(curve_points(curves, i, columns))
  }, ""))
  data <- curve_data(curves, c("fpr", "tpr"))
  panel_plot(curves$keys, data, ggplot2::aes(.data$fpr, .data$tpr), list(
    ggplot2::geom_polygon(
      ggplot2::aes(fill = .data$.outcome, group = .data$.outcome),
      curve_data(curves, c("fpr", "tpr"), function(points, i) pair_regions(thin_points(points)))
    ),
    ggplot2::geom_segment(
      ggplot2::aes(xend = .data$.to_fpr, yend = .data$.to_tpr),
      curve_data(curves, columns, function(points, i) pair_grid(points)),
      colour = "white", linewidth = 0.3
    ),
    ggplot2::geom_path(colour = plot_ink$text, linewidth = line_widths$main),
    if (nrow(data) > 0) pair_scale(),
    unit_square("Share of negatives", "Share of positives"), plot_caption(curves$series$caveats),
    ggplot2::theme(panel.grid.major = ggplot2::element_blank())
  ), linewidth = curves$series$linewidth)
}

has_row_counts <- function(points, most) {
  nrow(points) > 0 && max(points$tp, points$fp) <= most &&
    all(points$tp == trunc(points$tp), points$fp == trunc(points$fp))
}

describe_pairs <- function(points) {
  n <- nrow(points)
  if (n == 0) {
    return("no pairs")
  }
  tied <- sum(diff(points$fpr) * diff(points$tpr))
  area <- trapezoid_area(points$fpr, points$tpr)
  shares <- pmax(c(area - tied / 2, tied, 1 - area - tied / 2), 0)
  shown <- if (has_row_counts(points, 1e4)) {
    show_count(round(shares * points$tp[[n]] * points$fp[[n]]))
  } else {
    sprintf("%.1f%%", 100 * shares)
  }
  paste(shown, names(pair_colours), collapse = ", ")
}

# Three polygons, bounded by the staircases just under and just over the curve.
pair_regions <- function(points) {
  if (nrow(points) == 0) {
    return(vctrs::vec_cbind(points, .outcome = character()))
  }
  early <- rep(seq_len(nrow(points)), each = 2)[-1]
  late <- c(1, utils::head(early, -1))
  under <- vctrs::data_frame(fpr = points$fpr[early], tpr = points$tpr[late])
  over <- vctrs::data_frame(fpr = points$fpr[late], tpr = points$tpr[early])
  regions <- list(
    vctrs::vec_rbind(under, c(fpr = 1, tpr = 0)),
    vctrs::vec_rbind(under, vctrs::vec_slice(over, rev(seq_along(early)))),
    vctrs::vec_rbind(over, c(fpr = 0, tpr = 1))
  )
  vctrs::vec_rbind(!!!rlang::set_names(regions, names(pair_colours)), .names_to = ".outcome")
}

# Lines between the rows, while there are few enough to see.
pair_grid <- function(points) {
  between <- function(count) {
    if (has_row_counts(points, 80)) seq_len(max(count) - 1) / max(count) else double()
  }
  x <- between(points$fp)
  y <- between(points$tp)
  vctrs::data_frame(
    fpr = c(x, 0 * y), .to_fpr = c(x, 0 * y + 1), tpr = c(0 * x, y), .to_tpr = c(0 * x + 1, y)
  )
}
