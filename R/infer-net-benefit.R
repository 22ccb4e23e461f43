# The interval of a net benefit: a share of true positives, less a multiple of a share of false
# ones. Each share has the interval of a count, and their margins are combined (Zou and Donner
# 2008), which holds at thresholds that few rows reach.

# `parts` has a row for each threshold: the shares `hits` and `alarms`, the weights `of_hits` and
# `of_alarms` that they are shares of, and the `gain` and `cost` that multiply them. With `by_class`
# they are shares of their own classes, and otherwise of all rows.
net_benefit_margins <- function(study, parts, sizes, by_class, level) {
  rows <- if (is_simple_design(study)) {
    plain_share_sizes(parts, by_class)
  } else {
    predictor <- rep.int(cell_predictor(study), sizes)
    at <- lapply(seq_along(study$predictors), function(i) which(predictor == i))
    vctrs::list_unchop(indices = at, lapply(seq_along(at), function(i) {
      design_share_sizes(only_predictor(study, i), vctrs::vec_slice(parts, at[[i]]),
                         sizes[cell_predictor(study) == i], by_class, level)
    }))
  }
  hits <- count_interval(parts$hits, rows$hits, level)
  alarms <- count_interval(parts$alarms, rows$alarms, level)
  combined <- function(hit_margin, alarm_margin) {
    a <- parts$gain * hit_margin
    b <- parts$cost * alarm_margin
    sqrt(pmax(a^2 + b^2 - 2 * rows$correlation * a * b, 0))
  }
  list(below = combined(parts$hits - hits$low, alarms$high - parts$alarms),
       above = combined(hits$high - parts$hits, parts$alarms - alarms$low),
       std_error = combined(rows$hits_error, rows$alarms_error), fewest = rows[["fewest"]])
}

# The independent rows behind each share, its standard error, and the correlation of the two.
plain_share_sizes <- function(parts, by_class) {
  odds <- function(share) share / (1 - share)
  correlation <- if (by_class) 0 else -sqrt(odds(parts$hits) * odds(parts$alarms))
  error <- function(share, n) sqrt(ratio(pmax(share * (1 - share), 0), pmax(n - 1, 0)))
  vctrs::data_frame(
    hits = parts$of_hits, alarms = parts$of_alarms, correlation = as_correlation(correlation),
    hits_error = error(parts$hits, parts$of_hits),
    alarms_error = error(parts$alarms, parts$of_alarms)
  )
}

# Also the effective units of the rarer class, as `fewest`.
design_share_sizes <- function(study, parts, sizes, by_class, level) {
  # A share's derivatives by a row of its own class inside and outside the range, and of the other.
  by_row <- function(share, total) {
    rbind(1 - share, -share, -share * !by_class) / rep(total, each = 3)
  }
  estimates <- list(
    by_row(parts$hits, parts$of_hits)[c(1, 3, 2, 3), , drop = FALSE],
    by_row(parts$alarms, parts$of_alarms)[c(3, 1, 3, 2), , drop = FALSE]
  )
  count <- nrow(parts)
  found <- range_moments(study, sizes, parts$threshold, rep(1, count), estimates,
                         if (by_class) "classes" else "pooled")
  hits <- spread_of(moments_of(found$moments, count, 1, 1))
  alarms <- spread_of(moments_of(found$moments, count, 2, 2))
  vctrs::data_frame(
    hits = equivalent_rows(parts$hits, hits, found$typical$pos / parts$of_hits, level),
    alarms = equivalent_rows(parts$alarms, alarms, found$typical$neg / parts$of_alarms, level),
    correlation = as_correlation(
      covariance_of(found$moments, count, 1, 2) / sqrt(hits$variance * alarms$variance)
    ),
    hits_error = sqrt(hits$variance), alarms_error = sqrt(alarms$variance),
    fewest = pmin(hits$effective_pos, hits$effective_neg)
  )
}

# A share that does not vary is correlated with nothing.
as_correlation <- function(x) {
  pmax(pmin(replace(x, !is.finite(x), 0), 1), -1)
}
