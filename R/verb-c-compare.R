#' Compare C-indices
#'
#' Tests differences between the C-indices of several scores on the same rows, or of one score in
#' independent sets of rows. It is to [c_index()] what [auc_compare()] is to the AUC.
#'
#' Paired comparisons use the rows that are complete on all the scores. The variance of a difference
#' is that of the difference in each row's influence. Tests and intervals refer to Student's t, with
#' degrees of freedom as in [c_index()]. With few events and scores that rank the rows nearly alike,
#' the paired test rejects less often than its level allows.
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
                      na_rm = FALSE) {
  check_dots(...)
  rule <- read_pair_rule(method, horizon)
  test <- read_test(contrast, alternative, margin, level, p_adjust)
  study <- read_study("rows", interval = TRUE, build = ordered_study)
  between <- study$groups$between
  sets <- if (is.null(between)) paired_indices(study, rule) else unpaired_indices(study, rule)
  table <- compare_sets(study, sets, test, "c")
  keyed_result(
    study, table$group, table$columns, "c_compare",
    pairs = pair_settings(study, rule), contrast = contrast, between = between$name,
    alternative = alternative, margin = margin, p_adjust = p_adjust, level = level
  )
}

paired_indices <- function(study, rule) {
  check_several_scores(study)
  study <- common_rows(study)
  joint <- count_ordered_pairs(study, rule, joint = TRUE)
  spread <- spread_of(joint$moments, "roles")
  sets <- paired_sets(study, joint$cells$c_index, spread, joint$cells["n"])
  warn_about_pairs(study, joint$cells, own_spread(sets), rule)
  warn_sparse_roles(study, joint$cells, own_spread(sets), rule)
  sets
}

unpaired_indices <- function(study, rule) {
  layout <- split_between(study)
  groups <- changed(layout$study$groups, within = study$groups$within)
  split <- derive_study(layout$study, groups = groups)
  cells <- c_index_cells(split, rule)
  spread <- spread_of(cells, "roles")
  shown <- !is.na(layout$level[cell_group(split)])
  warn_about_pairs(split, cells, spread, rule, shown)
  warn_sparse_roles(split, cells, spread, rule)
  warn_unequal_follow_up(split, layout$parent, rule)
  independent_sets(study, layout, cells$c_index, spread, cells["n"], "logit")
}

#' @export
tbl_sum.exactroc_c_compare <- function(x, ...) {
  with_pair_lines(NextMethod(), stored_settings(x))
}
