#' Gains and lift by bins of the score
#'
#' The decile table of scorecards and campaigns: rows are ranked from the most positive score and
#' cut into bins of equal size. Tied scores are never split. A bin ends at the first score that
#' fills it, so with many ties the bins are unequal and there may be fewer than `bins`.
#'
#' @section Fixed bands:
#' With `breaks` every group has the same bands, empty ones included, so that months or cohorts can
#' be compared. A score equal to a break is in the more positive band, as at any threshold. The last
#' band holds the remaining rows, and its `threshold` is `-Inf` (`Inf` with `direction = "lower"`).
#' A result of `roc_gains()` as `breaks` applies its bins to other rows.
#'
#' @inheritParams auc_exact
#' @param bins (whole number) How many bins to aim for.
#' @param breaks (vector, list, data frame or `NULL`) In place of `bins`, the scores at which bands
#'   end, in any order and in any form that [roc_metrics()] takes as `threshold`.
#'
#' @return A tibble with the `by` columns, `predictor` and, for each bin: `bin` (1 has the most
#'   positive scores), `threshold` (its last score, or its break), `n`, `n_pos` and `rate`
#'   (`n_pos / n`). The other columns describe this bin and the earlier ones together: `gain` is
#'   their share of all positives, `lift` is `gain` divided by their share of all rows,
#'   `cumulative_rate` is their `rate`, and `ks` is the gap between their shares of the positives
#'   and of the negatives.
#' @examples
#' roc_gains(mtcars, am, drat, bins = 4)
#' roc_gains(mtcars, am, drat, breaks = c(3, 3.5, 4), by = vs)
#' @export
roc_gains <- function(data, truth, score, ..., bins = 10, breaks = NULL, positive = NULL,
                      direction = "higher", weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  breaks <- in_data({{ breaks }}, "breaks")
  if (!is.null(breaks) && !missing(bins)) {
    stop_call("Give {.arg bins} or {.arg breaks}, not both.")
  }
  bins <- if (is.null(breaks)) check_count(bins, 1, limits$bins)
  study <- read_study("points")
  curve <- if (is.null(breaks)) compute_points(study, pick_bins(bins)) else band_ends(study, breaks)
  points <- curve$points
  bin <- sequence(curve$cells$size)
  in_bin <- function(so_far) so_far - replace(c(0, so_far)[seq_along(so_far)], bin == 1, 0)
  called <- points$tp + points$fp
  n_pos <- in_bin(points$tp)
  n <- n_pos + in_bin(points$fp)
  columns <- c(list(bin = bin), threshold_columns(study, curve), list(
    n = n, n_pos = n_pos, rate = ratio(n_pos, n), gain = points$tpr,
    lift = ratio(points$tpr, called / (called + points$tn + points$fn)),
    cumulative_rate = ratio(points$tp, called), ks = abs(points$tpr - points$fpr)
  ), lapply(observed_at_points(study, curve), in_bin))
  result <- new_result(study, columns, "roc_gains", curve$cells$size, bins = bins)
  warn_about_cells(study, curve$cells)
  result
}

# The points at the breaks, from the most positive, and then the point that calls every row.
band_ends <- function(study, breaks) {
  if (is.data.frame(breaks) && all(c("predictor", "bin") %in% names(breaks))) {
    # The last bin of a table of gains is open, whatever its last score was.
    cell <- vctrs::vec_group_id(plain_tibble(breaks)[c(result_groups(breaks), "predictor")])
    breaks <- vctrs::vec_slice(breaks, breaks$bin < stats::ave(breaks$bin, cell, FUN = max))
  }
  thresholds <- read_thresholds(breaks, study, "breaks")
  higher <- rep_len(study$scores$direction == "higher", length(thresholds))
  curve <- points_at(study, Map(function(ends, higher) {
    exact <- inherits(ends, "integer64")
    extremes <- if (exact) bit64::lim.integer64() else c(-Inf, Inf)
    inner <- sort(unique(ends[is.finite(ends)]), decreasing = higher)
    if (length(ends) == 0) ends else c(inner, extremes[2 - higher])
  }, thresholds, higher))
  size <- curve$cells$size
  last <- ifelse(rep_len(higher, length(size)), -Inf, Inf)
  curve$points$threshold[cumsum(size)[size > 0]] <- last[size > 0]
  curve
}
