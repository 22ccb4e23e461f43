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
  study <- read_study("points")
  curve <- compute_points(study, pick)
  points <- curve$points
  columns <- c(threshold_columns(study, curve), list(
    tp = points$tp, fp = points$fp, recall = points$tpr,
    precision = compute_metrics(points, "precision", prevalence)[[1]]
  ))
  result <- new_result(study, columns, "pr_points", curve$cells$size,
                       prevalence = prevalence, max_points = plain_number(max_points))
  warn_about_cells(study, curve$cells)
  result
}
