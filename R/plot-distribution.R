# The two classes' scores, stacked on one scale: negatives from height 0 and positives from `lane`.

region_colours <- c(TP = "#D55E00", FN = "#F5CDB0", TN = "#0072B2", FP = "#B5D7EC")
lane <- 1.3

distribution_plot <- function(curves, threshold) {
  smooth <- is_theory(curves$points)
  amounts <- if (smooth) c("density_pos", "density_neg") else c("tp", "fp")
  check_curve_columns(curves, c("threshold", amounts))
  check_every_point(curves, "A plot of the distributions")
  curves$keys <- own_panels(curves$keys)
  columns <- c("fpr", "tpr", threshold_names, amounts)
  cuts <- if (!is.null(threshold)) curve_thresholds(curves, threshold)
  if (any(lengths(cuts) > 1)) {
    stop_argument("threshold", "one value in a plot of the distributions", threshold)
  }
  cut_of <- function(i) unlist(cuts[i])
  shapes <- curve_data(curves, columns, function(points, i) {
    class_shapes(points, cut_of(i), smooth)
  })
  panel_plot(curves$keys, shapes, ggplot2::aes(.data$.x, .data$.y), scales = "free_x", list(
    ggplot2::geom_hline(yintercept = c(0, lane), colour = "grey70", linewidth = 0.3),
    ggplot2::geom_polygon(ggplot2::aes(fill = .data$.region, group = .data$.region)),
    if (!is.null(threshold)) {
      region_layers(curve_data(curves, columns, function(points, i) {
        region_labels(points, cut_of(i), smooth)
      }))
    },
    if (nrow(shapes) > 0) manual_scale("fill", region_colours, legend = FALSE),
    score_axis(curves, -0.25),
    ggplot2::scale_y_continuous(breaks = c(0, lane) + 0.5, labels = c("Negatives", "Positives")),
    ggplot2::labs(x = "Score", y = NULL),
    ggplot2::theme(
      panel.grid.major.y = ggplot2::element_blank(), axis.ticks.y = ggplot2::element_blank(),
      axis.text.y = ggplot2::element_text(size = 10, angle = 90, hjust = 0.5)
    ),
    plot_caption(if (has_infinite_scores(curves$points)) "Infinite scores are counted, not drawn.",
                 curves$series$caveats)
  ), linewidth = curves$series$linewidth)
}

has_infinite_scores <- function(points) {
  any(is.infinite(points$threshold) & points$tpr + points$fpr > 0, na.rm = TRUE)
}

# A polygon for each region. Without a `cut` both classes are in their strong colour.
class_shapes <- function(points, cut, smooth) {
  empty <- vctrs::data_frame(.x = double(), .y = double(), .region = character())
  if (!any(is.finite(points$threshold))) {
    return(empty)
  }
  outline <- if (smooth) density_outline(points, cut) else histogram_outline(points, cut)
  top <- max(outline$pos, outline$neg, .Machine$double.xmin)
  shape <- function(region, rows, height, base) {
    x <- outline$x[rows]
    if (length(x) > 0) {
      y <- base + c(0, height[rows] / top, 0)
      vctrs::data_frame(.x = c(x[[1]], x, x[[length(x)]]), .y = y, .region = region)
    }
  }
  called <- if (is.null(cut)) rep(NA, nrow(outline)) else outline$called
  vctrs::vec_rbind(
    empty,
    shape("TP", !called %in% FALSE, outline$pos, lane),
    shape("FN", called %in% FALSE, outline$pos, lane),
    shape("TN", !called %in% TRUE, outline$neg, 0),
    shape("FP", called %in% TRUE, outline$neg, 0)
  )
}

# Outlines have the heights `pos` and `neg` along `x`, and whether each point is `called` positive.
density_outline <- function(points, cut) {
  called <- curve_sign(points) * (points$threshold - (cut %||% 0)) >= 0
  if (!is.null(cut) && any(called) && !all(called)) {
    at <- point_at(points, c(cut, cut), smooth = TRUE)
    points <- vctrs::vec_rbind(points[called, ], at, points[!called, ])
    called <- sort(c(called, TRUE, FALSE), decreasing = TRUE)
  }
  vctrs::data_frame(
    x = points$threshold, pos = points$density_pos, neg = points$density_neg, called = called
  )
}

# A bar for each score where few would span the range; otherwise bins with an edge at the cut.
histogram_outline <- function(points, cut) {
  sign <- curve_sign(points)
  finite <- which(is.finite(points$threshold) & points$fpr + points$tpr > 0)
  x <- sign * points$threshold[finite]
  span <- x[[1]] - x[[length(x)]]
  spacing <- if (span > 0) -max(diff(x)) else 1
  cut <- sign * (cut %||% 0)
  crowded <- max(points$tp) + max(points$fp) > 20 * span / spacing
  if (span / spacing < if (crowded) 150 else 60) {
    last <- seq_along(x)
    width <- spacing * if (span / spacing < 30) 0.8 else 1
    high <- x + width / 2
  } else {
    # A whole number of spacings, so that rounded scores fill every bin alike.
    width <- if (span / spacing < 1e6) spacing * ceiling(span / spacing / 40) else span / 40
    origin <- min(max(cut, x[[length(x)]]), x[[1]])
    bin <- floor((x - origin) / width + 1e-9)
    bin[x < origin & bin == 0] <- -1
    last <- which(c(diff(bin) != 0, TRUE))
    high <- origin + (bin[last] + 1) * width
  }
  heights <- function(count) {
    amount <- diff(count[c(finite[[1]] - 1, finite[last])])
    as.vector(rbind(0, amount, amount, 0))
  }
  vctrs::data_frame(
    x = sign * as.vector(rbind(high, high, high - width, high - width)),
    pos = heights(points$tp), neg = heights(points$fp), called = rep(x[last] >= cut, each = 4)
  )
}
