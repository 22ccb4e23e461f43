#' Points of the ROC curve
#'
#' The confusion matrix and its two rates at every distinct score, from (0, 0) to (1, 1). Joined by
#' straight lines, the points enclose the area that [auc_exact()] gives: a block of tied scores is
#' one diagonal segment.
#'
#' @inheritParams auc_exact
#' @param max_points (whole number or `NULL`) The most rows for each curve, at least 2. A longer
#'   curve gives a subset of its exact points, evenly spaced in `tpr + fpr`, with both ends.
#'
#' @return A tibble with the `by` columns, `predictor`, `threshold`, `tp`, `fp`, `tn`, `fn`, `tpr`
#'   and `fpr`. A row is predicted positive when its score is at or above `threshold` (at or below
#'   for `direction = "lower"`). The first row of a curve predicts nobody: its threshold is `Inf`
#'   (`-Inf` for `"lower"`), or `NA` where that value is itself a score. Ordered, date, time and
#'   integer64 scores add `threshold_label`.
#' @examples
#' roc_points(mtcars, am, drat)
#' roc_points(mtcars, am, drat, max_points = 5)
#' @export
roc_points <- function(data, truth, score, ..., max_points = NULL, positive = NULL,
                       direction = "higher", weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  pick <- pick_curve(max_points)
  study <- read_study("points")
  curve <- compute_points(study, pick)
  result <- points_result(study, curve, plain_number(max_points))
  warn_about_cells(study, curve$cells)
  result
}
