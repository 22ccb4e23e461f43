# From an estimate and its spread (see spread_of()) to an interval.

# Returns `std_error`, `df`, `conf_low` and `conf_high`. The interval is symmetric on the `scale`:
# "logit", "log" or "identity". At zero variance it is NA, as one of no width would mislead.
estimate_interval <- function(estimate, spread, level, scale) {
  margin <- margin_of_error(spread, level)
  margin[which(margin == 0)] <- NA
  bounds <- switch(scale,
    logit = logit_interval(estimate, margin),
    log = list(low = estimate / exp(margin / estimate), high = estimate * exp(margin / estimate)),
    identity = list(low = estimate - margin, high = estimate + margin),
    stop_computation("There is no scale called {.val {scale}}.")
  )
  list(
    std_error = sqrt(spread$variance), df = spread$df, conf_low = bounds$low,
    conf_high = bounds$high
  )
}

# Half the width of a symmetric interval, with every small-sample correction.
margin_of_error <- function(spread, level) {
  critical_value(level, spread$df %||% Inf) * sqrt(spread$variance * (spread$inflation %||% 1))
}

# By how much those corrections lengthen a margin.
stretch_of <- function(spread, level) {
  critical_value(level, spread$df) / critical_value(level) * sqrt(spread$inflation)
}

# For an AUC or a like share of pairs, which keeps an interval at zero variance. Returns
# `std_error`, `conf_low`, `conf_high` and the `method` used.
#
# * `parts`: for an estimate that is a mean over classes, the `units_pos`, `units_neg` and `share`
#   of each, as matrices with a column for each estimate.
# * `modes`: see read_modes().
# * `percentiles`: the bootstrap's `low` and `high`.
share_interval <- function(estimate, spread, method, level, parts = NULL, modes = NULL,
                           percentiles = NULL) {
  units <- spread[c("units_pos", "units_neg")]
  one_stratum <- which(units$units_neg == 0 & !is.na(estimate))
  units$units_neg[one_stratum] <- units$units_pos[one_stratum]
  usable <- has_two_of_each(units)
  flat <- usable & spread$variance %in% 0
  std_error <- replace(sqrt(spread$variance), !usable, NA)
  bounds <- switch(method,
    logit = logit_interval(estimate, margin_of_error(spread, level)),
    wald = wald_interval(estimate, critical_value(level) * std_error),
    bootstrap = bootstrap_interval(estimate, percentiles, spread, level),
    stop_computation("There is no interval called {.val {method}}.")
  )
  low <- replace(bounds$low, !usable, NA)
  high <- replace(bounds$high, !usable, NA)
  method <- rep(method, length(estimate))
  if (!is.null(modes)) {
    sparse <- which(is_sparse(modes))
    hybrid <- sparse_interval(estimate, margin_of_error(spread, level), modes, level)
    low[sparse] <- hybrid$low[sparse]
    high[sparse] <- hybrid$high[sparse]
    method[sparse] <- "wilson"
  }
  if (any(flat)) {
    parts <- parts %||% lapply(c(units, list(share = rep(1, length(flat)))), rbind)
    parts <- lapply(parts, function(part) part[, flat, drop = FALSE])
    score <- newcombe_interval(rep(estimate[flat], each = nrow(parts$share)), c(parts$units_pos),
                               c(parts$units_neg), level)
    low[flat] <- class_mean(score$low, parts$share)
    high[flat] <- class_mean(score$high, parts$share)
  }
  list(std_error = std_error, conf_low = low, conf_high = high,
       method = replace(method, flat, "newcombe"))
}

# Percentiles alone are too narrow where the misplaced pairs amount to few rows, so the interval
# there also holds the logit interval of the bootstrap's standard error.
bootstrap_interval <- function(estimate, percentiles, spread, level) {
  drawn <- widen_percentiles(estimate, percentiles, spread, level)
  wide <- widest(drawn, logit_interval(estimate, margin_of_error(spread, level)))
  few <- misplaced_rows(estimate, spread) < 15
  Map(function(wide, drawn) ifelse(few, wide, drawn), wide, drawn)
}

