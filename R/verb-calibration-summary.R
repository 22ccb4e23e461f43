#' Brier score, log loss, and calibration intercept and slope
#'
#' How good predicted probabilities are, in a row of numbers. A slope under 1, for instance, says
#' that they are too extreme. [score_summary()] sets them beside the AUC.
#'
#' | Column | Is | Ideal |
#' |---|---|---|
#' | `brier` | The mean of (outcome - score)^2 | Low |
#' | `log_loss` | The mean of -log(the probability given to what happened) | Low |
#' | `miscalibration` | The `loss` that the isotonic fit of [calibration_points()] would save | 0 |
#' | `discrimination` | The `loss` that this fit saves over predicting the prevalence | High |
#' | `uncertainty` | The `loss` of predicting the prevalence | |
#' | `observed_expected` | The observed risk, over every row's mean score | 1 |
#' | `intercept` | That of a logistic regression with the score's logit as an offset | 0 |
#' | `slope` | That of a logistic regression on the logit | 1 |
#'
#' The loss is `miscalibration - discrimination + uncertainty`. Even a calibrated score has some
#' `miscalibration`, since the fit is to the same rows.
#'
#' `intercept` and `slope` come from different regressions. For the pair that is fitted together, as
#' in `rms::val.prob()`, and to recalibrate, use `calibration_points(method = "logistic")`.
#'
#' Scores of exactly 0 or 1 are never clipped. One that is wrong makes `log_loss` infinite, and
#' `intercept` and `slope` `NA`. [calibration_points()] says what a score must be, and
#' [exactroc-risks] how the intervals are made.
#'
#' @inheritParams calibration_points
#' @param loss (string) The loss to decompose: `"brier"` or `"log"`.
#'
#' @return A tibble with the `by` columns, `predictor`, `n` and the columns above. `level` adds
#'   `<column>_low`, `_high` and `_std_error`, except for the parts of the loss.
#' @family model validation
#' @examplesIf requireNamespace("MASS", quietly = TRUE)
#' fit <- glm(type ~ ., binomial, MASS::Pima.tr)
#' pima <- transform(MASS::Pima.te, risk = predict(fit, MASS::Pima.te, type = "response"))
#' tidy(calibration_summary(pima, type, risk, level = 0.95))
#' @export
calibration_summary <- function(data, truth, score, ..., level = NULL, loss = "brier",
                                cluster = NULL, weight_type = NULL, positive = NULL,
                                direction = "higher", weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  level <- check_share(level, allow_null = TRUE)
  check_choice(loss, c("brier", "log"))
  study <- read_risk_study("on_tally", level)
  varying <- intersect(validation_columns, varying_estimates)
  parts <- paste0(c("isotonic_", "flat_"), loss)
  analysis <- new_analysis(study, level, wanted = c(varying, parts))
  cells <- validated(analysis)$cells
  isotonic <- cells[[parts[[1]]]]
  cells$n <- cells$n_pos + cells$n_neg
  cells$uncertainty <- cells[[parts[[2]]]]
  # Rounding aside, no forecast does better than the isotonic fit.
  cells$miscalibration <- pmax(cells[[if (loss == "log") "log_loss" else loss]] - isotonic, 0)
  cells$discrimination <- pmax(cells$uncertainty - isotonic, 0)
  columns <- as.list(cells)[c("n", validation_columns)]
  if (!is.null(level)) {
    intervals <- new_notes()$watch(lapply(all_measures()[varying], measure_interval, analysis))
    columns <- c(columns, bound_columns(intervals, c("conf_low", "conf_high")))
    columns[paste0(varying, "_std_error")] <- lapply(intervals, `[[`, "std_error")
  }
  new_result(study, columns, "calibration_summary", loss = loss, level = level)
}

#' @export
tidy.exactroc_calibration_summary <- function(x, ...) {
  tidy_terms(x, validation_columns)
}
