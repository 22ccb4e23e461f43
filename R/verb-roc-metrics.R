#' Confusion matrix and metrics at thresholds
#'
#' What happens if you act at this cut-off? Gives the four counts, sensitivity, specificity and
#' related metrics, at every observed score or at the thresholds you give. A ratio with a zero
#' denominator is `NA`.
#'
#' `level` adds `<column>_low` and `<column>_high` for each proportion (Clopper-Pearson) and
#' likelihood ratio; see [exactroc-inference]. They take the threshold as fixed in advance;
#' [roc_at()] allows for one chosen to reach a rate.
#'
#' @inheritParams auc_interval
#' @param threshold (vector, list, data frame or `NULL`) The thresholds, perhaps named by score, or
#'   a result of [roc_cutoff()] on other rows; see [exactroc-conventions]. `NULL` gives every score.
#' @param prevalence (number or `NULL`) The share of positives in the population of interest. It
#'   restates accuracy, precision, NPV, F-score and MCC; the counts stay as observed.
#' @param beta (number) How many times as much recall matters as precision in `f_score`.
#' @param level (number or `NULL`) A confidence level, such as 0.95, to add intervals.
#'
#' @return A tibble with the `by` columns, `predictor`, `threshold`, `tp`, `fp`, `tn`, `fn`,
#'   `accuracy`, `sensitivity`, `specificity`, `precision`, `recall` (the same as sensitivity),
#'   `npv`, `fpr`, `f_score`, `mcc` (Matthews' correlation), `youden`, `lr_pos` and `lr_neg`.
#' @seealso [roc_cutoff()] to choose a threshold, and [roc_compare()] to compare scores at theirs.
#' @examples
#' roc_metrics(mtcars, am, drat, threshold = c(3.5, 4))
#' roc_metrics(mtcars, am, drat, threshold = 3.8, prevalence = 0.05, level = 0.95)
#' @export
roc_metrics <- function(data, truth, score, ..., threshold = NULL, prevalence = NULL, beta = 1,
                        level = NULL, cluster = NULL, weight_type = NULL, positive = NULL,
                        direction = "higher", weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  threshold <- in_data({{ threshold }})
  check_share(prevalence, allow_null = TRUE)
  beta <- check_beta(beta)
  check_share(level, allow_null = TRUE)
  study <- read_study("points", interval = !is.null(level))
  curve <- if (is.null(threshold)) {
    compute_points(study, pick_curve())
  } else {
    points_at_thresholds(study, threshold)
  }
  result <- new_result(
    study, metrics_table(study, curve, prevalence, beta, level), "roc_metrics", curve$cells$size,
    prevalence = prevalence, beta = beta, level = level
  )
  warn_about_cells(study, curve$cells)
  result
}
