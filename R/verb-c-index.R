#' C-index of a censored, ordered or numeric outcome
#'
#' How often a score puts two rows in the right order, a tie counting half. At 0.8, the patient who
#' dies first has the higher score in 80% of pairs. With two classes it is [auc_exact()].
#'
#' | `truth` | A pair is comparable when | A high score means |
#' |---|---|---|
#' | `Surv(time, event)` | one has the event; the other outlasts it or has a competing one | early |
#' | `Surv(start, stop, event)` | likewise, and the other had started | early |
#' | ordered or numeric | the outcomes differ | high |
#' | two labels | the classes differ | positive |
#'
#' For a predicted survival time or probability, use `direction = "lower"`. Start-stop rows need
#' the subject in `cluster`, or the interval is `NA`.
#'
#' Harrell's C depends on how long rows were followed. Uno's weighs pairs to undo censoring, which
#' may depend on the score; `censoring = "independent"` gives survival's numbers.
#' [exactroc-inference] has the weights and intervals.
#'
#' @inheritParams auc_interval
#' @param data (data frame) The rows, in memory.
#' @param truth (column or expression) A [survival::Surv()] object, an ordered factor, numbers, or
#'   two labels.
#' @param method (string) `"harrell"` or `"uno"`.
#' @param horizon (number) The last time at which an event counts.
#' @param within (columns, expression or `NULL`) Strata or matched sets, which a pair must share.
#' @param positive (label or `NULL`) For two labels, the positive one.
#' @param cause (character or `NULL`) The event of interest, among competing risks.
#' @param censoring,censoring_weights (columns, expression or `NULL`) For Uno's C, as in
#'   [event_by()].
#'
#' @return A tibble with the `by` columns, `predictor`, `c_index`, `std_error`, `conf_low`,
#'   `conf_high`, `somers_d` (twice the C-index less one), the weighted pairs that are `concordant`,
#'   `tied` and `discordant`, and the rows `n`.
#' @references
#' Harrell FE, Califf RM, Pryor DB, Lee KL, Rosati RA (1982). Evaluating the yield of medical tests.
#' *JAMA* 247(18), 2543-2546.
#'
#' Uno H, Cai T, Pencina MJ, D'Agostino RB, Wei LJ (2011). On the C-statistics for evaluating
#' overall adequacy of risk prediction procedures with censored survival data. *Statistics in
#' Medicine* 30(10), 1105-1117.
#' @seealso [c_compare()] to test differences.
#' @examples
#' c_index(mtcars, mpg, c(wt, hp), direction = "lower")
#' @examplesIf rlang::is_installed("survival")
#' library(survival)
#' c_index(pbc, Surv(time, status == 2), c(bili, age))
#' c_index(pbc, Surv(time, factor(status)), bili, cause = 2, method = "uno", horizon = 1825)
#' @export
c_index <- function(data, truth, score, ..., method = "harrell", horizon = Inf, within = NULL,
                    level = 0.95, cluster = NULL, weight_type = NULL, positive = NULL,
                    direction = "higher", weights = NULL, by = NULL, na_rm = FALSE,
                    cause = NULL, censoring = NULL, censoring_weights = NULL) {
  check_dots(...)
  rule <- read_pair_rule(method, horizon)
  level <- check_share(level)
  build <- pair_study_builder(rule, horizon, cause, {{ censoring }}, {{ censoring_weights }})
  study <- read_study("rows", interval = TRUE, build = build)
  analysis <- new_analysis(study, level)
  interval <- measure_interval(find_measure(paste0(method, "_c")), analysis)
  cells <- concordance_pass(analysis, method)$cells
  columns <- c(cells["c_index"], interval[interval_columns], list(somers_d = gini(cells$c_index)),
               cells[c("concordant", "tied", "discordant", "n")])
  new_result(study, columns, "c_index", pairs = pair_settings(study, rule), level = level)
}

#' @export
tbl_sum.exactroc_c_index <- function(x, ...) {
  with_pair_lines(NextMethod(), stored_settings(x))
}

#' @export
tidy.exactroc_c_index <- function(x, ...) {
  names(x)[names(x) == "c_index"] <- "estimate"
  tidy.exactroc_result(x)
}
