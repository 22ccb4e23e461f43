# A rate read off the curve at another. ?"exactroc-inference" has the method.

# For comparisons at the one rate of `at`.
rate_at_measure <- function(at) {
  reading <- function(analysis) {
    shared(analysis, paste("rate", at$values), {
      found <- rate_reading(analysis$study, at)
      counted(analysis, found$cells)
      found
    })
  }
  side <- if (at$read == "sensitivity") "pos" else "neg"
  measure(
    at$read, at$read, estimate = function(analysis) reading(analysis)$height, by_class = TRUE,
    derivatives = function(analysis) each_score(analysis, reading_derivative, reading(analysis)),
    test = "rates", test_args = function(analysis, spread) {
      beyond <- reading(analysis)$is_beyond_rows %in% TRUE
      warn_cells(analysis$study, beyond & has_both_classes(class_counts(analysis)), c(
        "The {at$given} given leaves out less than one row {where}, so that test is NA.",
        i = "The true threshold may lie beyond every row. Lower {.arg {at$given}}."
      ), "inference")
      list(size = class_sizes(analysis, side), side = side, fixed = FALSE,
           is_invalid = function(cell, other) beyond[cell] | beyond[other])
    }
  )
}

# curve_at(), and how much its height gains from the `tpr` there (`by_tpr`) and loses to the `fpr`.
# An error in the given rate moves the threshold, and the rate read off follows the curve's slope.
rate_reading <- function(study, at) {
  curve <- curve_at(study, at)
  n <- rate_sizes(study, curve, 0.95)[[at$given]]
  moved <- heights_at_threshold_bounds(study, at, curve, n, 0.95)
  gains <- list(by_tpr = 1 + 0 * n, by_fpr = 1 + 0 * n)
  gains[[paste0("by_", at$along)]] <-
    replace((moved$high - moved$low) / moved$width, moved$width == 0, 0)
  c(curve, gains, list(is_beyond_rows = (1 - at$values) * n < 0.999))
}

# Of a rate_reading(), for the `study` of one score and its `cells`.
reading_derivative <- function(study, cells, reading) {
  rows <- scored_rows(study, grouped_rows(study))
  by_row <- function(by_cell) by_cell[cells][rows$group]
  called <- is_called(study, rows, vctrs::vec_slice(reading$before, cells))
  if (any(reading$part[cells] > 0)) {
    beyond <- is_called(study, rows, vctrs::vec_slice(reading$beyond, cells))
    called <- called + (beyond - called) * by_row(reading$part)
  }
  derivative <- as.double(ifelse(
    rows$positive, by_row(reading$by_tpr / reading$cells$n_pos) * (called - by_row(reading$tpr)),
    by_row(reading$by_fpr / reading$cells$n_neg) * (by_row(reading$fpr) - called)
  ))
  sampled_derivative(study, replace(derivative, is.na(derivative), 0))
}

# `curve` is curve_at(study, at). `sizes` are its share_sizes(), and `level` may vary by point.
rate_interval <- function(study, at, curve, sizes, level) {
  height <- curve$height
  own <- wilson_interval(height, sizes[[at$read]], level)
  moved <- heights_at_threshold_bounds(study, at, curve, sizes[[at$given]], level)
  # A sample whose given rate is high by chance gets a laxer threshold, and so a higher height too.
  reach <- function(end) {
    correlated_sum(abs(own[[end]] - height), abs(moved[[end]] - height), sizes$correlation)
  }
  # Every curve ends in the corner.
  free <- curve$given > 0
  list(low = pmax.int(height - free * reach("low"), 0), high = pmin.int(height + reach("high"), 1))
}

# The height at the two order statistics, among `n` rows, that bound the true threshold. Also
# returns the `width` between them, as a rate.
heights_at_threshold_bounds <- function(study, at, curve, n, level) {
  size <- curve$cells$size
  lost <- 1 - curve$given
  tail <- (1 - level) / 2
  strict <- quantile_rank(lost, n, 1 - tail)
  lax <- quantile_rank(lost, n, tail)
  ends <- rbind(pmin.int((strict - 0.5) / n, lost), pmax.int((lax - 0.5) / n, lost))
  ends <- pmin(pmax(replace(ends, is.na(ends), 0), 0), 1)
  heights <- if (length(size) > 0) {
    curve_at(study, at_rates(at$given, 1 - c(ends)), 2 * size[[1]])$height
  }
  heights <- matrix(as.double(heights), nrow = 2)
  # With a rank below 1 the true threshold may lie beyond every row, where the height is unknown.
  list(low = heights[1, ] * pmin.int(strict, 1), high = heights[2, ], width = ends[2, ] - ends[1, ])
}

# The rank, from 0 to n + 1 and perhaps fractional, whose value among `n` uniform draws is below
# `share` with probability `chance`.
quantile_rank <- function(share, n, chance) {
  cases <- vctrs::data_frame(share = share, n = n, chance = chance)
  distinct <- vctrs::vec_unique(cases)
  n <- distinct$n
  # Ten standard deviations bracket the answer, so that a fixed number of halvings finds it.
  step <- 10 * sqrt(n * distinct$share * (1 - distinct$share)) + 16
  rank <- (n + 1) * distinct$share
  for (halving in seq_len(30)) {
    step <- step / 2
    inside <- pmin.int(pmax.int(rank, 1e-9), n + 1 - 1e-3 * pmin.int(n, 1))
    below <- stats::pbeta(distinct$share, inside, n + 1 - inside)
    rank <- rank + step * sign(below - distinct$chance)
  }
  pmin.int(pmax.int(rank, 0), n + 1)[vctrs::vec_match(cases, distinct)]
}

rate_sizes <- function(study, curve, level) {
  share_sizes(study, curve, level, c("sensitivity", "specificity"))
}
