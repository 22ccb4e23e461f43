# From influence to a variance, for every estimator, design and back end. ?"exactroc-inference"
# has the formulas.
#
# Moments are sums over sampling units. They come from src/core/stats/moments.cpp or, where a
# shortcut gives them, from new_moments().
#
# * `squares_pos`, `squares_neg`: of the units' influence within the two strata in which they were
#   drawn; `products` where a cluster has rows in both. One stratum leaves the second at zero.
# * `units_pos`, `units_neg`: the units in each stratum. `units`: all of them.
# * `effective_pos`, `effective_neg`: how many units of equal weight those are worth.
# * `steady_pos`, `steady_neg`: the same for the squared weights, which weigh a variance.
# * `clustered`: whether units are clusters.
# * `pooled`: whether all `units` are one stratum, within which the other counts are of the classes.

new_moments <- function(squares_pos, units_pos, squares_neg = 0, units_neg = 0, products = 0,
                        units = units_pos + units_neg, effective_pos = units_pos,
                        effective_neg = units_neg, clustered = FALSE, pooled = FALSE,
                        steady_pos = effective_pos, steady_neg = effective_neg) {
  moments <- list(
    squares_pos = squares_pos, squares_neg = squares_neg, products = products,
    units_pos = units_pos, units_neg = units_neg, units = units, effective_pos = effective_pos,
    effective_neg = effective_neg, steady_pos = steady_pos, steady_neg = steady_neg,
    clustered = as.double(clustered), pooled = as.double(pooled)
  )
  n <- length(squares_pos)
  for (i in seq_along(moments)) moments[[i]] <- rep_len(moments[[i]], n)
  vctrs::new_data_frame(moments)
}

# DeLong's variance for rows, and Obuchowski's for clusters.
variance_of <- function(moments, unbiased = TRUE) {
  moments <- unclass(moments)
  correct <- if (unbiased) unbias else function(n) 1
  pooled <- which(moments$pooled == 1)
  variance <- correct(replace(moments$units_pos, pooled, moments$units[pooled])) *
    moments$squares_pos + correct(moments$units) * 2 * moments$products +
    correct(replace(moments$units_neg, pooled, moments$units[pooled])) * moments$squares_neg
  variance[is.na(variance)] <- NA
  variance[which(variance < 0)] <- 0
  variance
}

unbias <- function(n) {
  n / (n - 1)
}

# Of `moments` by estimate, estimate and item: those of estimate `a` if `b` is the same, and
# otherwise of their difference.
moments_of <- function(moments, items, a, b) {
  pairs <- nrow(moments) / items
  vctrs::vec_slice(moments, (seq_len(items) - 1) * pairs + (a - 1) * sqrt(pairs) + b)
}

covariance_of <- function(moments, items, a, b) {
  variance <- function(a, b) variance_of(moments_of(moments, items, a, b))
  if (a == b) variance(a, a) else (variance(a, a) + variance(b, b) - variance(a, b)) / 2
}

# For estimates that depend on a row only through its class, and whether its score is from `low` to
# `high`. Each group has `sizes` such ranges. `estimates` is a list of matrices, each with a column
# for each range: the derivatives by a positive and a negative inside it, then outside it. `strata`
# is "classes", "pooled" or "range"; see src/core/stats/scored-rows.h.
#
# Returns the `moments` by estimate, estimate and range, and by range the `typical` weight of a row
# of each class.
range_moments <- function(study, sizes, low, high, estimates, strata) {
  found <- native(cpp_range_moments(
    core_input(study), machine(), sizes, low, high, as.double(do.call(rbind, estimates)),
    length(estimates), strata
  ))
  list(moments = vctrs::new_data_frame(found$moments), typical = lapply(found$typical, rep, sizes))
}

# Cells with `auc`, its moments, and the columns of the statistics in `also`.
delong_cells <- function(study, also = list()) {
  simple <- is_simple_design(study)
  moments <- if (!simple) compute_design_moments(study)
  if (!is.null(moments[["auc"]]) && length(also) == 0) {
    return(moments)
  }
  cells <- unclass(compute_statistics(study, c(list(delong_statistic()), also)))
  moments <- unclass(moments %||% simple_moments(cells))
  vctrs::new_data_frame(c(cells, moments[!names(moments) %in% names(cells)]))
}

# Of independent rows of equal weight, from the columns of delong_statistic().
simple_moments <- function(cells) {
  new_moments(cells$deviation_pos / cells$n_pos, cells$n_pos, cells$deviation_neg / cells$n_neg,
              cells$n_neg)
}

# For any `wanted` statistic with one number: cells with it, its bootstrap `variance`, its
# percentile interval `low` and `high`, and the AUC's moments.
bootstrap_variance_cells <- function(study, wanted, times, level, also = list()) {
  drawn <- bootstrap_cells(study, wanted, times, function(values) {
    areas <- values[[1]]
    vctrs::data_frame(variance = column_variances(areas), percentile_interval(areas, level))
  })
  cells <- delong_cells(study, c(if (wanted$kind != "auc") list(wanted), also))
  vctrs::new_data_frame(c(cells, drawn[c("variance", "low", "high")]))
}

# The product of tiny weights can be zero although pairs are tied.
may_have_ties <- function(cells) {
  (cells[["tied"]] %||% 1) > 0 | cells$n_pos * cells$n_neg == 0
}

# The spread of delong_cells() or bootstrap_variance_cells().
cell_spread <- function(cells, rule = "design") {
  cells <- unclass(cells)
  drawn <- cells[["variance"]]
  spread_of(cells, rule, unbiased = is.null(drawn), variance = drawn %||% variance_of(cells))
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
