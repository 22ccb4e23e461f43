# Fewer points, or more, so that a drawn line is true to the eye.

# Keeps the points on both sides of every mark that a column in `along` crosses. Between two that
# are kept, each column moves by under a thousandth of its range, and by under 1% of its distance
# from either end, where precision and the axes of a DET plot magnify it.
thin_points <- function(points, along = 1:2) {
  n <- nrow(points)
  if (n <= 5000) {
    return(points)
  }
  marks <- c(0:1000 / 1000, stats::plogis(-1700:1700 / 100))
  before <- unlist(lapply(points[along], function(x) {
    if (x[[1]] > x[[n]]) {
      x <- -x
    }
    findInterval(x[[1]] * (1 - marks) + x[[n]] * marks, x)
  }), use.names = FALSE)
  kept <- sort(unique(c(1, before, before + 1, n)))
  vctrs::vec_slice(points, kept[kept >= 1 & kept <= n])
}

# Cuts each long step between two rising columns into `pieces`, for plots in which a straight step
# becomes a curve. A step is long if it moves a column by 2% of its distance from either end.
fill_steps <- function(points, pieces = 32) {
  n <- nrow(points)
  if (n < 2) {
    return(points)
  }
  long <- lapply(points, function(x) diff(x) > 0.02 * pmin(x[-n], x[[n]] - x[-1]))
  count <- ifelse(long[[1]] | long[[2]], pieces, 1)
  from <- rep(seq_along(count), count)
  # The pieces are shortest at the ends of a step, where it bends most.
  part <- (1 - cospi((sequence(count) - 1) / count[from])) / 2
  vctrs::new_data_frame(lapply(points, function(x) {
    c(x[from] + part * (x[from + 1] - x[from]), x[[n]])
  }))
}
