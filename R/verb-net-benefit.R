#' Net benefit and decision curves
#'
#' Whether acting on a model does more good than treating everyone or no one. Someone who would
#' treat at a risk of 20% counts four false positives as the price of a true one. Net benefit is the
#' true positives per row that remain after that cost, so treating no one has 0.
#'
#' A row is treated when its score is at least the threshold. A yes-no test can be a score of 0 or
#' 1. [calibration_points()] says what a score must be, and [exactroc-risks] has the formulas.
#'
#' @inheritParams calibration_points
#' @param threshold (numbers, list or data frame) The risks at which one would treat, from 0 and
#'   below 1, in any form that [roc_metrics()] takes. Build them by division, as in `(5:30) / 100`,
#'   since `seq()` misses some decimals.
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
                        direction = "higher", weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  prevalence <- check_share(prevalence, allow_null = TRUE)
  level <- check_share(level, allow_null = TRUE)
  study <- read_risk_study("points", level)
  harm <- read_harm(harm, study$predictors)
  curve <- points_at(study, check_risk_thresholds(read_thresholds(threshold, study)))
  points <- net_benefit_at(study, curve, level, prevalence, harm)
  columns <- c(curve$points[c("threshold", "tp", "fp")], points[names(points) != "few"])
  result <- new_result(study, columns, "net_benefit", curve$cells$size, prevalence = prevalence,
                       harm = if (any(harm > 0)) harm, level = level)
  warn_about_cells(study, curve$cells)
  warn_about_net_benefit(study, curve, points)
  result
}

# For each point of a `curve` from points_at(): `net_benefit`, `treat_all` and `avoided`, and with a
# `level` the interval and whether it rests on `few` units. `harm` is one value, or one by score.
net_benefit_at <- function(study, curve, level = NULL, prevalence = NULL, harm = 0) {
  sizes <- curve$cells$size
  parts <- benefit_parts(study, curve, prevalence)
  benefit <- parts$gain * parts$hits - parts$cost * parts$alarms -
    rep.int(rep_len(unname(harm), length(sizes)), sizes)
  points <- vctrs::data_frame(net_benefit = benefit, treat_all = parts$treat_all,
                              avoided = ratio(benefit - parts$treat_all, parts$odds))
  if (!is.null(level)) {
    margins <- net_benefit_margins(study, parts, sizes, !is.null(prevalence), level)
    points$conf_low <- benefit - margins$below
    points$conf_high <- benefit + margins$above
    points$std_error <- replace(margins$std_error, is.na(margins$below), NA)
    points$few <- rep_len(are_few(margins$fewest %||% Inf), nrow(points))
  }
  points
}

# `points` are those of net_benefit_at().
warn_about_net_benefit <- function(study, curve, points) {
  warn_near_decimals(study, curve)
  if (!is.null(points[["conf_low"]])) {
    unknown <- is.na(points$conf_low)
    warn_too_few(study, has_both_classes(curve$cells) & any_point(curve$cells, unknown))
    warn_few_events(study, any_point(curve$cells, points$few & !unknown))
  }
}

# For each of `cells`, whether any of its points is `flagged`.
any_point <- function(cells, flagged) {
  seq_len(nrow(cells)) %in% rep.int(seq_len(nrow(cells)), cells$size)[flagged]
}

# See net_benefit_margins().
benefit_parts <- function(study, curve, prevalence) {
  by_point <- function(x) rep.int(replace(x, lacks_risks(study, curve$cells), NA), curve$cells$size)
  n_pos <- by_point(curve$cells$n_pos)
  n_neg <- by_point(curve$cells$n_neg)
  threshold <- curve$points$threshold
  odds <- threshold / (1 - threshold)
  parts <- if (is.null(prevalence)) {
    vctrs::data_frame(of_hits = n_pos + n_neg, of_alarms = n_pos + n_neg, gain = 1, cost = odds)
  } else {
    vctrs::data_frame(of_hits = n_pos, of_alarms = n_neg, gain = prevalence,
                      cost = (1 - prevalence) * odds)
  }
  parts[c("threshold", "odds")] <- list(threshold, odds)
  parts$hits <- ratio(curve$points$tp, parts$of_hits)
  parts$alarms <- ratio(curve$points$fp, parts$of_alarms)
  parts$treat_all <-
    parts$gain * ratio(n_pos, parts$of_hits) - parts$cost * ratio(n_neg, parts$of_alarms)
  parts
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

warn_near_decimals <- function(study, curve) {
  threshold <- curve$points$threshold
  near <- which(abs(threshold - round(threshold, 10)) < 1e-15 & threshold > round(threshold, 10))
  if (length(near) == 0) {
    return(invisible())
  }
  decimal <- curve
  decimal$points$threshold[near] <- round(threshold[near], 10)
  meant <- points_at(study, cell_thresholds(study, decimal))$points
  moved <- meant$tp + meant$fp > (curve$points$tp + curve$points$fp) * (1 + 1e-12)
  warn_cells(study, any_point(curve$cells, moved), c(
    "{.arg threshold} is a rounding error above {show_some(unique(meant$threshold[moved]), 3)}, so
     rows with just that score are not treated {where}.",
    i = "Build thresholds by division, as in {.code (1:99) / 100}, or {.fn round} them."
  ), "call")
}

#' @export
tidy.exactroc_net_benefit <- function(x, ...) {
  tidy_estimate(x, "net_benefit")
}
