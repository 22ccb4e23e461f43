#' Smooth ROC curve
#'
#' A model of the curve, for drawing or for reading between few distinct scores. Its area is the
#' model's and differs from [auc_exact()].
#'
#' `"binormal"` fits a straight line to the curve's points on normal-deviate axes by least squares,
#' as pROC does, so it depends on the scores' ranks alone. It needs two points off the edges of the
#' square that differ in both rates. `"density"` spreads each score by a Gaussian kernel with the
#' bandwidth of [bw.nrd0()] for both classes together; it needs finite scores, and depends on their
#' scale. With fractional weights, that rule takes the number of distinct scores as the sample size.
#'
#' @inheritParams auc_exact
#' @param method (string) `"binormal"` or `"density"`.
#' @param n (whole number) The number of points on each curve.
#' @param specificity,sensitivity (numbers or `NULL`) Rates at which to read the smooth curve, in
#'   place of the `n` points. Give at most one of the two.
#'
#' @return A tibble with the `by` columns, `predictor`, `fpr` (one minus specificity), `tpr`
#'   (sensitivity), and `auc`, the area under that smooth curve. A curve that cannot be fitted is
#'   `NA`, with a warning.
#' @seealso [roc_at()] reads the exact curve, with an interval.
#' @examples
#' roc_smooth(mtcars, am, mpg, n = 11)
#' roc_smooth(mtcars, am, mpg, method = "density", specificity = c(0.8, 0.9))
#' @export
roc_smooth <- function(data, truth, score, ..., method = "binormal", n = 512, specificity = NULL,
                       sensitivity = NULL, positive = NULL, direction = "higher", weights = NULL,
                       by = NULL, na_rm = FALSE) {
  check_dots(...)
  check_choice(method, c("binormal", "density"))
  chosen <- !is.null(specificity) || !is.null(sensitivity)
  if (chosen && !missing(n)) {
    stop_call("Give either {.arg n} or the rates at which to read the curve, not both.")
  }
  # Curves bend most near the two ends, so the rates are closest there.
  at <- if (chosen) {
    read_rates(specificity, sensitivity)
  } else {
    list(along = "fpr", rates = (1 - cospi(rate_grid(n))) / 2)
  }
  study <- read_study("rows")
  size <- length(at$rates)
  check_result_rows(as.double(size) * cell_count(study), "Ask for fewer points, groups or scores.")
  cells <- if (method == "binormal") fit_binormal(study, at) else fit_density(study, at)
  rates <- list(rep(at$rates, length(cells$auc)), cells$heights)
  names(rates) <- c(at$along, setdiff(c("fpr", "tpr"), at$along))
  result <- new_result(
    study, c(rates[c("fpr", "tpr")], list(auc = rep(cells$auc, each = size))), "roc_smooth",
    rep(size, length(cells$auc)), method = method, read_at = at$given
  )
  warn_about_cells(study, cells)
  warn_cells(study, is.na(cells$auc) & has_both_classes(cells), c(
    "Can't fit a {method} curve {where}, so it is NA there.",
    i = switch(method,
      binormal = "The classes overlap at too few scores; try {.code method = \"density\"}.",
      density = "The scores must be finite and not all equal."
    )
  ), "undefined")
  result
}

# Each gives the cells' counts and `auc`, and the other rate at each of `at$rates` as `heights`.
fit_binormal <- function(study, at) {
  cells <- compute_statistics(study, list(statistic("binormal", c("intercept", "slope"))))
  line <- vctrs::vec_rep_each(cells[c("intercept", "slope")], length(at$rates))
  given <- rep(stats::qnorm(at$rates), nrow(cells))
  other <- switch(at$along,
    fpr = (given - line$intercept) / line$slope,
    tpr = line$intercept + line$slope * given
  )
  c(cells, list(
    auc = stats::pnorm(-cells$intercept / sqrt(1 + cells$slope^2)), heights = stats::pnorm(other)
  ))
}

fit_density <- function(study, at) {
  heights <- paste0("height", seq_along(at$rates))
  wanted <- statistic("density", c("auc", heights), along = at$along, rates = at$rates)
  cells <- as.list(compute_statistics(study, list(wanted)))
  by_cell <- as.double(do.call(rbind, cells[heights]))
  c(cells[setdiff(names(cells), heights)], list(heights = by_cell))
}
