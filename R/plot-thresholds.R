# Reading the thresholds that a plot is given, and finding them on its curves.

threshold_names <- c("threshold", "threshold_label")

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

# A `threshold` argument as numbers on the scale of each curve's points.
curve_thresholds <- function(curves, threshold) {
  if (is.data.frame(threshold)) {
    chosen <- curve_cutoffs(curves, threshold, "threshold")
    return(lapply(seq_along(chosen), function(i) {
      cutoff_codes(chosen[[i]], curve_points(curves, i, c("fpr", "tpr", threshold_names)))
    }))
  }
  check_plot_thresholds(threshold, levels(curves$keys$predictor))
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

check_plot_thresholds <- function(threshold, scores) {
  listed <- is_list_by_score(threshold) && any(names(threshold) %in% scores)
  usable <- is.atomic(threshold) || listed || inherits(threshold, "POSIXlt")
  if (!usable || length(threshold) == 0 || anyNA(threshold, recursive = TRUE)) {
    stop_argument("threshold", "one or more values, none of them NA", threshold)
  }
}

is_list_by_score <- function(threshold) {
  rlang::is_bare_list(threshold) && rlang::is_named(threshold)
}

# Where the names of `threshold` are scores' names, each value is for that score.
thresholds_for <- function(threshold, curves, i) {
  score <- as.character(curves$keys$predictor[[i]])
  if (is_list_by_score(threshold)) {
    threshold[[score]]
  } else if (any(names(threshold) %in% levels(curves$keys$predictor))) {
    threshold[names(threshold) == score]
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
