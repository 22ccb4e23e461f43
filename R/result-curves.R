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
