# Which samples are large enough to do without a bootstrap, and the interval of an area.

# By cell, the rows of equal weight that each class is worth. `units` are its moments. A bootstrap
# of few large clusters knows no more than their influence does.
effective_rows <- function(study, cells, units) {
  if (is.null(study$design$cluster) || identical(study$design$weight_type, "sampling")) {
    list(pos = units$effective_pos, neg = units$effective_neg)
  } else {
    list(pos = cells$n_pos, neg = cells$n_neg)
  }
}

# Influence needs 100 `rows` of each class, and 30 `inside` the stretch of the curve that counts.
# bench/coverage/curves.R simulates both sides of these sizes.
is_resampled <- function(times, rows, units, inside = Inf) {
  is_small <- pmin.int(rows$pos, rows$neg) < 100 | round(inside) < 30
  !is.null(times) | is_small & has_two_of_each(units)
}

# The study without the rows of groups that have no `resampled` cell.
only_resampled <- function(study, resampled) {
  check_backend(study$backend, list(level = "bootstrap"))
  kept <- (cell_group(study)[resampled] - 1) %/% horizon_count(study) + 1
  if (all(resampled)) study else drop_rows(study, !group_ids(study$groups, study$n) %in% kept)
}

# Moments with a bootstrap's `variance` where there is one. spread_of() adds the factor n / (n - 1)
# to that only for clusters.
with_drawn_variance <- function(moments, variance) {
  if (is.null(variance)) {
    return(moments)
  }
  own <- ifelse(moments$clustered == 1, variance_of(moments, FALSE), variance_of(moments))
  c(moments, list(variance = ifelse(is.na(variance), own, variance)))
}

# `args` has the area's own `spread`, the number of `rows` that decide it, and any `drawn`
# replicates' `mean`, `low` and `high`.
area_interval <- function(estimate, spread, level, args) {
  most <- args$range[[2]]
  share <- pmin.int(pmax.int(estimate / most, 0), 1)
  margin <- margin_of_error(args$spread, level) / most
  found <- margin_interval(share, margin, "logit")
  if (!is.null(args$drawn)) {
    drawn <- lapply(args$drawn, function(value) ifelse(is.na(value), share, value / most))
    # Small samples flatter these areas, about as much as the bootstrap flatters the sample.
    bias <- stats::qlogis(pmin.int(drawn$mean, 1)) - stats::qlogis(share)
    bias[!is.finite(bias) | bias < 0] <- 0
    found <- widest(changed(found, low = stats::plogis(stats::qlogis(found$low) - bias)), drawn)
  }
  lowest <- function(share) limit_with_unseen_row(share, margin, args$rows, level)
  lapply(widest(found, list(low = lowest(share), high = 1 - lowest(1 - share))), `*`, most)
}

# A sample may lack the rare rows that cost most. This is the lower limit of a beta distribution
# with the mean and variance that half of one such row would leave, or all of it where no other row
# is misplaced.
limit_with_unseen_row <- function(share, margin, rows, level) {
  step <- share * (1 - pmin.int(rows * (1 - share), 1) / 2) / (rows + 1)
  mean <- share - step
  size <- mean * (1 - mean) / ((margin / critical_value(level))^2 + step^2)
  # Below this shape the quantile is as good as at the end of the range, and qbeta() fails.
  least <- 0.05
  at <- which(mean * size > least)
  replace(0 * share * margin, at, beta_quantiles(
    (1 - level) / 2, (mean * size)[at], pmax.int((1 - mean) * size, least)[at]
  ))
}
