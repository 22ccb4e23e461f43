#' Test an AUC against chance
#'
#' The Mann-Whitney test that a score has the same distribution in both classes, as
#' `wilcox.test(exact = FALSE)` gives it: the normal approximation, corrected for ties and for
#' continuity. A constant score has a p-value of 1.
#'
#' The test needs independent rows of equal weight. For sampling weights, clusters or censored
#' outcomes, see whether the interval of [auc_interval()] holds 0.5. Do the same where the classes
#' may differ in spread, which can make this test reject although the AUC is 0.5.
#'
#' @inheritParams auc_exact
#' @param alternative (string) `"two.sided"`, or whether the AUC is `"less"` or `"greater"` than
#'   0.5.
#' @param p_adjust (string) A method of [p.adjust()], applied within each `by` group.
#' @param weight_type (string or `NULL`) Needed with `weights`: `"frequency"`, to say that each
#'   counts identical rows.
#'
#' @return A tibble with the `by` columns, `predictor`, `auc`, `statistic` (the concordant pairs and
#'   half the tied ones, which is `wilcox.test()`'s W), `p_value` and `p_adjusted`.
#' @seealso [auc_screen()] for a matrix of many features.
#' @examples
#' auc_test(mtcars, am, c(drat, mpg, qsec))
#' auc_test(mtcars, am, wt, direction = "lower", alternative = "greater")
#' @export
auc_test <- function(data, truth, score, ..., alternative = "two.sided", p_adjust = "holm",
                     weight_type = NULL, positive = NULL, direction = "higher", weights = NULL,
                     by = NULL, na_rm = FALSE) {
  check_dots(...)
  check_alternative(alternative)
  check_choice(p_adjust, stats::p.adjust.methods)
  study <- read_study(list("pairs", rank_spread_statistic()), interval = TRUE)
  if (!is_simple_design(study)) {
    stop_design(c(
      "The Mann-Whitney test needs rows of equal weight, so it can't take sampling weights or the
       censoring weights of {.fn event_by}.",
      i = "Use {.fn auc_interval}, and see whether its interval holds 0.5."
    ))
  }
  cells <- compute_pairs(study)
  spread <- compute_statistics(study, list(rank_spread_statistic()))$rank_spread
  warn_about_cells(study, cells)
  lead <- cells$concordant - cells$discordant
  p_value <- rank_test_p_value(lead, cells$n_pos, cells$n_neg, spread, alternative)
  columns <- list(
    auc = cells$auc, statistic = replace(cells$concordant + cells$tied / 2, is.na(cells$auc), NA),
    p_value = p_value, p_adjusted = adjust_within(p_value, cell_group(study), p_adjust)
  )
  new_result(study, columns, "auc_test", alternative = alternative, p_adjust = p_adjust)
}
