#' Compare C-indices
#'
#' Tests whether one score orders the same rows better than another or, with `between`, whether a
#' score does better in one cohort. It is to [c_index()] what [auc_compare()] is to the AUC.
#'
#' Scores are compared on the rows that have them all. Cohorts followed for clearly different times
#' give `NA`: compare Uno's C at a `horizon` that all reach.
#'
#' @inheritParams c_index
#' @inheritParams auc_compare
#'
#' @return A tibble with the columns of [auc_compare()] as far as `p_adjusted`, then the two
#'   C-indices `c_first` and `c_second`, and the number of rows compared, `n`.
#' @examplesIf rlang::is_installed("survival")
#' library(survival)
#' c_compare(pbc, Surv(time, status == 2), c(age, bili))
#' c_compare(pbc, Surv(time, status == 2), bili, between = sex)
#' @export
c_compare <- function(data, truth, score, ..., method = "harrell", horizon = Inf, within = NULL,
                      contrast = "pairwise", between = NULL, alternative = "two.sided", margin = 0,
                      p_adjust = "holm", level = 0.95, cluster = NULL, weight_type = NULL,
                      positive = NULL, direction = "higher", weights = NULL, by = NULL,
                      na_rm = FALSE, cause = NULL, censoring = NULL, censoring_weights = NULL) {
  check_dots(...)
  rule <- read_pair_rule(method, horizon)
  test <- read_test(contrast, alternative, margin, level, p_adjust)
  build <- pair_study_builder(rule, horizon, cause, {{ censoring }}, {{ censoring_weights }})
  study <- read_study("rows", interval = TRUE, build = build)
  analysis <- new_comparison(study, test)
  table <- measure_comparison(find_measure(paste0(method, "_c")), analysis,
                              concordance_pass(analysis, method)$cells["n"])
  keyed_result(
    study, table$group, with_estimates_named(table$columns, "c"), "c_compare",
    pairs = pair_settings(study, rule), contrast = contrast, between = study$groups$between$name,
    alternative = alternative, margin = test$margin, p_adjust = p_adjust, level = test$level
  )
}

#' @export
tbl_sum.exactroc_c_compare <- function(x, ...) {
  with_pair_lines(NextMethod(), stored_settings(x))
}
