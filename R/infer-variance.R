# From influence to a variance, for every estimator, design and back end.
#
# Moments are sums over sampling units, within the two strata in which units were drawn: of the
# `squares_pos` and `squares_neg` of their influence, and of its `products` where a cluster has rows
# in both. `units_pos` and `units_neg` count the units in each stratum, and `units` all of them.
# They come from src/core/stats/moments.cpp or, where a shortcut gives them, from new_moments().

new_moments <- function(squares_pos, units_pos, squares_neg = 0, units_neg = 0) {
  n <- length(squares_pos)
  vctrs::new_data_frame(list(
    squares_pos = squares_pos, squares_neg = rep_len(squares_neg, n), products = double(n),
    units_pos = units_pos, units_neg = rep_len(units_neg, n), units = units_pos + units_neg
  ))
}

# DeLong's variance for rows, and Obuchowski's for clusters.
variance_of <- function(moments) {
  unbias <- function(n) n / (n - 1)
  variance <- unbias(moments$units_pos) * moments$squares_pos +
    unbias(moments$units_neg) * moments$squares_neg + 2 * unbias(moments$units) * moments$products
  variance[is.na(variance)] <- NA
  variance[which(variance < 0)] <- 0
  variance
}

# Cells with `auc`, its moments and `variance`, and the columns of the statistics in `also`.
delong_cells <- function(study, also = list()) {
  simple <- is_simple_design(study)
  wanted <- if (simple) delong_statistic() else auc_statistic()
  cells <- compute_statistics(study, c(list(wanted), also))
  moments <- if (simple) {
    new_moments(cells$spread_pos / cells$n_pos, cells$n_pos, cells$spread_neg / cells$n_neg,
                cells$n_neg)
  } else {
    compute_design_moments(study)
  }
  vctrs::new_data_frame(c(cells, moments, list(variance = variance_of(moments))))
}

# For any `wanted` statistic with one number. Also gives its percentile interval, `low` and `high`.
bootstrap_variance_cells <- function(study, wanted, times, level, also = list()) {
  spread <- bootstrap_cells(study, wanted, times, function(values) {
    areas <- values[[1]]
    vctrs::data_frame(variance = column_variances(areas), percentile_interval(areas, level))
  })
  vctrs::vec_cbind(compute_statistics(study, c(list(wanted), also)), spread)
}

# `cells` has `units_pos` and `units_neg`: the independent units that hold each class.
has_two_of_each <- function(cells) {
  cells$units_pos >= 2 & cells$units_neg >= 2
}

has_lone_unit <- function(cells) {
  pmin.int(cells$units_pos, cells$units_neg) == 1
}

warn_too_few <- function(study, affected) {
  warn_cells(study, affected, c(
    "A class has fewer than two {if (is.null(study$design$cluster)) 'rows' else 'clusters'}
     {where}.",
    i = "No variance can be estimated from one, so intervals and tests are NA there."
  ), "inference")
}

# Rounding can leave a trace of a variance that is truly zero. The smallest real one, from a single
# swapped pair, is far larger at any size that fits in memory.
is_zero_variance <- function(variance, units) {
  !is.na(variance) & variance * pmin.int(units, limits$rows) < 1e-28
}
