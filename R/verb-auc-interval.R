#' Confidence interval for the AUC
#'
#' How sure is this AUC? Gives it with its standard error and interval, for independent, weighted or
#' clustered rows.
#'
#' | `method` | Interval |
#' |---|---|
#' | `"logit"` | DeLong's, on the logit scale |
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
  check_interval_arguments(method, level, times)
  study <- read_study(interval_needs(method), interval = TRUE)
  cells <- interval_cells(study, method, level, times)
  columns <- c("auc", "std_error", "conf_low", "conf_high", "method", "n_pos", "n_neg")
  new_result(study, cells[columns], "auc_interval", level = level)
}

check_interval_arguments <- function(method, level, times) {
  check_choice(method, c("logit", "wald", "bootstrap"))
  check_share(level)
  check_times(times)
}

interval_needs <- function(method) {
  list(delong_statistic(), method = if (method == "bootstrap") "bootstrap")
}

interval_cells <- function(study, method, level, times, also = list()) {
  cells <- if (method == "bootstrap") {
    bootstrap_variance_cells(study, auc_statistic(), times, level, also)
  } else {
    delong_cells(study, also)
  }
  cells <- c(cells)
  warn_about_cells(study, cells)
  warn_too_few(study, has_lone_unit(cells))
  spread <- cell_spread(cells)
  modes <- if (method != "wald") read_modes(study, spread, may_have_ties(cells))
  cells <- c(cells, share_interval(cells$auc, spread, method, level, modes = modes,
                                   percentiles = cells[c("low", "high")]))
  warn_newcombe(study, cells$method == "newcombe")
  warn_nearly_separated(study, cells$auc, spread, cells$method == method)
  cells
}
