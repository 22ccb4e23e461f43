#' Is this score better than that one?
#'
#' The difference between scores in each measure of [score_summary()], with an interval and a test.
#' Select the old score first: `difference` is then the new one less the old. Lower is better for
#' `brier`, `log_loss` and `ici`.
#'
#' Scores in several columns are paired, on the rows that have them all. For stacked rows, name the
#' model's column in `between` and the subject's in `case`. Without `case`, the levels of `between`
#' are taken as different subjects.
#'
#' `over` pools the differences of repeated studies, as in [score_summary()]; it has no omnibus
#' test. P-values are adjusted within each group, measure and threshold.
#'
#' Nested models on the rows that they were fitted to get no test, since the larger wins by chance.
#' Use new rows, or test the added terms in the model.
#'
#' @inheritParams score_summary
#' @inheritParams auc_compare
#' @param between (columns, expression or `NULL`) Compare their levels, for each score.
#'
#' @return A tibble with the `by` columns, `predictor` (only with `between`), `measure`,
#'   `threshold`, and the columns of [auc_compare()], with `estimate_first` and `estimate_second`.
#'   Where the two have thresholds of their own, `threshold_second` is added.
#' @examplesIf requireNamespace("MASS", quietly = TRUE)
#' pima <- MASS::Pima.te
#' pima$old <- predict(glm(type ~ bmi + age, binomial, MASS::Pima.tr), pima, type = "response")
#' pima$new <- predict(glm(type ~ ., binomial, MASS::Pima.tr), pima, type = "response")
#' score_compare(pima, type, c(old, new), threshold = 0.2)
#' @export
score_compare <- function(data, truth, score, ..., measures = NULL, threshold = NULL, over = NULL,
                          over_type = NULL, case = NULL, contrast = "pairwise", between = NULL,
                          alternative = "two.sided", margin = 0, p_adjust = "holm", level = 0.95,
                          cluster = NULL, weight_type = NULL, positive = NULL, direction = "higher",
                          weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  threshold <- in_data({{ threshold }})
  measures <- check_measure_names(measures)
  widths <- vapply(all_measures()[measures %||% TRUE], function(one) diff(one$range), 0)
  test <- read_test(contrast, alternative, margin, level, p_adjust, min(widths), any_level = TRUE)
  check_one_margin(test, measures)
  entries <- read_measured(over_type)
  comparison_result(entries, measures, threshold, test)
}

# Sensitivity and specificity may share one: they are shares, and better when higher.
check_one_margin <- function(test, measures) {
  are_alike <- vapply(all_measures()[measures %||% TRUE], function(one) {
    one$interval %in% c("pairs", "proportion", "area") && identical(one$range, c(0, 1))
  }, NA)
  if (test$margin != 0 && length(are_alike) > 1 && !all(are_alike)) {
    stop_call(c(
      "One {.arg margin} can't serve all these measures, since their units and directions differ.",
      i = "Name those that it is meant for, as in {.code measures = \"auc\"}."
    ))
  }
}
