#' Confidence band for the ROC curve
#'
#' Where might the true curve lie? A pointwise band holds it at each false-positive rate separately,
#' and a simultaneous band as a whole. See [exactroc-inference].
#'
#' @inheritParams auc_interval
#' @inheritParams calibration_points
#' @param type (string) `"pointwise"` or `"simultaneous"`.
#' @param times (whole number) The number of bootstrap samples. Large samples are resampled only if
#'   it is given.
#' @param n (whole number) The number of false-positive rates, from 0 to 1.
#'
#' @return A tibble with the `by` columns, `predictor`, `fpr`, `tpr` (the highest at that `fpr`),
#'   `conf_low` and `conf_high`. `over` adds the pooled `auc`, `auc_low` and `auc_high`.
#' @examples
#' set.seed(1)
#' roc_band(mtcars, am, mpg, times = 500)
#' @export
roc_band <- function(data, truth, score, ..., type = "pointwise", level = 0.95, times = 2000,
                     n = 101, cluster = NULL, weight_type = NULL, positive = NULL,
                     direction = "higher", weights = NULL, by = NULL, na_rm = FALSE, over = NULL,
                     over_type = NULL, case = NULL) {
  check_dots(...)
  check_choice(type, c("pointwise", "simultaneous"))
  level <- check_share(level)
  given <- if (!missing(times)) check_times(times)
  fpr <- rate_grid(n)
  entry <- read_for_curve(list("points", times = if (!is.null(given)) "bootstrap"), TRUE)
  band <- if (is.null(entry$over)) {
    roc_band_points(entry$study, fpr, type, level, given)
  } else if (type == "pointwise") {
    pooled_band(entry, fpr, level, given)
  } else {
    stop_call(c("A simultaneous band can't be pooled.",
                i = "With {.arg over}, use {.code type = \"pointwise\"}."))
  }
  curve_result(entry, band, "roc_band", rep(length(fpr), cell_count(entry$study)), level,
               type = type, times = given %||% times)
}
