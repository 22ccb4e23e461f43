#' Calibration curves
#'
#' Whether predicted probabilities come true: of those given a risk of 20%, do 20% have the outcome?
#' `autoplot()` draws the curve, and [predict()][predict.exactroc_calibration_points] recalibrates
#' by it.
#'
#' | `method` | A row for each | `observed` |
#' |---|---|---|
#' | `"isotonic"` | Block of the best rising fit, which can't show a falling risk | Its rate |
#' | `"bins"` | Bin, with ties kept together | Its rate |
#' | `"spline"` | Bin, of 100 | A smooth fit at its mean score |
#' | `"logistic"` | Bin, of 100 | A line in the logit, likewise |
#'
#' A score is the probability of the positive class. For the other class's `p`, give `1 - p`. With
#' [event_by()] it is the risk by one horizon, and competing events are negatives.
#' [exactroc-risks] describes the fits and their intervals, which hold for one point at a time.
#'
#' @inheritParams auc_interval
#' @param over,over_type,case (columns, strings and a column, or `NULL`) Pool a repeated study point
#'   by point, as in [score_summary()].
#' @param score (columns) One or more predicted probabilities.
#' @param method (string) See Details.
#' @param bins (whole number) How many bins of equal size `method = "bins"` aims for.
#' @param breaks (numbers or `NULL`) Where to cut the bins instead. As in [cut()], a bin holds its
#'   upper break.
#' @param level (number or `NULL`) A confidence level, such as 0.95, to add intervals.
#' @param direction (string) Only `"higher"`.
#'
#' @return A tibble with the `by` columns, `predictor`, `predicted` (the mean score), `observed`,
#'   `score_min`, `score_max`, `n` and `histogram` (a matrix of the scores' bars, for the plot).
#'   `level` adds `conf_low` and `conf_high`, and a logistic fit its `intercept` and `slope`.
#' @family model validation
#' @examplesIf requireNamespace("MASS", quietly = TRUE)
#' fit <- glm(type ~ ., binomial, MASS::Pima.tr)
#' pima <- transform(MASS::Pima.te, risk = predict(fit, MASS::Pima.te, type = "response"))
#' calibration_points(pima, type, risk, breaks = c(0.1, 0.2, 0.5))
#' autoplot(calibration_points(pima, type, risk, method = "spline", level = 0.95))
#' @export
calibration_points <- function(data, truth, score, ..., method = "isotonic", bins = 10,
                               level = NULL, cluster = NULL, weight_type = NULL, positive = NULL,
                               direction = "higher", weights = NULL, by = NULL, na_rm = FALSE,
                               breaks = NULL, over = NULL, over_type = NULL, case = NULL) {
  check_dots(...)
  curve <- read_calibration_curve(if (missing(method) && !is.null(breaks)) "bins" else method,
                                  if (!missing(bins)) bins, breaks)
  level <- check_share(level, allow_null = TRUE)
  by_row <- !is.null(level) && identical(weight_type, "sampling")
  entry <- read_for_curve(c(list("on_tally"), weight_type = if (by_row) "rows"), !is.null(level))
  study <- check_risk_study(entry$study)
  curve$breaks <- inner_breaks(curve$breaks, study)
  fit <- function(study, level) {
    found <- summarise_tallies(study, function(rows) calibration_blocks(rows, curve, level),
                               curve_pool(curve))
    warn_about_cells(study, found$cells)
    if (is_regression(curve$method)) {
      warn_about_fit(study, found$cells, if (method == "spline") "spline" else "line", level)
    }
    found
  }
  found <- if (is.null(entry$over)) {
    fit(study, level)
  } else {
    list(points = pooled_calibration(entry, fit, curve$method, level))
  }
  curve_result(entry, found$points, "calibration_points", found$cells$size, level,
               method = curve$method, bins = curve$bins, breaks = curve$breaks)
}

# The `method`, and for bins their number or their `breaks`.
read_calibration_curve <- function(method, bins, breaks) {
  check_choice(method, c("isotonic", "bins", "spline", "logistic"))
  given <- c("bins", "breaks")[c(!is.null(bins), !is.null(breaks))]
  if (length(given) == 2) {
    stop_call("Give {.arg bins} or {.arg breaks}, not both.")
  }
  if (length(given) == 1 && method != "bins") {
    stop_call(c(
      "{.arg {given}} has no effect with {.code method = \"{method}\"}.",
      i = "Set {.code method = \"bins\"}, or leave {.arg {given}} out."
    ))
  }
  if (!is.null(breaks)) {
    return(list(method = method, breaks = check_risk_breaks(breaks)))
  }
  bins <- bins %||% formals(calibration_points)$bins
  list(method = method, bins = if (method == "bins") check_count(bins, 1, limits$bins))
}

check_risk_breaks <- function(breaks) {
  if (!is.numeric(breaks) || length(breaks) == 0 || anyNA(breaks)) {
    stop_argument("breaks", "one or more numbers, none of them NA", breaks)
  }
  outside <- breaks[is.finite(breaks) & (breaks < 0 | breaks > 1)]
  if (length(outside) > 0) {
    stop_call(c(
      "{.arg breaks} must hold risks from 0 to 1, not {show_some(outside, 3)}.",
      i = "Divide percentages by 100. For a number of bins, use {.arg bins}."
    ))
  }
  sort(unique(as.double(breaks)))
}

# The lowest bin holds 0, and a first break on the lowest score, such as quantile() gives. The last
# break is 1, so that there is always one.
inner_breaks <- function(breaks, study) {
  if (is.null(breaks)) {
    return(NULL)
  }
  spans <- vapply(seq_along(study$predictors), score_span, c(0, 0), study = study)
  at_end <- breaks <= 0 | breaks >= 1
  at_end[[1]] <- at_end[[1]] || (length(breaks) > 1 && breaks[[1]] == min(spans))
  c(breaks[!at_end], 1)
}

# `fit` is what to call it.
warn_about_fit <- function(study, cells, fit, level) {
  warn_cells(study, cells$certain > 0, c(
    "Some scores are exactly 0 or 1 {where}.",
    i = "They have no logit, so the {fit} leaves them out. Bins and the isotonic fit show them."
  ), "undefined")
  warn_cells(study, cells$fitted == 0 & has_both_classes(cells), c(
    "No {fit} can be fitted {where}, so {.var observed} is NA there.",
    i = "The scores between 0 and 1 are constant, or separate the classes perfectly. Use
         {.code method = \"isotonic\"}."
  ), "undefined")
  warn_cells(study, cells$straightened == 1, c(
    "The classes overlap too little for a spline with four knots {where}.",
    i = "The curve there has three knots or is a line, on the logit scale."
  ), "undefined")
  if (!is.null(level)) {
    warn_too_few(study, has_lone_unit(cells) & cells$fitted == 1)
  }
}

#' @export
tidy.exactroc_calibration_points <- function(x, ...) {
  table <- tidy_estimate(x, "observed")
  table[names(table) != "histogram"]
}
