# Intervals of estimates that join two shares, by a ratio or a difference.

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
  edge <- which(!(error > 0) %in% TRUE & above + below > 0)
  top <- clopper_pearson(above[edge], args$n_above[edge], level)
  bottom <- clopper_pearson(below[edge], args$n_below[edge], level)
  bounds$low[edge] <- least_ratio(above[edge], top$low, below[edge], bottom$high)
  bounds$high[edge] <- 1 / least_ratio(below[edge], bottom$low, above[edge], top$high)
  bounds
}

# Where the log method has no spread: the ratio r at which `above - r * below` is as far from zero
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
  hits <- count_interval(args$hits, args$hit_rows, level)
  alarms <- count_interval(args$alarms, args$alarm_rows, level)
  reach <- function(hit_margin, alarm_margin) {
    correlated_sum(args$gain * hit_margin, args$cost * alarm_margin, -args$correlation)
  }
  list(low = estimate - reach(args$hits - hits$low, alarms$high - args$alarms),
       high = estimate + reach(hits$high - args$hits, args$alarms - alarms$low))
}
