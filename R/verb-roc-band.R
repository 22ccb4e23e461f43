#' Confidence band for the ROC curve
#'
#' Where might the true curve lie? A pointwise band holds it at each false-positive rate separately,
#' and a simultaneous band as a whole. Both come from a bootstrap; see [exactroc-inference].
#'
#' @inheritParams auc_interval
#' @param type (string) `"pointwise"` or `"simultaneous"`.
#' @param n (whole number) The number of false-positive rates, from 0 to 1.
#'
#' @return A tibble with the `by` columns, `predictor`, `fpr`, `tpr` (the highest at that `fpr`),
#'   `conf_low` and `conf_high`.
#' @examples
#' set.seed(1)
#' roc_band(mtcars, am, mpg, times = 500)
#' @export
roc_band <- function(data, truth, score, ..., type = "pointwise", level = 0.95, times = 2000,
                     n = 101, cluster = NULL, weight_type = NULL, positive = NULL,
                     direction = "higher", weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  check_choice(type, c("pointwise", "simultaneous"))
  level <- check_share(level)
  given <- if (!missing(times)) check_times(times)
  fpr <- rate_grid(n)
  study <- read_study("bootstrap", interval = TRUE)
  band <- roc_band_points(study, fpr, type, level, given)
  new_result(study, band, "roc_band", rep(length(fpr), cell_count(study)), type = type,
             level = level, times = given %||% times)
}
