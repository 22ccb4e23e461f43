#' Choose a cut-off
#'
#' Which cut-off is best? Finds the best observed threshold under a criterion, with all its metrics.
#' Tied optima each get a row, and are never averaged.
#'
#' | `method` | Chooses the threshold with |
#' |---|---|
#' | `"youden"` | the highest sensitivity + specificity - 1 |
#' | `"closest"` | the shortest distance to the corner (0, 1), in the given `norm` |
#' | `"f_score"` | the highest F-score, for the given `beta` |
#' | `"accuracy"` | the highest accuracy |
#' | `"cost"` | the lowest `cost_fp * fp + cost_fn * fn` |
#' | `"sensitivity"` | the highest specificity among those whose sensitivity reaches `target` |
#' | `"specificity"`, `"precision"` | the highest sensitivity among those that reach `target` |
#' | `"selection_rate"` | the most rows called positive, up to the share `target`: an alert budget |
#'
#' A target method returns the one threshold that no tie dominates, or `NA` with a warning where no
#' observed score reaches the target. Only an accuracy or cost search can be won by predicting
#' nobody positive. `prevalence` changes every search that depends on the share of positives.
#'
#' @section Optimism:
#' Metrics at a threshold chosen on the same rows are too good, and the intervals from `level` do
#' not allow for that. `times` repeats the search on bootstrap samples. It adds `threshold_low` and
#' `threshold_high`, a percentile interval at `level` (0.95 if that is `NULL`), and
#' `sensitivity_oob` and `specificity_oob`, the mean rates on the rows that each sample left out.
#' With under ten rows beyond the cut-off, or a target that samples miss, the interval may be open.
#'
#' @inheritParams roc_metrics
#' @param method (string) The criterion; see Details.
#' @param norm (number) For `"closest"`: 2 is the straight-line distance, 1 gives Youden's cut-off
#'   and `Inf` makes the larger error rate as small as it can be.
#' @param cost_fp,cost_fn (number) For `"cost"`: the cost of a false positive and of a false
#'   negative.
#' @param target (number or `NULL`) For the last four methods: the rate to reach, from 0 to 1.
#' @param times (whole number or `NULL`) The number of bootstrap replicates, or `NULL` for none.
#'
#' @return A tibble with the columns of [roc_metrics()] and a row for each optimum. `"cost"` adds
#'   the `cost` of all the rows, at any `prevalence` given.
#' @examples
#' roc_cutoff(mtcars, am, drat)
#' roc_cutoff(mtcars, am, drat, method = "specificity", target = 0.9)
#' roc_cutoff(mtcars, am, drat, method = "cost", cost_fp = 1, cost_fn = 5)
#' @export
roc_cutoff <- function(data, truth, score, ..., method = "youden", norm = 2, cost_fp = 1,
                       cost_fn = 1, target = NULL, prevalence = NULL, beta = 1, level = NULL,
                       times = NULL, cluster = NULL, weight_type = NULL, positive = NULL,
                       direction = "higher", weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  criterion <- read_criterion(method, norm, cost_fp, cost_fn, target, prevalence, beta)
  level <- check_share(level, allow_null = TRUE)
  times <- check_times(times, allow_null = TRUE)
  needs <- list("points", times = if (!is.null(times)) "bootstrap")
  study <- read_study(needs, interval = !is.null(level) || !is.null(times))
  curve <- compute_points(study, pick_best(criterion))
  found <- curve$cells$size > 0
  size <- pmax.int(curve$cells$size, 1)
  columns <- metrics_table(study, curve, prevalence, criterion$beta, level)
  if (!all(found)) {
    at <- replace(cumsum(rep.int(found, size)), !rep.int(found, size), NA)
    columns <- vctrs::vec_slice(vctrs::new_data_frame(columns), at)
  }
  if (!is.null(times)) {
    warned <- !is.null(level) && needs_influence(study)
    stability <- cutoff_stability(study, criterion, times, level %||% 0.95, curve, warned)
    columns <- c(columns, vctrs::vec_rep_each(stability, size))
  }
  if (method == "cost") {
    columns <- c(columns, list(cost = total_cost(columns, criterion)))
  }
  result <- new_result(
    study, columns, c("roc_cutoff", "roc_metrics"), size,
    method = method, target = if (!is.null(target)) criterion$target, prevalence = prevalence,
    beta = criterion$beta, level = level, times = times
  )
  warn_about_cells(study, curve$cells)
  warn_cells(study, !found & has_both_classes(curve$cells), c(
    "No threshold reaches a {method} of {target} {where}, so the result is NA there.",
    i = "{if (method == 'selection_rate') 'Raise' else 'Lower'} {.arg target}; {.fn roc_metrics}
         shows what each threshold reaches."
  ), "undefined")
  result
}

total_cost <- function(counts, criterion) {
  prevalence <- criterion$prevalence
  if (is.null(prevalence)) {
    return(criterion$cost_fp * counts$fp + criterion$cost_fn * counts$fn)
  }
  (counts$tp + counts$fp + counts$tn + counts$fn) * (
    criterion$cost_fp * (1 - prevalence) * counts$fpr +
      criterion$cost_fn * prevalence * (1 - counts$sensitivity)
  )
}
