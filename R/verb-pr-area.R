#' Area under the precision-recall curve
#'
#' How pure is the top of the ranking? Average precision is the mean, over the positives, of the
#' precision at their score. The interpolated area lets tied rows enter in proportion (Davis and
#' Goadrich 2006). In both, a constant score earns the prevalence, and a group of only positives 1.
#'
#' These areas compare only at equal prevalence. Their intervals allow for its being estimated,
#' unless you give `prevalence`; see [exactroc-inference].
#'
#' @inheritParams pr_points
#' @inheritParams auc_interval
#' @param level (number or `NULL`) A confidence level, such as 0.95, to add an interval for each
#'   area as `<column>_low` and `<column>_high`.
#' @param times (whole number) The number of bootstrap replicates. Large samples are resampled only
#'   if it is given.
#'
#' @return A tibble with the `by` columns, `predictor`, `average_precision`, `interpolated` and
#'   `prevalence`.
#' @references Davis J, Goadrich M (2006). The relationship between precision-recall and ROC curves.
#'   *Proceedings of the 23rd International Conference on Machine Learning*, 233-240.
#' @examples
#' pr_area(mtcars, am, c(drat, mpg))
#' pr_area(mtcars, am, drat, prevalence = 0.05)
#' @export
pr_area <- function(data, truth, score, ..., prevalence = NULL, level = NULL, times = 2000,
                    cluster = NULL, weight_type = NULL, positive = NULL, direction = "higher",
                    weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  wanted <- pr_statistic(check_share(prevalence, allow_null = TRUE))
  level <- check_share(level, allow_null = TRUE)
  times <- if (!missing(times)) check_times(times)
  study <- read_study(list(wanted, times = if (!is.null(level) && !is.null(times)) "bootstrap"),
                      interval = !is.null(level))
  analysis <- new_analysis(study, level, times = times)
  cells <- area_pass(analysis, wanted)$cells
  observed <- ratio(cells$n_pos, cells$n_pos + cells$n_neg)
  cells$prevalence <- rep_len(prevalence %||% observed, nrow(cells))
  bounds <- if (!is.null(level)) bound_columns(area_bounds(analysis, wanted))
  new_result(study, c(cells[c(wanted$columns, "prevalence")], bounds), "pr_area", level = level)
}
