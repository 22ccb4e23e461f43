#' Recalibrate risks
#'
#' Corrects new predictions by a calibration curve. Judge the result on rows that the curve has not
#' seen.
#'
#' An isotonic fit is straight between its blocks, and level beyond them. A bin gives its rate, up
#' to the next bin or break. A spline is followed through its points, and is straight beyond them on
#' the logit scale.
#'
#' @param object (data frame) A result of [calibration_points()].
#' @param new_data (data frame) A column named after each predictor, and those that tell its curves
#'   apart.
#' @param ... (empty) Must be empty.
#'
#' @return A tibble with a column of risks for each predictor, and the rows of `new_data`.
#' @examples
#' cars <- transform(mtcars, risk = 1 - wt / 6)
#' predict(calibration_points(cars, vs, risk, method = "logistic"), data.frame(risk = c(0.3, 0.6)))
#' @importFrom stats predict
#' @export
predict.exactroc_calibration_points <- function(object, new_data, ...) {
  check_dots(...)
  if (missing(new_data)) {
    stop_call("{.arg new_data} is needed: a data frame with the scores to recalibrate.")
  }
  if (!is.data.frame(new_data)) {
    stop_argument("new_data", "a data frame", new_data)
  }
  method <- needed_setting(object, "method")
  check_result_columns(object, c(
    "predictor", "predicted", "observed", "score_min", "score_max",
    if (method == "logistic") c("intercept", "slope")
  ), "calibration_points")
  if (nrow(object) == 0) {
    stop_result("{.arg object} has no rows, so there is no curve to recalibrate by.")
  }
  breaks <- if (method == "bins") result_settings(object)$breaks
  recalibrate <- switch(method,
    isotonic = along_isotonic, bins = function(points, score) along_bins(points, score, breaks),
    spline = along_spline, logistic = along_line
  )
  curves <- split(plain_tibble(object), object$predictor, drop = TRUE)
  risks <- Map(function(points, name) {
    recalibrate_column(points, result_groups(object), new_data, name, recalibrate)
  }, curves, names(curves))
  tibble::new_tibble(risks, nrow = nrow(new_data))
}

# `points` are the curves of the predictor called `name`, which their `groups` tell apart.
recalibrate_column <- function(points, groups, new_data, name, recalibrate) {
  score <- read_new_risks(new_data, name)
  curves <- vctrs::vec_split(points, matched_groups(points, groups, new_data))
  curve <- with_exactroc_errors(
    vctrs::vec_match(plain_keys(new_data, names(curves$key)), curves$key),
    "The groups of {.arg new_data} can't be matched with those of {.arg object}.", "column"
  )
  risk <- rep(NA_real_, length(score))
  for (rows in split(seq_along(score), replace(curve, is.na(score), NA))) {
    risk[rows] <- recalibrate(one_curve(curves$val[[curve[[rows[[1]]]]]], name), score[rows])
  }
  lost <- which(is.na(risk) & !is.na(score))
  if (length(lost) > 0) {
    warn_exactroc(c(
      "{.var {name}} can't be recalibrated in {length(lost)} row{?s}, first in row {lost[[1]]}, so
       it is NA there.",
      i = "{.arg object} has no curve for that group, or no rate at that score."
    ), "undefined")
  }
  risk
}

read_new_risks <- function(new_data, name) {
  column <- check_column(column_named(new_data, name, "new_data"), name, "new_data", nrow(new_data))
  score <- read_score(column)
  check_probability(score, name, span_of(unclass(score)))
  as.double(score)
}

# The keys of `points` that `new_data` has too. The others must not vary.
matched_groups <- function(points, groups, new_data) {
  absent <- setdiff(groups, names(new_data))
  needed <- absent[vapply(points[absent], vctrs::vec_unique_count, 0L) > 1]
  if (length(needed) > 0) {
    stop_column(c(
      "{.arg object} has a curve for each {.var {needed}}, which {.arg new_data} lacks.",
      i = "Add {cli::qty(needed)}{?that column/those columns}, or filter {.arg object} to one
           curve."
    ))
  }
  plain_keys(points, setdiff(groups, absent))
}

# Factors as text, since their levels may differ from one data frame to another.
plain_keys <- function(table, names) {
  plain <- function(key) if (is.factor(key)) as.character(key) else key
  vctrs::new_data_frame(lapply(.subset(table, names), plain), n = nrow(table))
}

one_curve <- function(points, name) {
  points <- vctrs::vec_slice(points, order(points$score_min))
  if (any(points$score_min[-1] <= points$score_max[-nrow(points)])) {
    stop_result(c(
      "{.arg object} has several curves for {.var {name}} that no column tells apart.",
      i = "Filter it to one, or stack the curves with {.code bind_rows(.id = )}."
    ))
  }
  points
}

along_isotonic <- function(points, score) {
  steps <- block_steps(points)
  left <- pmax(findInterval(score, steps$predicted), 1L)
  right <- pmin(left + 1L, nrow(steps))
  width <- steps$predicted[right] - steps$predicted[left]
  passed <- ifelse(width > 0, pmax(score - steps$predicted[left], 0) / width, 0)
  steps$observed[left] + passed * (steps$observed[right] - steps$observed[left])
}

along_bins <- function(points, score, breaks) {
  if (is.null(breaks)) {
    return(points$observed[pmax(findInterval(score, points$score_min), 1L)])
  }
  points$observed[match(break_bin(score, breaks), break_bin(points$score_max, breaks))]
}

along_spline <- function(points, score) {
  x <- stats::qlogis(points$predicted)
  y <- stats::qlogis(points$observed)
  # Rounding spoils the log-odds of a rate next to 1, and the slope between two points next to each
  # other.
  usable <- is.finite(y) & points$observed < 1 - 1e-10 & !duplicated(round(x, 6))
  if (sum(usable) < 2) {
    return(points$observed[match(score, points$predicted)])
  }
  stats::plogis(stats::splinefun(x[usable], y[usable], method = "natural")(finite_logit(score)))
}

along_line <- function(points, score) {
  stats::plogis(points$intercept[[1]] + points$slope[[1]] * finite_logit(score))
}

# Scores of 0 and 1 get the curve's limits.
finite_logit <- function(risk) {
  pmin(pmax(stats::qlogis(risk), -1e9), 1e9)
}
