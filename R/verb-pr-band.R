#' Confidence band for the precision-recall curve
#'
#' Where might the true curve of [pr_points()] lie? A pointwise band holds it at each recall
#' separately, and a simultaneous band, from a bootstrap, at all of them; see [exactroc-inference].
#'
#' The band allows for the prevalence being estimated, unless you give `prevalence`. At a recall of
#' 0, `precision` is that of the first threshold, and the band runs from 0 to 1.
#'
#' @inheritParams roc_band
#' @inheritParams pr_points
#' @param times (whole number) The number of bootstrap replicates for a simultaneous band.
#' @param n (whole number) The number of recalls, from 0 to 1.
#'
#' @return A tibble with the `by` columns, `predictor`, `recall`, `precision` (the highest at that
#'   `recall`), `conf_low` and `conf_high`.
#' @examples
#' pr_band(infert, case, spontaneous, n = 11)
#' @export
pr_band <- function(data, truth, score, ..., type = "pointwise", level = 0.95, times = 2000,
                    n = 101, prevalence = NULL, cluster = NULL, weight_type = NULL, positive = NULL,
                    direction = "higher", weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  check_choice(type, c("pointwise", "simultaneous"))
  level <- check_share(level)
  times <- check_times(times)
  prevalence <- check_share(prevalence, allow_null = TRUE)
  at <- at_rates("sensitivity", rate_grid(n))
  whole <- type == "simultaneous"
  study <- read_study(list("points", type = if (whole) "bootstrap"), interval = TRUE)
  check_result_rows(as.double(length(at$rates)) * cell_count(study),
                    "Lower {.arg n}, or pass fewer groups.")
  curve <- curve_at(study, at)
  cell <- point_cells(curve)
  sizes <- share_sizes(study, curve, level,
                       c("sensitivity", "specificity", if (is.null(prevalence)) "prevalence"))
  each <- if (whole) simultaneous_level(study, at$rates, times, level)[cell] else level
  specificity <- rate_interval(study, at, curve, sizes, each)

  share <- prevalence %||% ratio(curve$cells$n_pos, curve$cells$n_pos + curve$cells$n_neg)[cell]
  start <- curve$given == 0
  precision <- function(fpr, tpr = curve$given) ratio(tpr * share, tpr * share + fpr * (1 - share))
  unknown <- 0 * specificity$low
  bounds <- lapply(specificity, function(bound) precision(1 - bound))
  if (is.null(prevalence)) {
    margin <- critical_value(each) / sqrt(sizes$prevalence * share * (1 - share))
    bounds <- add_logit_margin(precision(curve$fpr), bounds, margin)
  }
  columns <- list(
    recall = curve$given,
    precision = ifelse(start, precision(curve$beyond$fpr, curve$beyond$tpr), precision(curve$fpr)),
    conf_low = ifelse(start, unknown, bounds$low),
    conf_high = ifelse(start, unknown + 1, bounds$high)
  )
  result <- new_result(study, columns, "pr_band", curve$cells$size, type = type, level = level,
                       times = if (whole) times, prevalence = prevalence)
  warn_about_cells(study, curve$cells)
  warn_without_size(study, curve, sizes)
  result
}

# The log-odds of the prevalence is a term of the precision's, so its margin adds in quadrature.
add_logit_margin <- function(share, bounds, margin) {
  centre <- stats::qlogis(share)
  Map(function(bound, way) {
    reach <- sqrt((stats::qlogis(bound) - centre)^2 + margin^2)
    ifelse(is.finite(centre), stats::plogis(centre + way * reach), bound)
  }, bounds, c(-1, 1))
}

# By cell, the level at which pointwise intervals hold all of a bootstrap curve `level` of the time.
# Distances are in standard deviations, on the scale that makes a share's variance constant.
simultaneous_level <- function(study, tpr, times, level) {
  wanted <- statistic("false_alarms", paste0("fpr", seq_along(tpr)), tpr = tpr)
  reach <- bootstrap_cells(study, wanted, times, function(values) {
    farthest <- Reduce(function(a, b) pmax(a, b, na.rm = TRUE), lapply(values, function(fpr) {
      angle <- asin(sqrt(pmin(fpr, 1)))
      gap <- abs(angle - rep(colMeans(angle), each = times))
      gap / rep(pmax(sqrt(column_variances(angle)), 1e-9), each = times)
    }))
    vctrs::data_frame(reach = percentile_interval(farthest, 2 * level - 1)$high)
  })$reach
  bonferroni <- 1 - (1 - level) / (length(tpr) - 1)
  pmax.int(pmin.int(1 - 2 * stats::pnorm(-reach), bonferroni, na.rm = TRUE), level)
}
