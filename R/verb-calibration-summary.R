#' Brier score, log loss, and calibration intercept and slope
#'
#' How good predicted probabilities are, in a row of numbers.
#'
#' | Column | Is | Ideal |
#' |---|---|---|
#' | `brier` | The mean of (outcome - score)^2 | Low |
#' | `log_loss` | The mean of -log(the probability given to what happened) | Low |
#' | `miscalibration` | The `loss` that the isotonic fit of [calibration_points()] would save | 0 |
#' | `discrimination` | The `loss` that this fit saves over predicting the prevalence | High |
#' | `uncertainty` | The `loss` of predicting the prevalence | |
#' | `observed_expected` | The positives, over the sum of the scores | 1 |
#' | `intercept` | That of a logistic regression with the score's logit as an offset | 0 |
#' | `slope` | That of a logistic regression on the logit; under 1 if scores are too extreme | 1 |
#'
#' The loss is `miscalibration - discrimination + uncertainty` (Dimitriadis, Gneiting and Jordan
#' 2021). `rms::val.prob()` reports another intercept: the one fitted together with the slope.
#'
#' Scores of exactly 0 or 1 are never clipped, and give a warning. Where they are all right they add
#' nothing to the regressions. One that is wrong makes `log_loss` infinite, and `intercept` and
#' `slope` `NA`. A constant score, or one that separates the classes perfectly, has no `slope`.
#'
#' @inheritSection calibration_points Probabilities
#' @inheritSection calibration_points Tables
#' @section Intervals:
#' `level` adds `<column>_low` and `<column>_high` for all but the three parts of the loss. Those
#' rest on a fit to the same rows, so even a calibrated score has a `miscalibration` above 0.
#'
#' Variances come from each row's influence, and do not assume that the score is calibrated. The
#' class sizes are taken as random, and the regressions allow for each row's leverage. Intervals use
#' Student's t with the degrees of freedom of the rarer class, on the logit scale for `brier` and
#' the log scale for `log_loss` and `observed_expected`. Too few rows in a class give a warning.
#'
#' @inheritParams calibration_points
#' @param loss (string) The loss to decompose: `"brier"` or `"log"`.
#'
#' @return A tibble with the `by` columns, `predictor`, `n` (the rows, or their weight) and the
#'   columns above.
#' @inherit calibration_points references
#' @family model validation
#' @examplesIf requireNamespace("MASS", quietly = TRUE)
#' fit <- glm(type ~ ., binomial, MASS::Pima.tr)
#' pima <- transform(MASS::Pima.te, risk = predict(fit, MASS::Pima.te, type = "response"))
#' calibration_summary(pima, type, risk)
#' tidy(calibration_summary(pima, type, risk, level = 0.95))
#' @export
calibration_summary <- function(data, truth, score, ..., level = NULL, loss = "brier",
                                cluster = NULL, weight_type = NULL, positive = NULL,
                                direction = "higher", weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  level <- check_share(level, allow_null = TRUE)
  check_choice(loss, c("brier", "log"))
  study <- read_risk_study("on_tally", level)
  wanted <- setdiff(names(validation_scales), "scaled_brier")
  parts <- paste0(c("isotonic_", "flat_"), loss)
  cells <- validate_risks(study, c(wanted, parts), level)$cells
  isotonic <- cells[[parts[[1]]]]
  cells$n <- cells$n_pos + cells$n_neg
  cells$uncertainty <- cells[[parts[[2]]]]
  # Rounding aside, no forecast does better than the isotonic fit.
  cells$miscalibration <- pmax(cells[[if (loss == "log") "log_loss" else loss]] - isotonic, 0)
  cells$discrimination <- pmax(cells$uncertainty - isotonic, 0)
  bounds <- grep("_(low|high)$", names(cells), value = TRUE)
  result <- new_result(study, cells[c("n", validation_columns, bounds)], "calibration_summary",
                       loss = loss, level = level)
  warn_about_cells(study, cells)
  warn_about_validation(study, cells)
  result
}

validation_columns <- c(
  "brier", "log_loss", "miscalibration", "discrimination", "uncertainty", "observed_expected",
  "intercept", "slope"
)

#' @export
tidy.exactroc_calibration_summary <- function(x, ...) {
  tidy_terms(x, validation_columns)
}
