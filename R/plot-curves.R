# From a table of points to the curves that are drawn.

# Returns each curve's `rows` in order, its `first` row and its `keys`: plot_keys() and the number
# of the `curve`. `along` names the columns that never fall along a curve.
read_curves <- function(points, along = c("fpr", "tpr")) {
  ordered <- points
  for (column in along[vapply(along, function(column) anyNA(points[[column]]), NA)]) {
    ordered[[column]][is.na(points[[column]])] <- 0
  }
  rows <- if (is_one_curve(ordered, along)) {
    list(seq_len(nrow(points)))
  } else {
    curve_rows(ordered, along)
  }
  first <- vapply(rows, `[[`, 0L, 1)
  keys <- vctrs::vec_cbind(plot_keys(points, first), curve = seq_along(rows))
  list(points = points, rows = rows, first = first, keys = keys)
}

# The usual long table, which needs no grouping and no copy.
is_one_curve <- function(points, along) {
  nrow(points) > 0 && nlevels(points$predictor) == 1 && length(result_groups(points)) == 0 &&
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
  vctrs::vec_cbind(vctrs::vec_rep_each(curves$keys, sizes), vctrs::list_unchop(parts))
}

is_whole_curve <- function(points) {
  ends <- c(1, nrow(points))
  nrow(points) > 1 && all(points$fpr[ends] == 0:1, points$tpr[ends] == 0:1)
}

is_thinned <- function(points) {
  isTRUE(is.finite(result_settings(points)$max_points))
}

# For plots that read each step of a curve as one block of tied scores.
check_every_point <- function(curves, purpose) {
  whole <- vapply(seq_along(curves$rows), function(i) {
    points <- curve_points(curves, i, c("fpr", "tpr"))
    nrow(points) == 0 || is_whole_curve(points)
  }, NA)
  if (!all(whole) || is_thinned(curves$points) || inherits(curves$points, "exactroc_roc_hull")) {
    stop_exactroc(c(
      "{purpose} needs every point of each curve.",
      i = "Use {.fn roc_points} without {.arg max_points}, {.fn roc_hull} or a filter on its rows."
    ))
  }
}

# The number of the curve that each row of another result belongs to; NA for those not drawn.
match_curves <- function(curves, other, columns, source, arg) {
  keys <- c(result_groups(curves$points), "predictor")
  check_result_columns(other, c(keys, columns), source, arg)
  extra <- setdiff(result_groups(other), keys)
  identify <- function(result, rows) {
    table <- vctrs::vec_slice(plain_tibble(result)[keys], rows)
    table$predictor <- as.character(table$predictor)
    table
  }
  curve <- with_exactroc_errors(
    vctrs::vec_match(identify(other, seq_len(nrow(other))), identify(curves$points, curves$first)),
    "The groups of {.arg {arg}} are not of the same type as those of the curves."
  )
  if (length(extra) > 0 || (all(is.na(curve)) && length(curves$rows) > 0)) {
    stop_exactroc(c(
      "{.arg {arg}} does not have the scores and groups of the curves.",
      i = "Call {.fn {source}} with the same {.arg score} and {.arg by}."
    ))
  }
  curve
}

# The `columns` of another result beside the keys of their curves, where the first two are known.
matched_data <- function(curves, other, columns, source, arg, optional = NULL) {
  curve <- match_curves(curves, other, columns, source, arg)
  data <- plain_tibble(other)[c(columns, intersect(optional, names(other)))]
  known <- !is.na(curve) & !is.na(data[[1]]) & !is.na(data[[2]])
  vctrs::vec_slice(vctrs::vec_cbind(vctrs::vec_slice(curves$keys, curve), data), known)
}

# A plot of `data` from curve_data(), coloured by predictor.
curve_plot <- function(data, x, y) {
  ggplot2::ggplot(data, ggplot2::aes(
    .data[[x]], .data[[y]], colour = .data$predictor, group = .data$curve
  ))
}

# Points in the order given, so that a block of ties is a diagonal. A lone point is a dot.
curve_line <- function(data) {
  lone <- !vctrs::vec_duplicate_detect(data$curve)
  list(
    ggplot2::geom_path(data = vctrs::vec_slice(data, !lone), linewidth = 0.7, linejoin = "round"),
    if (any(lone)) ggplot2::geom_point(data = vctrs::vec_slice(data, lone), show.legend = FALSE)
  )
}

# The band between `conf_low` and `conf_high` along `fpr`.
band_layer <- function(data) {
  ggplot2::geom_ribbon(
    ggplot2::aes(
      .data$fpr, ymin = .data$conf_low, ymax = .data$conf_high, fill = .data$predictor,
      group = .data$curve
    ),
    vctrs::vec_slice(data, !is.na(data$conf_low)),
    alpha = 0.18, inherit.aes = FALSE, show.legend = FALSE
  )
}
