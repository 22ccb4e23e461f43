# The curve read at chosen rates.

# Returns the name of the rate that is `given` and of the one that is `read` off, the `values`
# given, and the same as `rates` on the axis `along`.
read_rates <- function(specificity, sensitivity) {
  if (is.null(specificity) == is.null(sensitivity)) {
    stop_call(
      "Give exactly one of {.arg specificity} and {.arg sensitivity}, as in
       {.code specificity = 0.9}."
    )
  }
  given <- if (is.null(specificity)) "sensitivity" else "specificity"
  values <- specificity %||% sensitivity
  if (!are_rates(values)) {
    stop_argument(given, "one or more numbers from 0 to 1", values)
  }
  at_rates(given, as.double(values))
}

at_rates <- function(given, values) {
  by_tpr <- given == "sensitivity"
  list(
    given = given, read = if (by_tpr) "specificity" else "sensitivity", values = values,
    along = if (by_tpr) "tpr" else "fpr", rates = if (by_tpr) values else 1 - values
  )
}

# `rates` has a vector for all cells or for each. Each rate gives the two points between which the
# curve passes it.
pick_across <- function(along, rates) {
  new_pick("across", along = along, rates = rates)
}

# `at` is at_rates(), with `size` values for all cells or for each in turn. Returns the `cells`, and
# for each cell and value:
#
# * `before`, `beyond`: the points on either side, and the `part` of the way from one to the other.
# * `points`: the one of those two that reaches the rate given.
# * `given`; `tpr`, `fpr`: the place on the curve; `height`: the rate read off there.
curve_at <- function(study, at, size = length(at$rates)) {
  by_cell <- unname(split(at$rates, (seq_along(at$rates) - 1L) %/% as.integer(size)))
  curve <- compute_points(study, pick_across(at$along, by_cell))
  odd <- 2L * seq_len(nrow(curve$points) / 2) - 1L
  before <- vctrs::vec_slice(curve$points, odd)
  beyond <- vctrs::vec_slice(curve$points, odd + 1L)
  rates <- rep_len(at$rates, length(odd))
  part <- (rates - before[[at$along]]) / (beyond[[at$along]] - before[[at$along]])
  part[!is.finite(part) | abs(rates - before[[at$along]]) <= 1e-13 * rates + 2e-16] <- 0
  part[part > 0 & abs(rates - beyond[[at$along]]) <= 1e-13 * rates] <- 1
  defined <- !is.na(before$tpr + before$fpr)
  between <- function(rate) {
    replace(before[[rate]] * (1 - part) + beyond[[rate]] * part, !defined, NA)
  }
  points <- vctrs::vec_slice(curve$points, odd + (at$along == "tpr" & rates > 0))
  points$threshold[!defined] <- NA
  curve$cells$size <- curve$cells$size / 2
  list(
    cells = curve$cells, points = points, before = before, beyond = beyond, part = part,
    given = rep_len(at$values, length(odd)), tpr = between("tpr"), fpr = between("fpr"),
    height = if (at$along == "fpr") between("tpr") else 1 - between("fpr")
  )
}

point_cells <- function(curve) {
  rep.int(seq_len(nrow(curve$cells)), curve$cells$size)
}

# grouped_rows() with each one's value of the first score.
scored_rows <- function(study, rows) {
  c(as.list(rows)[c("group", "positive")], list(score = score_of_rows(study, 1, rows)))
}

# Whether each of scored_rows() is called positive at its group's point.
is_called <- function(study, rows, points) {
  threshold <- replace(points$threshold, points$tp + points$fp == 0, NA)[rows$group]
  if (inherits(rows$score, "integer64")) {
    bits <- structure(points$integer64[rows$group], class = "integer64")
    threshold <- replace(bits, is.na(threshold), NA)
  }
  higher <- study$scores$direction[[1]] == "higher"
  called <- if (higher) rows$score >= threshold else rows$score <= threshold
  called & !is.na(called)
}

rate_grid <- function(n) {
  n <- check_count(n, 2, limits$n)
  (seq_len(n) - 1) / (n - 1)
}
