# From a table of points to the curves that are drawn.

# For what read_series() gave: the `points`, each curve's `rows` in order, its `first` row and its
# `keys`, from plot_keys(). `along` names the columns that never fall along a curve.
read_curves <- function(series, along = c("fpr", "tpr")) {
  points <- series$result
  ordered <- points
  for (column in along[vapply(along, function(column) anyNA(points[[column]]), NA)]) {
    ordered[[column]][is.na(points[[column]])] <- 0
  }
  rows <- if (length(series$groups) == 0 && is_one_curve(ordered, along)) {
    list(seq_len(nrow(points)))
  } else {
    curve_rows(ordered, along, series$groups)
  }
  first <- vapply(rows, `[[`, 0L, 1)
  list(series = series, points = points, rows = rows, first = first,
       keys = plot_keys(series, first))
}

# The usual long table, which needs no grouping and no copy.
is_one_curve <- function(points, along) {
  nrow(points) > 0 && nlevels(points$predictor) == 1 &&
    !any(vapply(along, function(column) is.unsorted(points[[column]]), NA))
}

# The `columns` of curve `i`, without rows whose first two are missing.
curve_points <- function(curves, i, columns) {
  points <- plain_tibble(curves$points)[intersect(columns, names(curves$points))]
  rows <- curves$rows[[i]]
  if (length(rows) < nrow(points) || is.unsorted(rows)) {
    points <- vctrs::vec_slice(points, rows)
  }
  if (anyNA(points[[1]]) || anyNA(points[[2]])) {
    points <- vctrs::vec_slice(points, !is.na(points[[1]]) & !is.na(points[[2]]))
  }
  points
}

# Stacks `shape(points, i)`, a data frame, over the curves, beside their keys. `shape` must also
# take a curve with no points.
curve_data <- function(curves, columns, shape = function(points, i) thin_points(points)) {
  parts <- lapply(seq_along(curves$rows), function(i) shape(curve_points(curves, i, columns), i))
  sizes <- vapply(parts, nrow, 0L)
  if (length(parts) == 0) {
    parts <- list(shape(plain_tibble(curves$points)[intersect(columns, names(curves$points))], 0))
  }
  with_keys(vctrs::vec_rep_each(curves$keys, sizes), vctrs::list_unchop(parts))
}

# Whether thresholds were left out on purpose.
has_gaps <- function(points) {
  is_thinned(points) || inherits(points, "exactroc_roc_hull")
}

# Whether each step of a curve is one block of tied scores.
has_every_step <- function(points) {
  !has_gaps(points) && !is_theory(points)
}

curve_source <- function(points) {
  if (is_theory(points)) "roc_theory" else "roc_points"
}

# For the plots that need more than the rates.
check_curve_columns <- function(curves, columns) {
  check_result_columns(curves$points, columns, curve_source(curves$points), "object")
}

# For plots that read each step of a curve as one block of tied scores.
check_every_point <- function(curves, purpose) {
  whole <- vapply(seq_along(curves$rows), function(i) {
    points <- curve_points(curves, i, c("fpr", "tpr"))
    nrow(points) == 0 || is_whole_curve(points)
  }, NA)
  if (!all(whole) || has_gaps(curves$points)) {
    stop_short_curve(purpose)
  }
}

stop_short_curve <- function(purpose) {
  stop_result(c(
    "{purpose} needs every point of each curve.",
    i = "Use {.fn roc_points} without {.arg max_points}, {.fn roc_hull} or a filter on its rows."
  ))
}
