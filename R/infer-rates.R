# The interval of a rate read off the curve at another. ?"exactroc-inference" has the method.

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

correlated_sum <- function(a, b, correlation) {
  sqrt(pmax.int(a^2 + b^2 + 2 * correlation * a * b, 0))
}

wilson_interval <- function(share, n, level) {
  z <- critical_value(level)
  list(low = wilson_bound(share, n, -z), high = wilson_bound(share, n, z))
}

# The share that lies `z` of its own standard errors above the one observed.
wilson_bound <- function(share, n, z) {
  pull <- z^2 / n
  (share + pull / 2 + sign(z) * sqrt(pull * share * (1 - share) + pull^2 / 4)) / (1 + pull)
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
