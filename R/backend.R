# All that a verb may ask of a study whose rows need not be in memory. Each fold gives a data frame
# of `cells` with `n_pos`, `n_neg` and `n_missing`, and raises no warning of its own.

# Adds `auc`, `concordant`, `tied` and `discordant` to the cells, and returns them.
compute_pairs <- function(study) {
  UseMethod("compute_pairs")
}

#' @export
compute_pairs.exactroc_rows <- function(study) {
  vctrs::new_data_frame(native(cpp_pairs(study$input, machine())))
}

# Returns `cells`, with each one's number of points as `size`, and the `points` that a pick_*()
# describes: `threshold`, `tp`, `fp`, `tn`, `fn`, `tpr`, `fpr` and, if a score is of that type, the
# threshold's bits as `integer64`.
compute_points <- function(study, pick) {
  UseMethod("compute_points")
}

#' @export
compute_points.exactroc_rows <- function(study, pick) {
  curve <- native(cpp_points(study$input, machine(), pick))
  lapply(curve[c("cells", "points")], vctrs::new_data_frame)
}

# A curve with fewer than `whole_below` distinct scores is returned whole, whatever the kind.
# `origin` puts the point at which nobody is positive first.
new_pick <- function(kind, ..., whole_below = 0, origin = FALSE) {
  list(kind = kind, ..., whole_below = whole_below, origin = origin)
}

pick_curve <- function(max_points = NULL, origin = TRUE) {
  steps <- (check_count(max_points, 2, Inf, allow_null = TRUE) %||% Inf) - origin
  new_pick("curve", steps = steps, whole_below = steps + 1, origin = origin)
}

pick_bins <- function(bins) {
  new_pick("bins", steps = bins)
}

# `thresholds` has a double or integer64 vector for each predictor, or for each cell. NA calls
# nobody positive.
pick_at <- function(thresholds) {
  new_pick("at", thresholds = thresholds)
}

pick_best <- function(criterion) {
  new_pick("best", criterion = criterion)
}

# Adds the `columns` of each statistic() to the cells, and returns them.
compute_statistics <- function(study, statistics) {
  UseMethod("compute_statistics")
}

#' @export
compute_statistics.exactroc_rows <- function(study, statistics) {
  out <- native(cpp_statistics(study$input, machine(), statistics))
  vctrs::new_data_frame(c(out$cells, value_columns(out$values, statistic_columns(statistics))))
}

# From numbers laid out cell by cell to a list of `columns`.
value_columns <- function(values, columns) {
  values <- matrix(values, nrow = length(columns))
  lapply(rlang::set_names(seq_along(columns), columns), function(i) values[i, ])
}

# One of the statistics in src/core/stats/statistics.h, with names for its numbers.
statistic <- function(kind, columns, ...) {
  list(kind = kind, columns = columns, ...)
}

statistic_columns <- function(statistics) {
  unlist(lapply(statistics, `[[`, "columns"))
}
