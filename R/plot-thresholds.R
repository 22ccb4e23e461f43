# Thresholds in plots: marks on a curve, and axes in the score's own terms.

threshold_names <- c("threshold", "threshold_label")

# `line` is the curves' data, and `corner` what corner_text() gave.
mark_layers <- function(curves, line, options, corner) {
  chosen <- vctrs::vec_rbind(
    if (!is.null(options$cutoff)) cutoff_points(curves, options$cutoff),
    if (!is.null(options$threshold)) threshold_points(curves, options$threshold)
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

# The level, date or time at each threshold; NA where the score is a plain number.
own_labels <- function(points) {
  text <- points[["threshold_label"]]
  if (is.null(text)) {
    return(rep(NA_character_, nrow(points)))
  }
  replace(text, which(text == number_text(points$threshold)), NA)
}

show_thresholds <- function(points) {
  text <- own_labels(points)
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
    at$threshold_label <- if (is.numeric(threshold)) {
      points[["threshold_label"]][match(at$threshold, points$threshold)]
    } else if (nrow(at) > 0) {
      as_utf8(thresholds_for(threshold, curves, i))
    }
    mark_columns(at)
  })
}

# A `threshold` argument as numbers on the scale of each curve's points.
curve_thresholds <- function(curves, threshold) {
  if (!is.atomic(threshold) && !inherits(threshold, "POSIXlt") || length(threshold) == 0 ||
        anyNA(threshold)) {
    stop_argument("threshold", "one or more values, none of them NA", threshold)
  }
  misread <- NULL
  thresholds <- lapply(seq_along(curves$rows), function(i) {
    points <- curve_points(curves, i, c("fpr", "tpr", threshold_names))
    given <- thresholds_for(threshold, curves, i)
    if (is.numeric(given) && "threshold_label" %in% names(points)) {
      misread <<- union(misread, intersect(number_text(given), own_labels(points)))
    }
    if (length(given) > 0 && nrow(points) > 0) threshold_codes(given, points)
  })
  if (length(misread) > 0) {
    warn_exactroc(c(
      "{.arg threshold} is read as the position of a level, but {.val {misread}} {?is/are} also the
       label{?s} of {?another/others}.",
      i = "To mean the label, give it as text, as in {.code threshold = {show_text(misread[[1]])}}."
    ), "call")
  }
  thresholds
}

# Where the names of `threshold` are scores' names, each value is for that score.
thresholds_for <- function(threshold, curves, i) {
  if (any(names(threshold) %in% levels(curves$keys$predictor))) {
    threshold[names(threshold) == curves$keys$predictor[[i]]]
  } else {
    threshold
  }
}

threshold_codes <- function(threshold, points) {
  if (is.numeric(threshold)) {
    return(as.double(threshold))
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

# An x axis that names the levels, dates or times of a score. Panels share an axis's labels, so
# where scores differ in theirs, they are written inside each panel, which is extended to `floor`.
score_axis <- function(curves, floor) {
  plain <- ggplot2::guides(x = sparse_axis())
  if (!"threshold_label" %in% names(curves$points)) {
    return(plain)
  }
  known <- curve_data(curves, threshold_names, function(points, i) {
    vctrs::vec_slice(points, is.finite(points$threshold))
  })
  labelled <- unique(known$predictor[!is.na(own_labels(known))])
  if (length(labelled) == 0) {
    return(plain)
  }
  distinct <- vctrs::vec_unique(known[threshold_names])
  if (all(known$predictor %in% labelled) && !anyDuplicated(distinct$threshold)) {
    ticks <- few_ticks(distinct)
    return(ggplot2::scale_x_continuous(
      breaks = ticks$threshold, labels = ticks$threshold_label, guide = sparse_axis()
    ))
  }
  known <- vctrs::vec_slice(known, known$predictor %in% labelled)
  list(plain, ggplot2::geom_text(
    ggplot2::aes(.data$threshold, floor, label = .data$threshold_label),
    vctrs::list_unchop(lapply(vctrs::vec_split(known, known$.curve)$val, few_ticks)),
    inherit.aes = FALSE, check_overlap = TRUE, size = text_size / ggplot2::.pt, vjust = 0,
    colour = plot_ink$text
  ))
}

few_ticks <- function(known) {
  known <- vctrs::vec_slice(known, order(known$threshold))
  if (nrow(known) <= 12) {
    return(known)
  }
  at <- known$threshold
  vctrs::vec_slice(known, unique(findInterval(seq(min(at), max(at), length.out = 6)[2:5], at)))
}

threshold_line <- function(data) {
  ggplot2::geom_vline(
    ggplot2::aes(xintercept = .data$threshold), data, colour = plot_ink$text, linewidth = 0.5
  )
}
