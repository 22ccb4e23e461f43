# From an estimate and its spread (see spread_of()) to an interval.

# Returns `std_error`, `conf_low`, `conf_high` and whatever else the `method` tells.
#
# A method is a function of the estimate, its spread, the level and `args`. It gives the limits
# `low` and `high`, with its own remedy for small samples. `args` has the estimate's `scale` and
# `range`, any `padding` for the variance of a symmetric one, and whatever the method's comment
# names.
interval_of <- function(method, estimate, spread, level, args = list()) {
  found <- switch(method,
    symmetric = symmetric_interval, pairs = pairs_interval, area = area_interval,
    proportion = proportion_interval, event_ratio = event_ratio_interval,
    loss = loss_interval, rate_ratio = rate_ratio_interval, benefit = benefit_interval,
    stop_computation("There is no interval called {.val {method}}.")
  )(estimate, spread, level, args)
  std_error <- sqrt(spread$variance)
  std_error[!is.finite(estimate)] <- found$low[is.na(found$low)] <- NA
  found$high[is.na(found$high)] <- NA
  list(std_error = std_error, conf_low = found$low, conf_high = found$high, method = found$method)
}

# At zero variance it is NA, as an interval of no width would mislead.
symmetric_interval <- function(estimate, spread, level, args) {
  margin <- margin_of_error(raise_spread(spread, args$padding %||% 0), level)
  margin_interval(estimate, replace(margin, margin == 0 | is.infinite(estimate), NA), args$scale)
}

# Half the width of a symmetric interval, with every small-sample correction.
margin_of_error <- function(spread, level) {
  critical_value(level, spread$df) * sqrt(spread$variance * spread$inflation)
}

# By how much those corrections lengthen a margin.
stretch_of <- function(spread, level) {
  critical_value(level, spread$df) / critical_value(level) * sqrt(spread$inflation)
}

widest <- function(one, other) {
  list(low = pmin.int(one$low, other$low), high = pmax.int(one$high, other$high))
}

interval_columns <- c("std_error", "conf_low", "conf_high")

# How many standard errors a two-sided interval reaches; NA without a degree of freedom.
critical_value <- function(level, df = Inf) {
  df[df < 1] <- NA
  if (length(level) > 1 || length(df) < 10) {
    return(stats::qt((1 - level) / 2, df, lower.tail = FALSE))
  }
  # qt() is slow, and the points of a curve share their degrees of freedom.
  distinct <- unique(df)
  stats::qt((1 - level) / 2, distinct, lower.tail = FALSE)[match(df, distinct)]
}

wald_interval <- function(share, margin) {
  list(low = pmax.int(share - margin, 0), high = pmin.int(share + margin, 1))
}

# The last values on the way from `inside` to `outside`, at most 2 apart, that are not rejected.
bisect <- function(inside, outside, rejects) {
  step <- outside - inside
  for (halving in seq_len(53)) {
    step <- step / 2
    inside <- inside + step * !rejects(inside + step)
  }
  inside
}

# From a named list of intervals to the columns `<name>_low` and `<name>_high`.
bound_columns <- function(bounds, ends = c("low", "high")) {
  columns <- unlist(lapply(bounds, `[`, ends), recursive = FALSE, use.names = FALSE)
  rlang::set_names(columns, paste0(rep(names(bounds), each = 2), c("_low", "_high")))
}

correlated_sum <- function(a, b, correlation) {
  sqrt(pmax.int(a^2 + b^2 + 2 * correlation * a * b, 0))
}
