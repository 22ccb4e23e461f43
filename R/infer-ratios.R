# Intervals of estimates that rest on counts which may be small: ratios, net benefit and losses.

# Observed over expected, for a mean risk `expected`. It can't pass what it would be if all were
# events. Under ten rows of a class leave Student's t too few degrees of freedom to say more than
# that, so there the observed risk gets the interval of a count, from as many rows as the ratio's
# variance is worth.
event_ratio_interval <- function(estimate, spread, level, args) {
  bounds <- symmetric_interval(estimate, spread, level, args)
  rare <- pmin(spread$effective_pos, spread$effective_neg)
  few <- which(rare < 10 & spread$clustered == 0 & !is.na(bounds$low))
  expected <- args$expected[few]
  risk <- pmin(estimate[few] * expected, 1)
  rows <- equivalent_rows(risk, plain_spread(spread$variance[few] * expected^2),
                          pmin(risk, 1 - risk) / rare[few], level)
  counted <- count_interval(risk, rows, level)
  list(low = replace(bounds$low, few, counted$low / expected),
       high = pmin(replace(bounds$high, few, counted$high / expected), 1 / args$expected))
}

# The log method, for a rate `above` the line and one `below`. They are shares of `n_above` and
# `n_below` rows, and have a `correlation`. NA where both are zero.
rate_ratio_interval <- function(estimate, spread, level, args) {
  above <- args$above
  below <- args$below
  error <- correlated_sum(sqrt(ratio(1 - above, above * args$n_above)),
                          sqrt(ratio(1 - below, below * args$n_below)), -args$correlation)
  bounds <- margin_interval(estimate, critical_value(level) * estimate * error, "log")
  edge <- which((has_small_count(args) | error %in% 0) & above + below > 0)
  top <- clopper_pearson(above[edge], args$n_above[edge], level)
  bottom <- clopper_pearson(below[edge], args$n_below[edge], level)
  bounds$low[edge] <- least_ratio(above[edge], top$low, below[edge], bottom$high)
  bounds$high[edge] <- 1 / least_ratio(below[edge], bottom$low, above[edge], top$high)
  bounds
}

# Whether either rate has under five hits or misses, the usual limit of a normal approximation.
has_small_count <- function(args) {
  fewer <- function(rate, rows) pmin.int(rate, 1 - rate) * rows
  pmin.int(fewer(args$above, args$n_above), fewer(args$below, args$n_below)) < 5 - 1e-9
}

# For small counts: the ratio r at which `above - r * below` is as far from zero
# as the two proportions' own margins reach in quadrature.
least_ratio <- function(above, above_low, below, below_high) {
  room <- above_low * (2 * above - above_low)
  product <- above * below
  root <- sqrt(pmax(product^2 - room * below_high * (2 * below - below_high), 0))
  replace(room / (product + root), room == 0, 0)
}

# For `gain` times the share `hits`, less `cost` times the share `alarms`. These are worth
# `hit_rows` and `alarm_rows`, and have a `correlation`. Each has the interval of a count, and their
# margins are combined (Zou and Donner 2008), which holds at thresholds that few rows reach.
benefit_interval <- function(estimate, spread, level, args) {
  # The rows of one cluster reach a high threshold together, which only the exact interval holds.
  of_count <- if (any(spread$clustered == 1)) clopper_pearson else count_interval
  hits <- of_count(args$hits, args$hit_rows, level)
  alarms <- of_count(args$alarms, args$alarm_rows, level)
  reach <- function(hit_margin, alarm_margin) {
    correlated_sum(args$gain * hit_margin, args$cost * alarm_margin, -args$correlation)
  }
  list(low = estimate - reach(args$hits - hits$low, alarms$high - args$alarms),
       high = estimate + reach(hits$high - args$hits, args$alarms - alarms$low))
}

# For a mean loss, or with `flat` for the share of that loss which is saved. The large losses of an
# accurate score are rare, and a sample that lacks them can't show it. The limit on that side is
# then a gamma distribution's with one more (Fay and Feuer 1997), up to the `most` that can be lost.
loss_interval <- function(estimate, spread, level, args) {
  bounds <- symmetric_interval(estimate, spread, level, args)
  more <- another_loss(estimate, spread, args)
  at <- which(more$doubt > 0 & !is.na(bounds$low))
  mean <- (more$loss + more$step)[at]
  variance <- (more$variance + more$step^2)[at]
  high <- pmin.int(stats::qgamma((1 + level) / 2, mean^2 / variance, mean / variance), args$most)
  if (is.null(args$flat)) {
    bounds$high[at] <- bounds$high[at] + more$doubt[at] * pmax.int(high - bounds$high[at], 0)
  } else {
    low <- 1 - high / args$flat[at]
    bounds$low[at] <- bounds$low[at] - more$doubt[at] * pmax.int(bounds$low[at] - low, 0)
  }
  bounds
}

# The mean `loss` and its `variance`, and the `step` by which it would rise with the `largest` loss
# that its `rows` may have. It is in `doubt` while it is worth under 20 equal losses, or adds up to
# under three of the largest. At twice those, simulated intervals hold their level.
another_loss <- function(estimate, spread, args) {
  flat <- args$flat %||% 1
  loss <- if (is.null(args$flat)) estimate else (1 - estimate) * flat
  variance <- spread$variance * spread$inflation * flat^2
  largest <- args$largest / args$rows
  list(loss = loss, variance = variance, step = pmax.int(largest, variance / loss),
       doubt = clamp(2 - pmin.int(loss^2 / variance / 20, loss / largest / 3)))
}
