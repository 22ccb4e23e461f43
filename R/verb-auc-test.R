#' Test an AUC against chance
#'
#' Whether a score tells two classes apart at all: the Mann-Whitney test. It needs independent rows
#' of equal weight, and can reject if the classes differ only in spread. Otherwise see whether the
#' interval of [auc_interval()] holds 0.5.
#'
#' The default keeps the normal approximation unless a saddlepoint approximation, which allows for
#' the largest tie, gives a p-value over a fifth larger. That is close to Fisher's test for a score
#' with two values. Two-sided p-values double one tail.
#'
#' @inheritParams auc_exact
#' @param alternative (string) `"two.sided"`, or whether the AUC is `"less"` or `"greater"` than
#'   0.5.
#' @param p_adjust (string) A method of [p.adjust()], applied within each `by` group.
#' @param weight_type (string or `NULL`) Needed with `weights`: `"frequency"`, to say that each
#'   counts identical rows.
#' @param method (string) `"normal"` gives the p-value of `wilcox.test(exact = FALSE)`, which is far
#'   too small where most scores are tied. `"auto"` corrects it there.
#'
#' @return A tibble with the `by` columns, `predictor`, `auc`, `statistic` (`wilcox.test()`'s W),
#'   `p_value` and `p_adjusted`.
#' @seealso [auc_compare()] to test one score against another; [auc_screen()] for many features.
#' @examples
#' auc_test(mtcars, am, c(drat, mpg, qsec))
#' @export
auc_test <- function(data, truth, score, ..., alternative = "two.sided", p_adjust = "holm",
                     weight_type = NULL, positive = NULL, direction = "higher", weights = NULL,
                     by = NULL, na_rm = FALSE, method = "auto") {
  check_dots(...)
  test <- rank_test(alternative, method)
  check_choice(p_adjust, stats::p.adjust.methods)
  study <- read_study(list("pairs", ties_statistic()), interval = TRUE, frequency_only = TRUE)
  if (!is_simple_design(study)) {
    stop_design(c(
      "The Mann-Whitney test needs rows of equal weight, so it can't take sampling weights or the
       censoring weights of {.fn event_by}.",
      i = "Use {.fn auc_interval}, and see whether its interval holds 0.5."
    ))
  }
  cells <- compute_pairs(study)
  ties <- compute_statistics(study, list(ties_statistic()))
  warn_about_cells(study, cells)
  ties$lead <- cells$concordant - cells$discordant
  deviate <- native(cpp_rank_deviates(lapply(ties, as.double), machine(), test))
  p_value <- rank_p_value(deviate, test)
  columns <- list(
    auc = cells$auc, statistic = replace(cells$concordant + cells$tied / 2, is.na(cells$auc), NA),
    p_value = p_value, p_adjusted = adjust_within(p_value, cell_group(study), p_adjust)
  )
  new_result(study, columns, "auc_test", alternative = alternative, p_adjust = p_adjust)
}
