#' Partial area under the ROC curve
#'
#' How good is a score where it will be used? Gives the area of sensitivity over a range of
#' false-positive rates, or of specificity over a range of true-positive rates. A range that ends
#' inside a block of ties cuts its diagonal. [exactroc-inference] has the interval.
#'
#' `pauc_mcclish` rescales the area so that chance gives 0.5 and a perfect score 1 (McClish 1989).
#' It falls below 0.5 where the curve is under the diagonal.
#'
#' @inheritParams pr_area
#' @param fpr,tpr (two numbers or `NULL`) The two ends of the range, within 0 to 1 and in either
#'   order. Give exactly one of the two arguments.
#'
#' @return A tibble with the `by` columns, `predictor`, `pauc` and `pauc_mcclish`.
#' @references McClish DK (1989). Analyzing a portion of the ROC curve. *Medical Decision Making*
#'   9(3), 190-195.
#' @examples
#' auc_partial(mtcars, am, drat, fpr = c(0, 0.2))
#' auc_partial(mtcars, am, mpg, tpr = c(0.8, 1), level = 0.95, times = 500)
#' @export
auc_partial <- function(data, truth, score, ..., fpr = NULL, tpr = NULL, level = NULL, times = 2000,
                        cluster = NULL, weight_type = NULL, positive = NULL, direction = "higher",
                        weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  wanted <- partial_statistic(fpr, tpr)
  level <- check_share(level, allow_null = TRUE)
  times <- if (!missing(times)) check_times(times)
  study <- read_study(list(wanted, times = if (!is.null(level) && !is.null(times)) "bootstrap"),
                      interval = !is.null(level))
  analysis <- new_analysis(study, level, times = times)
  pauc <- area_pass(analysis, wanted)$cells$pauc
  columns <- list(pauc = pauc, pauc_mcclish = mcclish(pauc, wanted))
  if (!is.null(level)) {
    bounds <- area_bounds(analysis, wanted)
    bounds$pauc_mcclish <- lapply(bounds$pauc, mcclish, wanted)
    columns <- c(columns, bound_columns(bounds))
  }
  new_result(study, columns, "auc_partial", fpr = sort(fpr), tpr = sort(tpr), level = level)
}
