#' Gains and lift by bins of the score
#'
#' The decile table of scorecards and campaigns: rows are ranked from the most positive score and
#' cut into bins of equal size. Tied scores are never split. A bin ends at the first score that
#' fills it, so with many ties the bins are unequal and there may be fewer than `bins`.
#'
#' @inheritParams auc_exact
#' @param bins (whole number) How many bins to aim for.
#'
#' @return A tibble with the `by` columns, `predictor` and, for each bin: `bin` (1 has the most
#'   positive scores), `threshold` (its last score), `n`, `n_pos` and `rate` (`n_pos / n`). `gain`
#'   is the share of all positives found in this bin and the earlier ones, and `lift` is `gain`
#'   divided by the share of all rows in those bins.
#' @examples
#' roc_gains(mtcars, am, drat, bins = 4)
#' @export
roc_gains <- function(data, truth, score, ..., bins = 10, positive = NULL, direction = "higher",
                      weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  pick <- pick_bins(check_count(bins, 1, limits$bins))
  study <- read_study("rows")
  curve <- compute_points(study, pick)
  points <- curve$points
  bin <- sequence(curve$cells$size)
  in_bin <- function(so_far) so_far - replace(c(0, so_far)[seq_along(so_far)], bin == 1, 0)
  called <- points$tp + points$fp
  n_pos <- in_bin(points$tp)
  n <- n_pos + in_bin(points$fp)
  columns <- c(list(bin = bin), threshold_columns(study, curve), list(
    n = n, n_pos = n_pos, rate = ratio(n_pos, n), gain = points$tpr,
    lift = points$tpr / (called / (called + points$tn + points$fn))
  ))
  result <- new_result(study, columns, "roc_gains", curve$cells$size, bins = bins)
  warn_about_cells(study, curve$cells)
  result
}
