# Thresholds in plots: marks on a curve, and axes in the score's own terms.

threshold_names <- c("threshold", "threshold_label")

mark_layers <- function(curves, options) {
  cutoff <- options$cutoff
  list(
    if (!is.null(options$labels)) marks(spaced_points(curves, options$labels), size = 1.3),
    if (!is.null(options$threshold)) marks(threshold_points(curves, options$threshold)),
    if (!is.null(cutoff)) {
      data <- matched_data(curves, cutoff, c("fpr", "sensitivity", "threshold"), "roc_cutoff",
                           "cutoff", optional = "threshold_label")
      marks(vctrs::vec_cbind(data, tpr = data$sensitivity))
    }
  )
}

# Labels go below and to the right of their points, where a useful curve leaves room.
marks <- function(data, size = 2.6) {
  data$label <- show_thresholds(data)
  data$line <- label_lines(data)
  list(
    ggplot2::geom_point(data = data, size = size, show.legend = FALSE),
    ggplot2::geom_text(
      ggplot2::aes(
        x = .data$fpr + ifelse(.data$fpr > 0.9, 0, 0.015),
        y = pmax(.data$tpr - 0.015, 0.03),
        label = .data$label, hjust = as.double(.data$fpr > 0.9), vjust = 1 + 1.5 * .data$line
      ),
      data, size = 3, check_overlap = TRUE, show.legend = FALSE
    )
  )
}

# The labels of marks that nearly coincide go one under another. In a crowd some are left out.
label_lines <- function(data) {
  if (nrow(data) > 200) {
    return(0)
  }
  vapply(seq_len(nrow(data)), function(i) {
    near <- data$panel == data$panel[[i]] & abs(data$fpr - data$fpr[[i]]) < 0.12 &
      abs(data$tpr - data$tpr[[i]]) < 0.04
    min(sum(near & (data$tpr > data$tpr[[i]] | data$tpr == data$tpr[[i]] & seq_along(near) < i)), 3)
  }, 0)
}

show_thresholds <- function(points) {
  text <- points[["threshold_label"]] %||% rep(NA_character_, nrow(points))
  numbers <- points$threshold[is.na(text)]
  # As few digits as tell the thresholds apart.
  for (digits in c(4, 7, 15)) {
    shown <- show_number(numbers, digits)
    if (vctrs::vec_unique_count(shown) == vctrs::vec_unique_count(numbers)) break
  }
  replace(text, is.na(text), shown)
}

# About `count` points of each curve, evenly spaced along it.
spaced_points <- function(curves, count) {
  count <- if (isTRUE(count)) 8 else check_count(count, 1, 1000, arg = "labels")
  check_curve_columns(curves, "threshold")
  curve_data(curves, c("fpr", "tpr", threshold_names), function(points, i) {
    points <- thin_points(points)
    points <- vctrs::vec_slice(points, points$fpr + points$tpr > 0)
    if (nrow(points) <= count) {
      return(points)
    }
    position <- points$fpr + points$tpr
    wanted <- seq(min(position), max(position), length.out = count + 2)[seq_len(count) + 1]
    vctrs::vec_slice(points, unique(findInterval(wanted, position)))
  })
}

threshold_points <- function(curves, threshold) {
  check_curve_columns(curves, "threshold")
  check_every_point(curves, "Marking a threshold")
  curve_data(curves, c("fpr", "tpr", threshold_names), function(points, i) {
    at <- point_at(points, plot_thresholds(threshold, points), is_theory(curves$points))
    at$threshold_label <- if (!is.numeric(threshold)) as_utf8(threshold)[seq_len(nrow(at))]
    at
  })
}

# A `threshold` argument as numbers on the scale of a curve's points.
plot_thresholds <- function(threshold, points) {
  if (length(threshold) == 0 || anyNA(threshold)) {
    stop_argument("threshold", "one or more values, none of them NA", threshold)
  }
  if (is.numeric(threshold) || nrow(points) == 0) {
    return(if (is.numeric(threshold)) as.double(threshold) else double(length(threshold)))
  }
  labels <- points[["threshold_label"]]
  own_type <- inherits(threshold, c("Date", "POSIXt")) &&
    inherits(threshold, "POSIXt") == any(grepl(" ", labels))
  values <- if (own_type) as.double(threshold) else points$threshold[match(threshold, labels)]
  if (is.null(labels) || anyNA(values)) {
    stop_argument("threshold", "numbers, or dates, times or levels that the score has", threshold)
  }
  values
}

# 1 if high scores point to the positive class, -1 if low ones do. The points show which, even
# where results with different settings have been bound together.
curve_sign <- function(points) {
  threshold <- points$threshold
  last <- threshold[[length(threshold)]]
  first <- c(stats::na.omit(utils::head(threshold, 2)), last)[[1]]
  if (isTRUE(first < last) || identical(c(first, last), c(-Inf, -Inf))) -1 else 1
}

# The row of a whole curve that holds at each threshold. A `smooth` curve is interpolated.
point_at <- function(points, threshold, smooth) {
  if (nrow(points) == 0) {
    return(points)
  }
  if (smooth) {
    at <- vctrs::new_data_frame(lapply(points, function(y) {
      stats::approx(points$threshold, y, threshold, rule = 2, ties = mean)$y
    }))
  } else {
    sign <- curve_sign(points)
    reached <- findInterval(-sign * threshold, -sign * points$threshold[-1])
    at <- vctrs::vec_slice(points, 1 + reached)
  }
  at$threshold <- threshold
  at
}

# An x axis that names the levels, dates or times of a score, if the plot has only that score.
score_axis <- function(points) {
  if (!"threshold_label" %in% names(points) || vctrs::vec_unique_count(points$predictor) > 1) {
    return(NULL)
  }
  known <- which(is.finite(points$threshold) & !is.na(points$threshold_label))
  known <- known[!duplicated(points$threshold[known])]
  known <- known[order(points$threshold[known])]
  if (length(known) > 12) {
    at <- points$threshold[known]
    known <- known[unique(findInterval(seq(min(at), max(at), length.out = 6)[2:5], at))]
  }
  ggplot2::scale_x_continuous(
    breaks = points$threshold[known], labels = points$threshold_label[known],
    guide = ggplot2::guide_axis(check.overlap = TRUE)
  )
}

threshold_line <- function(data) {
  ggplot2::geom_vline(
    ggplot2::aes(xintercept = .data$threshold), data, colour = plot_ink$text, linewidth = 0.5
  )
}
