#' Points of the precision-recall curve
#'
#' Precision and recall at every distinct score. There is no invented first point at (0, 1).
#' Straight lines between these points overstate the area; `autoplot()` draws the true
#' interpolation, and [pr_area()] integrates it.
#'
#' @inheritParams auc_exact
#' @param prevalence (number or `NULL`) The share of positives for which to restate precision.
#'   `NULL` uses the sample's.
#' @param max_points (whole number or `NULL`) The most rows for each curve, at least 2. A longer
#'   curve gives a subset of its exact points, as in [roc_points()].
#'
#' @return A tibble with the `by` columns, `predictor`, `threshold`, `tp`, `fp`, `recall` and
#'   `precision`.
#' @examples
#' pr_points(mtcars, am, drat)
#' @export
pr_points <- function(data, truth, score, ..., prevalence = NULL, max_points = NULL,
                      positive = NULL, direction = "higher", weights = NULL, by = NULL,
                      na_rm = FALSE) {
  check_dots(...)
  check_share(prevalence, allow_null = TRUE)
  pick <- pick_curve(max_points, origin = FALSE)
  study <- read_study(data, {{ truth }}, {{ score }}, positive, direction, {{ weights }}, {{ by }},
                      na_rm)
  curve <- compute_points(study, pick)
  points <- curve$points
  columns <- c(threshold_columns(study, curve), list(
    tp = points$tp, fp = points$fp, recall = points$tpr,
    precision = compute_metrics(points, "precision", prevalence)[[1]]
  ))
  result <- new_result(study, columns, "pr_points", curve$cells$size,
                       prevalence = prevalence, max_points = max_points)
  warn_about_cells(study, curve$cells)
  result
}

#' Area under the precision-recall curve
#'
#' Two exact summaries. Average precision is the mean, over the positives, of the precision at their
#' score. The interpolated area lets a block of tied rows enter in proportion, which bends the curve
#' as Davis and Goadrich (2006) describe, and is integrated in closed form. A constant score earns
#' the prevalence in both.
#'
#' Precision depends on prevalence, so these areas compare only at equal prevalence. The bootstrap
#' keeps the class sizes, so its intervals take the prevalence as known.
#'
#' @inheritParams pr_points
#' @inheritParams auc_interval
#' @param level (number or `NULL`) A confidence level, such as 0.95, to add a bootstrap percentile
#'   interval for each area as `<column>_low` and `<column>_high`.
#'
#' @return A tibble with the `by` columns, `predictor`, `average_precision`, `interpolated` and
#'   `prevalence`.
#' @references Davis J, Goadrich M (2006). The relationship between precision-recall and ROC curves.
#'   *Proceedings of the 23rd International Conference on Machine Learning*, 233-240.
#' @examples
#' pr_area(mtcars, am, c(drat, mpg))
#' pr_area(mtcars, am, drat, prevalence = 0.05)
#' @export
pr_area <- function(data, truth, score, ..., prevalence = NULL, level = NULL, times = 2000,
                    cluster = NULL, weight_type = NULL, positive = NULL, direction = "higher",
                    weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  wanted <- pr_statistic(check_share(prevalence, allow_null = TRUE))
  check_share(level, allow_null = TRUE)
  check_times(times)
  study <- read_study(data, {{ truth }}, {{ score }}, positive, direction, {{ weights }}, {{ by }},
                      na_rm)
  study <- set_design(study, weight_type, data, {{ cluster }}, needed = !is.null(level))
  cells <- compute_statistics(study, list(wanted))
  observed <- ratio(cells$n_pos, cells$n_pos + cells$n_neg)
  cells$prevalence <- rep_len(prevalence %||% observed, nrow(cells))
  bounds <- if (!is.null(level)) bound_columns(bootstrap_bounds(study, wanted, times, level))
  result <- new_result(study, c(cells[c(wanted$columns, "prevalence")], bounds), "pr_area",
                       level = level)
  warn_about_cells(study, cells)
  result
}

pr_statistic <- function(prevalence = NULL) {
  statistic("pr", c("average_precision", "interpolated"), prevalence = prevalence)
}
