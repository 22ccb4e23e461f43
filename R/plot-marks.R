# Thresholds marked on a ROC curve.

# `line` is the curves' data, and `corner` what corner_text() gave.
mark_layers <- function(curves, line, options, corner) {
  chosen <- vctrs::vec_rbind(
    if (!is.null(options$cutoff)) cutoff_points(curves, options$cutoff),
    if (is.data.frame(options$threshold)) {
      cutoff_points(curves, options$threshold, "threshold")
    } else if (!is.null(options$threshold)) {
      threshold_points(curves, options$threshold)
    }
  )
  spaced <- if (!is.null(options$labels)) spaced_points(curves, options$labels)
  marks <- vctrs::vec_rbind(chosen, spaced)
  if (nrow(marks) == 0) {
    return(NULL)
  }
  chance <- vctrs::vec_rep_each(curves$keys, 51)
  chance$fpr <- chance$tpr <- rep_len(0:50 / 50, nrow(chance))
  chance$.curve <- -chance$.curve
  repeated <- duplicated(vctrs::vec_group_id(marks[c(".curve", "fpr", "tpr", ".label")]))
  list(
    if (!is.null(spaced)) ggplot2::geom_point(data = spaced, size = 1.2, show.legend = FALSE),
    if (nrow(chosen) > 0) ggplot2::geom_point(data = chosen, size = 2.2, show.legend = FALSE),
    label_layer(vctrs::vec_slice(marks, !repeated), vctrs::vec_rbind(line, chance), corner)
  )
}

mark_columns <- function(points) {
  vctrs::data_frame(fpr = points$fpr, tpr = points$tpr, .label = show_thresholds(points))
}

# About `count` points of each curve, evenly spaced along it.
spaced_points <- function(curves, count) {
  count <- if (isTRUE(count)) 8 else check_count(count, 1, 1000, arg = "labels")
  check_curve_columns(curves, "threshold")
  curve_data(curves, c("fpr", "tpr", threshold_names), function(points, i) {
    points <- thin_points(points)
    points <- vctrs::vec_slice(points, points$fpr + points$tpr > 0)
    if (nrow(points) <= count) {
      return(mark_columns(points))
    }
    position <- points$fpr + points$tpr
    wanted <- seq(min(position), max(position), length.out = count + 2)[seq_len(count) + 1]
    mark_columns(vctrs::vec_slice(points, unique(findInterval(wanted, position))))
  })
}

threshold_points <- function(curves, threshold) {
  check_curve_columns(curves, "threshold")
  check_every_point(curves, "Marking a threshold")
  thresholds <- curve_thresholds(curves, threshold)
  curve_data(curves, c("fpr", "tpr", threshold_names), function(points, i) {
    cuts <- as.double(unlist(thresholds[i]))
    at <- point_at(points, cuts, is_theory(curves$points))
    given <- if (nrow(at) > 0) thresholds_for(threshold, curves, i) else double()
    at$threshold_label <- if (is.numeric(given)) {
      points[["threshold_label"]][match(at$threshold, points$threshold)]
    } else {
      as_utf8(given)
    }
    mark_columns(at)
  })
}
