#' Confidence interval for the AUC
#'
#' How sure is this AUC? Gives it with its standard error and interval, for independent, weighted or
#' clustered rows. [score_summary()] gives the other measures too.
#'
#' | `method` | Interval |
#' |---|---|
#' | `"logit"` | DeLong's, on the logit scale, widened where few rows are misplaced |
#' | `"wald"` | Symmetric, as in pROC, SAS and Stata; too short for a high AUC from few rows |
#' | `"bootstrap"` | Percentiles, widened in small samples; [set.seed()] fixes them |
#'
#' The column `method` says `"wilson"` where a class is nearly all one value, as with a rare flag,
#' and `"newcombe"` where the variance is zero, as under perfect separation. A class needs two rows,
#' or clusters. [exactroc-inference] has the formulas.
#'
#' @section Weights and clusters:
#' `"frequency"` weights count identical rows. `"sampling"` weights say how much of a population a
#' row stands for, on any scale. `cluster` makes whole clusters the independent units. Intervals and
#' tests allow for few or unequal clusters and for uneven weights.
#'
#' @inheritParams auc_exact
#' @param method (string) `"logit"`, `"wald"` or `"bootstrap"`.
#' @param level (number) The confidence level.
#' @param cluster (column, expression or `NULL`) The patient, site or other unit whose rows are not
#'   independent.
#' @param weight_type (string or `NULL`) `"frequency"` (counts of rows) or `"sampling"`. Needed with
#'   `weights`, unless they are hardhat's.
#' @param times (whole number) The number of bootstrap replicates.
#'
#' @return A tibble with the `by` columns, `predictor`, `auc`, `std_error`, `conf_low`, `conf_high`,
#'   `method`, `n_pos` and `n_neg`.
#' @examples
#' auc_interval(mtcars, am, c(drat, mpg))
#' auc_interval(infert, case, spontaneous, cluster = stratum)
#' @export
auc_interval <- function(data, truth, score, ..., method = "logit", level = 0.95, cluster = NULL,
                         weight_type = NULL, times = 2000, positive = NULL, direction = "higher",
                         weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  analysis <- read_auc_analysis(method, level, times)
  interval <- measure_interval(find_measure("auc"), analysis)
  names(interval)[[1]] <- "auc"
  new_result(analysis$study, c(interval, class_counts(analysis)), "auc_interval",
             level = analysis$level)
}
