#' One table of results
#'
#' The numbers that a paper or a model report gives for each score: class sizes, the AUC with its
#' interval, Gini, the Kolmogorov-Smirnov statistic and average precision.
#'
#' @inheritParams auc_interval
#'
#' @return A tibble with the `by` columns, `predictor`, `n_pos`, `n_neg`, `auc`, `std_error`,
#'   `conf_low`, `conf_high`, `gini`, `ks` (the largest `abs(tpr - fpr)`) and `average_precision`.
#' @examples
#' roc_summary(mtcars, am, c(drat, mpg))
#' @export
roc_summary <- function(data, truth, score, ..., method = "logit", level = 0.95, cluster = NULL,
                        weight_type = NULL, times = 2000, positive = NULL, direction = "higher",
                        weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  check_interval_arguments(method, level, times)
  also <- list(ks_statistic(), pr_statistic())
  study <- read_study(c(interval_needs(method), also), interval = TRUE)
  cells <- with_all_relevant(study, interval_cells(study, method, level, times, also))
  cells$gini <- gini(cells$auc)
  columns <- c(
    "n_pos", "n_neg", "auc", "std_error", "conf_low", "conf_high", "gini", "ks", "average_precision"
  )
  new_result(study, cells[columns], "roc_summary", method = method, level = level)
}
