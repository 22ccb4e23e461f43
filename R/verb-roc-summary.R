#' A row of ranking statistics for each score
#'
#' Class sizes, the AUC with its interval, Gini, the Kolmogorov-Smirnov statistic and average
#' precision, as a scorecard reports them. For a paper's table, use [score_summary()].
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
  analysis <- read_auc_analysis(method, level, times, list(ks_statistic(), pr_statistic()))
  interval <- measure_interval(find_measure("auc"), analysis)
  cells <- with_all_relevant(analysis$study, auc_pass(analysis)$cells)
  columns <- c(cells[c("n_pos", "n_neg", "auc")], interval[interval_columns],
               list(gini = gini(cells$auc)), cells[c("ks", "average_precision")])
  new_result(analysis$study, columns, "roc_summary", method = method, level = analysis$level)
}
