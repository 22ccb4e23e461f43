#' Confusion matrix and metrics at thresholds
#'
#' What a cut delivers, at every observed score or at any thresholds you give.
#'
#' A ratio with a zero denominator is `NA`: precision when nobody is predicted positive, `lr_pos`
#' when there is no false positive.
#'
#' @section Intervals:
#' `level` adds `<column>_low` and `<column>_high` for each proportion (Clopper-Pearson) and each
#' likelihood ratio (log method). Where a zero count leaves the log method without a spread, the
#' ratio's limits combine the Clopper-Pearson limits of its two rates, and may be 0 or `Inf`.
#' At a stated `prevalence`, precision and NPV take their bounds from the likelihood ratios, and
#' accuracy combines the margins of sensitivity and specificity. The intervals treat the threshold
#' as fixed in advance; [roc_at()] allows for one that is chosen to reach a rate.
#'
#' Where rows are not independent and alike, each proportion counts for an effective number of them.
#' With sampling weights that is Kish's, or fewer if the linearised variance says so. With `cluster`
#' or censoring it is the number that matches the design's own t interval (Korn and Graubard 1998),
#' and at most the rows; a proportion of 0 or 1 counts each cluster once. On a curve of more than
#' about 4,000 points, the ratio of the two sizes is found at 101 or more points and interpolated.
#'
#' @inheritParams auc_interval
#' @param threshold (vector, list, data frame or `NULL`) The thresholds, observed or not: numbers or
#'   values of the score's own type, perhaps named after their scores, or a result of
#'   [roc_cutoff()] on other rows; see [exactroc-conventions]. `NULL` gives every point of
#'   [roc_points()].
#' @param prevalence (number or `NULL`) The share of positives in the population of interest, where
#'   it differs from the sample's. It restates the metrics that depend on it (accuracy, precision,
#'   NPV, F-score and MCC); the counts stay as observed.
#' @param beta (number) How many times as much recall matters as precision in `f_score`.
#' @param level (number or `NULL`) A confidence level, such as 0.95, to add intervals.
#'
#' @return A tibble with the `by` columns, `predictor`, `threshold`, `tp`, `fp`, `tn`, `fn`,
#'   `accuracy`, `sensitivity`, `specificity`, `precision`, `recall` (the same as sensitivity),
#'   `npv`, `fpr`, `f_score`, `mcc` (Matthews' correlation), `youden`, `lr_pos` and `lr_neg`.
#' @references Korn EL, Graubard BI (1998). Confidence intervals for proportions with small expected
#'   number of positive counts estimated from survey data. *Survey Methodology* 24(2), 193-201.
#' @seealso [roc_cutoff()] to choose a threshold, and [roc_compare()] to compare scores at theirs.
#' @examples
#' roc_metrics(mtcars, am, drat, threshold = c(3.5, 4))
#' roc_metrics(mtcars, am, drat, threshold = 3.8, prevalence = 0.05, level = 0.95)
#' @export
roc_metrics <- function(data, truth, score, ..., threshold = NULL, prevalence = NULL, beta = 1,
                        level = NULL, cluster = NULL, weight_type = NULL, positive = NULL,
                        direction = "higher", weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  check_share(prevalence, allow_null = TRUE)
  check_beta(beta)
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

check_beta <- function(beta) {
  check_number(beta, 0, 1e6, open = TRUE)
}
