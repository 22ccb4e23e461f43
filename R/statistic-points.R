# Choices of points on a curve, for compute_points().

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