widest <- function(one, other) {
  list(low = pmin.int(one$low, other$low), high = pmax.int(one$high, other$high))
}

# Percentiles know nothing of few clusters or uneven weights. Stretches the `low` and `high` of a
# share, on the logit scale, by as much as the spread's corrections stretch a margin.
widen_percentiles <- function(estimate, bounds, spread, level) {
  stretch <- stretch_of(spread, level)
  at <- which(stretch > 1 & estimate > 0 & estimate < 1)
  centre <- stats::qlogis(estimate[at])
  lapply(as.list(bounds)[c("low", "high")], function(bound) {
    replace(bound, at, stats::plogis(centre + stretch[at] * (stats::qlogis(bound[at]) - centre)))
  })
}

interval_columns <- c("std_error", "conf_low", "conf_high")

# How many standard errors a two-sided interval reaches; NA without a degree of freedom.
critical_value <- function(level, df = Inf) {
  quantile <- function(df) stats::qt((1 - level) / 2, replace(df, df < 1, NA), lower.tail = FALSE)
  if (length(level) > 1 || length(df) < 10) {
    return(quantile(df))
  }
  # qt() is slow, and the points of a curve share their degrees of freedom.
  distinct <- unique(df)
  quantile(distinct)[match(df, distinct)]
}

logit_interval <- function(share, margin) {
  centre <- stats::qlogis(share)
  half <- margin / (share * (1 - share))
  # A share that rounds to 0 or 1 has no logit, and a margin too small to show.
  half[(share == 0 | share == 1) & !is.na(margin)] <- 0
  list(low = stats::plogis(centre - half), high = stats::plogis(centre + half))
}

wald_interval <- function(share, margin) {
  list(low = pmax.int(share - margin, 0), high = pmin.int(share + margin, 1))
}

# Newcombe's (2006) method 5: the AUCs whose own Hanley-McNeil variance, taken at the mean class
# size, puts the estimate within z standard errors. Found by bisection.
newcombe_interval <- function(auc, n_pos, n_neg, level) {
  others <- (n_pos + n_neg) / 2 - 1
  rejects <- function(theta) {
    variance <- theta * (1 - theta) / (n_pos * n_neg) *
      (1 + others * (1 - theta) / (2 - theta) + others * theta / (1 + theta))
    (auc - theta)^2 > critical_value(level)^2 * variance
  }
  list(low = bisect(auc, 0, rejects), high = bisect(auc, 1, rejects))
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

warn_newcombe <- function(study, affected) {
  warn_cells(study, affected, c(
    "The AUC has zero variance {where}, as under perfect separation or a constant score.",
    i = "Its interval there is Newcombe's score interval."
  ), "inference")
}

# A small class that the score nearly separates from a much larger one. Its few misplaced rows make
# the whole variance, and a sample that happens to lack them can't show it.
warn_nearly_separated <- function(study, estimate, spread, unchanged, smallest = 10) {
  fewest <- pmin.int(spread$effective_pos, spread$effective_neg)
  lopsided <- pmax.int(spread$effective_pos, spread$effective_neg) >= 3 * fewest
  doubtful <- unchanged & lopsided & fewest >= smallest & has_few_misplaced(estimate, spread)
  warn_cells(study, doubtful, c(
    "The smaller class is almost perfectly separated {where}.",
    i = "The variance rests on a few misplaced rows, so the interval may be too short."
  ), "inference")
}

# How many rows of the smaller class the pairs that go against the rest amount to.
misplaced_rows <- function(estimate, spread) {
  pmin.int(spread$effective_pos, spread$effective_neg) * pmin.int(estimate, 1 - estimate)
}

# Clusters are few by nature, and their degrees of freedom allow for that.
has_few_misplaced <- function(estimate, spread) {
  misplaced_rows(estimate, spread) < 1 & spread$clustered == 0
}
