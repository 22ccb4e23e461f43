# The rows of each curve in a table of points, from the origin on, however the table is sorted.
curve_rows <- function(points, along = c("fp", "tp"), groups = result_groups(points)) {
  keys <- c(groups, "predictor")
  curves <- group_rows(as.list(points)[keys], nrow(points))
  lapply(seq_len(nrow(curves$keys)), function(i) {
    rows <- curves$order[seq.int(curves$starts[[i]] + 1L, curves$starts[[i + 1]])] + 1L
    position <- lapply(along, function(column) points[[column]][rows])
    unsorted <- vapply(position, function(x) isTRUE(is.unsorted(x)), NA)
    if (!any(unsorted)) {
      return(rows)
    }
    sorting <- do.call(order, position)
    if (any(vapply(position, function(x) is.unsorted(x[sorting]), NA))) {
      stop_result(c(
        "The points of {.var {as.character(curves$keys$predictor[[i]])}} are not one curve.",
        i = "Keep the columns that tell the curves apart, to the left of {.var predictor}, as
             {.code bind_rows(.id =)} puts them."
      ))
    }
    rows[sorting]
  })
}

# The area under points joined by straight lines, for curves that come without their rows.
trapezoid_area <- function(x, y) {
  after <- c(seq_along(x)[-1], length(x))
  sum((x[after] - x) * (y[after] + y)) / 2
}

points_result <- function(study, curve, max_points) {
  rates <- curve$points[c("tp", "fp", "tn", "fn", "tpr", "fpr")]
  new_result(study, c(threshold_columns(study, curve), rates), "roc_points", curve$cells$size,
             max_points = max_points)
}

# The sum of each step in recall times the precision that it reaches.
stepped_area <- function(points) {
  whole <- nrow(points) > 0 && points$recall[[nrow(points)]] == 1
  if (isTRUE(whole)) sum(diff(c(0, points$recall)) * points$precision) else NA_real_
}

roc_area <- function(points) {
  if (is_whole_curve(points)) trapezoid_area(points$fpr, points$tpr) else NA_real_
}

is_whole_curve <- function(points) {
  ends <- c(1, nrow(points))
  nrow(points) > 1 && isTRUE(all(points$fpr[ends] == 0:1, points$tpr[ends] == 0:1))
}

is_thinned <- function(points) {
  isTRUE(is.finite(result_settings(points)$max_points))
}

is_theory <- function(points) {
  inherits(points, "exactroc_roc_theory")
}

# Whether the points are too few to give the curve's area to three decimals. `n` is a grid's size.
is_coarse <- function(points) {
  is_thinned(points) || inherits(points, "exactroc_roc_band") ||
    isTRUE(result_settings(points)[["n"]] < if (is_theory(points)) 200 else Inf)
}

# The `histogram` of calibration_points() is a list of matrices. Its class keeps it to a word in
# print and in write.csv(), which refuses a bare list.
#' @export
format.exactroc_bars <- function(x, ...) {
  sprintf("%d bars", vapply(vctrs::vec_data(x), NROW, 0L))
}

#' @export
as.character.exactroc_bars <- format.exactroc_bars
