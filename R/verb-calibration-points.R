#' Calibration curves
#'
#' Whether predicted probabilities come true: the observed rate of positives against the predicted
#' one. A calibrated score lies on the diagonal.
#'
#' | `method` | A row for each | `observed` |
#' |---|---|---|
#' | `"isotonic"` | Block of the best rising fit: an edge of [roc_hull()] | The block's rate |
#' | `"bins"` | Bin of [roc_gains()]: equal in size, with ties kept together | The bin's rate |
#' | `"spline"` | Bin, of 100 | A smooth fit, at the bin's mean score |
#'
#' The isotonic fit needs no choice of bins (Dimitriadis, Gneiting and Jordan 2021), but can't show
#' a risk that falls as the score rises. The spline is a logistic regression on a natural cubic
#' spline in the score's logit, with knots at the 5th, 35th, 65th and 95th percentiles. Tied knots
#' count once, and with fewer than three the fit is a line. Scores of exactly 0 or 1 have no logit,
#' so the spline leaves them out, with a warning.
#'
#' @section Probabilities:
#' Each score is the probability of the positive class, from 0 to 1. Anything else is an error, and
#' so is `direction = "lower"`: for the other class's probability `p`, give `1 - p`.
#'
#' With `event_by()` the score is the risk of the event by the horizon, and rows count with their
#' censoring weights. Those with a competing event are negatives. Censoring must not depend on the
#' score, or on the risk, within a group.
#'
#' @section Tables:
#' A database table or Arrow data send their tally: a row for each distinct score in each group. The
#' isotonic fit and bins read it in parts, at any length. The spline and [calibration_summary()]
#' need it whole, up to three million rows by default, so round a score that has more values.
#' Clusters, and intervals with sampling weights, need the rows in memory.
#'
#' @section Intervals:
#' `level` adds intervals that hold for one point at a time.
#'
#' * A bin's is for its true rate. It is Jeffreys's, widened to Clopper and Pearson's at a count of
#'   zero. Sampling weights, clusters and censoring enter through an effective number of rows (Korn
#'   and Graubard 1998).
#' * An isotonic block's is for the true risk at a score within it, if risk rises with the score.
#'   It is Clopper and Pearson's, widened because the outcomes chose the block (Deng, Han and Zhang
#'   2021). With under two rows of a class, it reaches at least to the next block's rate.
#' * The spline's is made as that of the slope in [calibration_summary()], but is never narrower
#'   than the model's own. It does not allow for a shape that four knots can't follow, which matters
#'   in a very large sample.
#'
#' @inheritParams auc_interval
#' @param score (columns) One or more predicted probabilities of the positive class.
#' @param method (string) `"isotonic"`, `"bins"` or `"spline"`.
#' @param bins (whole number) How many bins `method = "bins"` aims for.
#' @param level (number or `NULL`) A confidence level, such as 0.95, to add intervals.
#' @param direction (string) Only `"higher"`.
#'
#' @return A tibble with the `by` columns, `predictor` and, from the lowest scores up: `predicted`
#'   (the mean score), `observed`, `score_min`, `score_max` and `n` (the rows, or their weight).
#'   `level` adds `conf_low` and `conf_high`.
#' @references
#' Deng H, Han Q, Zhang C-H (2021). Confidence intervals for multiple isotonic regression and other
#' monotone models. *Annals of Statistics* 49, 2021-2052.
#'
#' Dimitriadis T, Gneiting T, Jordan AI (2021). Stable reliability diagrams for probabilistic
#' classifiers. *PNAS* 118, e2016191118.
#'
#' Korn EL, Graubard BI (1998). Confidence intervals for proportions with small expected number of
#' positive counts estimated from survey data. *Survey Methodology* 24, 193-201.
#' @family model validation
#' @examplesIf requireNamespace("MASS", quietly = TRUE)
#' fit <- glm(type ~ ., binomial, MASS::Pima.tr)
#' pima <- transform(MASS::Pima.te, risk = predict(fit, MASS::Pima.te, type = "response"))
#' calibration_points(pima, type, risk)
#' autoplot(calibration_points(pima, type, risk, method = "spline", level = 0.95))
#' @export
calibration_points <- function(data, truth, score, ..., method = "isotonic", bins = 10,
                               level = NULL, cluster = NULL, weight_type = NULL, positive = NULL,
                               direction = "higher", weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  check_choice(method, c("isotonic", "bins", "spline"))
  if (!missing(bins) && method != "bins") {
    stop_call(c(
      "{.arg bins} has no effect with {.code method = \"{method}\"}.",
      i = "Set {.code method = \"bins\"}, or leave {.arg bins} out."
    ))
  }
  bins <- if (method == "spline") 100 else check_count(bins, 1, limits$bins)
  level <- check_share(level, allow_null = TRUE)
  study <- read_risk_study("on_tally", level)
  curve <- summarise_tallies(
    study, function(rows) calibration_blocks(rows, method, bins, level),
    pool = switch(method, isotonic = pool_along_hull, bins = pool_within_bins(bins))
  )
  cells <- curve$cells
  result <- new_result(study, curve$points, "calibration_points", cells$size, method = method,
                       bins = if (method == "bins") bins, level = level)
  warn_about_cells(study, cells)
  if (method == "spline") {
    warn_about_spline(study, cells, level)
  }
  result
}

warn_about_spline <- function(study, cells, level) {
  warn_cells(study, cells$certain > 0, c(
    "Some scores are exactly 0 or 1 {where}.",
    i = "They have no logit, so the spline leaves them out. The other methods show them."
  ), "undefined")
  warn_cells(study, cells$fitted == 0 & has_both_classes(cells), c(
    "No spline can be fitted {where}, so {.var observed} is NA there.",
    i = "The scores between 0 and 1 are constant, or separate the classes perfectly. Use
         {.code method = \"isotonic\"}."
  ), "undefined")
  warn_cells(study, cells$straightened == 1, c(
    "The classes overlap too little for a spline with four knots {where}.",
    i = "The curve there has three knots or is a line, on the logit scale."
  ), "undefined")
  if (!is.null(level)) {
    warn_about_units(study, cells, cells$fitted == 1)
  }
}

#' @export
tidy.exactroc_calibration_points <- function(x, ...) {
  tidy_estimate(x, "observed")
}

# As tidy() gives an AUC, for a result whose estimate is another `column`.
tidy_estimate <- function(x, column) {
  if (!"estimate" %in% names(x)) {
    names(x)[names(x) == column] <- "estimate"
  }
  tidy.exactroc_result(x)
}
