# The interval of an AUC, a C-index or any like share of pairs.

# It also names the `method` that each estimate got. `args` may have:
#
# * `method`: "logit", "wald", or "bootstrap" with its `percentiles`.
# * `modes`: see read_modes().
# * `matched`: whether the units are matched sets.
# * `parts`: for a mean over classes, the `units_pos`, `units_neg` and `share` of each, as matrices
#   with a column for each estimate.
pairs_interval <- function(estimate, spread, level, args) {
  range <- args$range %||% c(0, 1)
  width <- range[[2]] - range[[1]]
  if (width != 1) {
    found <- pairs_interval((estimate - range[[1]]) / width, scale_spread(spread, 1 / width), level,
                            changed(args, range = NULL))
    return(lapply(found[c("low", "high")], function(limit) range[[1]] + width * limit))
  }
  asked <- args$method %||% "logit"
  margin <- margin_of_error(spread, level)
  found <- switch(asked,
    logit = margin_interval(estimate, margin, "logit"),
    wald = wald_interval(estimate, critical_value(level) * sqrt(spread$variance)),
    bootstrap = bootstrap_interval(estimate, args$percentiles, spread, level)
  )
  found <- c(lapply(found, replace, is.na(margin), NA), list(method = rep(asked, length(margin))))
  if (!is.null(args$modes) && asked != "wald") {
    sparse <- which(is_sparse(args$modes))
    hybrid <- lapply(sparse_interval(estimate, margin, args$modes, level), `[`, sparse)
    found <- Map(replace, found, list(sparse), c(hybrid, "wilson"))
  }
  flat <- which(spread$variance == 0)
  if (length(flat) > 0) {
    found <- Map(replace, found, list(flat),
                 c(flat_interval(estimate, spread, level, args, flat), "newcombe"))
  }
  found
}

# For the estimates `at`, whose variance is zero.
flat_interval <- function(estimate, spread, level, args, at) {
  parts <- args$parts %||% lapply(list(
    units_pos = spread$units_pos, share = rep(1, length(estimate)),
    units_neg = ifelse(spread$units_neg == 0, spread$units_pos, spread$units_neg)
  ), rbind)
  parts <- lapply(parts, function(part) part[, at, drop = FALSE])
  score <- newcombe_interval(rep(estimate[at], each = nrow(parts$share)), c(parts$units_pos),
                             c(parts$units_neg), level)
  # Newcombe's interval would pair every unit with every other, but a matched set is one trial.
  matched <- which(args$matched[at] == 1)
  Map(replace, lapply(score, class_mean, parts$share), list(matched),
      wilson_interval(estimate[at][matched], spread$effective_pos[at][matched], level))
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

# Percentiles alone are too narrow where the misplaced pairs amount to few rows, so the interval
# there also holds the logit interval of the bootstrap's standard error.
bootstrap_interval <- function(estimate, percentiles, spread, level) {
  drawn <- widen_percentiles(estimate, percentiles, spread, level)
  wide <- widest(drawn, margin_interval(estimate, margin_of_error(spread, level), "logit"))
  few <- misplaced_rows(estimate, spread) < 15
  Map(function(wide, drawn) ifelse(few, wide, drawn), wide, drawn)
}

# How many rows of the smaller class the pairs that go against the rest amount to.
misplaced_rows <- function(estimate, spread) {
  pmin.int(spread$effective_pos, spread$effective_neg) * pmin.int(estimate, 1 - estimate)
}
