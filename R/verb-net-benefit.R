#' Net benefit and decision curves
#'
#' Whether acting on a model does more good than treating everyone or no one. Someone who would
#' treat at a risk of 20% counts four false positives as the price of a true one. Net benefit is the
#' true positives per row that remain after that cost, so treating no one has 0.
#'
#' A row is treated when its score is at least the threshold. A yes-no test can be coded 0 or 1.
#' [calibration_points()] says what a score must be, and [exactroc-risks] has the formulas.
#'
#' @inheritParams calibration_points
#' @param threshold (numbers, list or data frame) The risks at which one would treat, from 0 and
#'   below 1, in any form that [roc_metrics()] takes.
#' @param prevalence (number or `NULL`) The share of positives in the population, for case-control
#'   data. The scores must be risks in that population too.
#' @param harm (numbers) What it costs to get one score, in true positives: 0.02 if one would test
#'   50 people at most to find a case. One value, or values named after scores.
#'
#' @return A tibble with the `by` columns, `predictor`, `threshold`, `tp`, `fp`, `net_benefit`,
#'   `treat_all` (that of treating everyone) and `avoided`: the needless treatments per row that the
#'   model saves over that, net of the cases it misses. `level` adds `conf_low`, `conf_high` and
#'   `std_error`.
#' @family model validation
#' @examplesIf requireNamespace("MASS", quietly = TRUE)
#' fit <- glm(type ~ ., binomial, MASS::Pima.tr)
#' pima <- transform(MASS::Pima.te, risk = predict(fit, MASS::Pima.te, type = "response"))
#' net_benefit(pima, type, risk, threshold = c(0.1, 0.2, 0.3), level = 0.95)
#' autoplot(net_benefit(pima, type, risk))
#' @export
net_benefit <- function(data, truth, score, ..., threshold = (1:99) / 100, prevalence = NULL,
                        harm = 0, level = NULL, cluster = NULL, weight_type = NULL, positive = NULL,
                        direction = "higher", weights = NULL, by = NULL, na_rm = FALSE, over = NULL,
                        over_type = NULL, case = NULL) {
  check_dots(...)
  threshold <- in_data({{ threshold }})
  prevalence <- check_share(prevalence, allow_null = TRUE)
  level <- check_share(level, allow_null = TRUE)
  by_row <- !is.null(level) && identical(weight_type, "sampling")
  entry <- read_for_curve(c(list("points"), weight_type = if (by_row) "rows"), !is.null(level))
  study <- check_risk_study(entry$study)
  harm <- read_harm(harm, study$predictors)
  analysis <- new_analysis(study, level, threshold %||% check_thresholds(threshold, "threshold"))
  check_risk_thresholds(analysis$thresholds)
  points <- if (is.null(entry$over)) {
    benefit_points(analysis, prevalence, harm)
  } else {
    pooled_benefit(entry, threshold, prevalence, harm, level)
  }
  curve_result(entry, points, "net_benefit", threshold_curve(analysis)$cells$size, level,
               prevalence = prevalence, harm = if (any(harm > 0)) harm)
}

# One value for each predictor, by name.
read_harm <- function(harm, predictors) {
  if (!is.numeric(harm) || length(harm) == 0 || !all(is.finite(harm) & harm >= 0)) {
    stop_argument("harm", "finite numbers of at least 0", harm)
  }
  given <- if (is.null(names(harm)) && length(harm) == 1) predictors else rlang::names2(harm)
  if (anyDuplicated(given) || !all(given %in% predictors)) {
    stop_call(c(
      "{.arg harm} must be one value, or have values named after scores.",
      x = "The scores are {show_some(show_text(predictors))}; its names are
           {show_some(show_text(given))}."
    ))
  }
  replace(rlang::rep_named(predictors, 0), match(given, predictors), as.double(harm))
}

#' @export
tidy.exactroc_net_benefit <- function(x, ...) {
  tidy_estimate(x, "net_benefit")
}
