#' Compare C-indices
#'
#' Tests whether one score orders the same rows better than another or, with `between`, whether a
#' score does better in one cohort. It is to [c_index()] what [auc_compare()] is to the AUC.
#'
#' Scores are compared on the rows that have them all. Cohorts followed for different times need a
#' `horizon` that all reach. A test between nested models fitted to these same rows is invalid.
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
  between <- study$groups$between
  sets <- (if (is.null(between)) paired_indices else unpaired_indices)(study, rule, test$contrast)
  table <- compare_sets(study, sets, test, "c")
  keyed_result(
    study, table$group, table$columns, "c_compare",
    pairs = pair_settings(study, rule), contrast = contrast, between = between$name,
    alternative = alternative, margin = margin, p_adjust = p_adjust, level = level
  )
}

paired_indices <- function(study, rule, contrast) {
  check_several_scores(study)
  study <- common_rows(study)
  joint <- paired_moments(study, contrast, function(predictors) {
    count_ordered_pairs(only_predictor(study, predictors), rule, joint = TRUE)
  })
  spread <- spread_of(joint$moments, "roles")
  sets <- paired_sets(study, joint$cells$c_index, spread, joint$cells["n"])
  warn_about_pairs(study, joint$cells, own_spread(sets), rule)
  warn_sparse_roles(study, joint$cells, own_spread(sets), rule)
  sets
}

unpaired_indices <- function(study, rule, contrast) {
  layout <- split_between(study)
  check_comparisons(length(layout$names), cell_count(study), contrast, paired = FALSE)
  groups <- changed(layout$study$groups, within = study$groups$within)
  split <- derive_study(layout$study, groups = groups)
  cells <- c_index_cells(split, rule)
  spread <- spread_of(cells, "roles")
  shown <- !is.na(layout$level[cell_group(split)])
  warn_about_pairs(split, cells, spread, rule, shown)
  warn_sparse_roles(split, cells, spread, rule)
  warn_unequal_follow_up(split, layout$parent)
  independent_sets(study, layout, cells$c_index, spread, cells["n"], "logit")
}

#' @export
tbl_sum.exactroc_c_compare <- function(x, ...) {
  with_pair_lines(NextMethod(), stored_settings(x))
}
