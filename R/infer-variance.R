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
  vctrs::new_data_frame(lapply(moments, rep_len, length(squares_pos)))
}

# DeLong's variance for rows, and Obuchowski's for clusters.
variance_of <- function(moments, unbiased = TRUE) {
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

# A spread is all that intervals and tests know about an estimate, as a list of vectors:
#
# * `variance`: the one to report. NA with fewer than two units in a class; 0 where it is only
#   rounding.
# * `inflation`, `df`: intervals and tests multiply it by the first, and refer to Student's t on the
#   second. They are 1 and Inf for independent rows of equal weight.
# * `variance_df`: Satterthwaite's degrees of freedom, which tests of several differences need even
#   for such rows.
# * `share`: the part of the variance that is due to the positives.
# * `units_pos`, `units_neg`, `effective_pos`, `effective_neg`, `clustered`: as in the moments.
#
# `unbiased = FALSE` leaves the factor n / (n - 1) out of the variance. A bootstrap gives its own
# `variance`, which lacks that factor too, with the moments of any estimate from the same rows.
spread_of <- function(moments, unbiased = TRUE, variance = variance_of(moments, unbiased)) {
  moments <- .subset(moments, TRUE)
  one_stratum <- moments$units_neg == 0 & moments$pooled == 0
  fewest <- pmin.int(moments$units_pos, replace(moments$units_neg, one_stratum, Inf))
  variance[fewest < 2] <- NA
  variance[is_zero_variance(variance, fewest)] <- 0

  share <- positive_share(moments)
  pos <- stratum_corrections(moments, "_pos", unbiased)
  neg <- stratum_corrections(moments, "_neg", unbiased)
  # Clusters that hold both classes give the two strata the same degrees of freedom, not their own.
  shared <- pmax.int(moments$units_pos + moments$units_neg - moments$units, 0) / pmax.int(fewest, 1)
  satterthwaite <- function(pos, neg) {
    1 / (share^2 * pos + (1 - share)^2 * neg + 2 * shared * share * (1 - share) * sqrt(pos * neg))
  }
  c(
    list(
      variance = variance, inflation = share * pos$inflation + (1 - share) * neg$inflation,
      df = satterthwaite(pos$design_noise, neg$design_noise),
      variance_df = satterthwaite(pos$noise, neg$noise), share = share
    ),
    moments[c("units_pos", "units_neg", "effective_pos", "effective_neg", "clustered")]
  )
}

# The part of the variance that the first stratum, or class, accounts for. Where the squares do not
# say, the class sizes do.
positive_share <- function(moments) {
  share <- moments$squares_pos / (moments$squares_pos + moments$squares_neg)
  unknown <- which(is.na(share) | moments$pooled == 1)
  by_size <- moments$effective_neg / (moments$effective_pos + moments$effective_neg)
  replace(replace(share, unknown, by_size[unknown]), moments$units_neg == 0, 1)
}

# `noise` is one over the degrees of freedom of a stratum's variance, and `design_noise` the part of
# it that is due to clusters, to uneven weights, or to class sizes that were not fixed.
stratum_corrections <- function(moments, side, unbiased) {
  clustered <- moments$clustered == 1
  pooled <- which(moments$pooled == 1)
  units <- pmax.int(moments[[paste0("units", side)]], 2)
  effective <- pmax.int(moments[[paste0("effective", side)]], 2)
  even <- which(effective > units * (1 - 1e-9))
  effective[even] <- units[even]
  noise <- 1 / (effective - 1)
  # A row's influence grows as its weight does, and a cluster's more slowly than its size.
  weighted <- which(!clustered & effective < units)
  noise[weighted] <- pmin.int(units / moments[[paste0("steady", side)]] / (units - 1), 1)[weighted]
  stratum <- replace(units, pooled, pmax.int(moments$units[pooled], 2))
  applied <- replace(unbias(stratum), clustered & !unbiased, 1)
  list(
    inflation = unbias(effective) / applied, noise = noise,
    design_noise = noise - replace(!clustered, pooled, FALSE) / (units - 1)
  )
}

slice_spread <- function(spread, at) {
  lapply(spread, `[`, at)
}

# Cells with `auc`, its moments, and the columns of the statistics in `also`.
delong_cells <- function(study, also = list()) {
  simple <- is_simple_design(study)
  moments <- if (!simple) compute_design_moments(study)
  if (!is.null(moments[["auc"]]) && length(also) == 0) {
    return(moments)
  }
  cells <- compute_statistics(study, c(list(delong_statistic()), also))
  moments <- moments %||% simple_moments(cells)
  vctrs::new_data_frame(c(cells, .subset(moments, !names(moments) %in% names(cells))))
}

# Of independent rows of equal weight, from the columns of delong_statistic().
simple_moments <- function(cells) {
  new_moments(cells$spread_pos / cells$n_pos, cells$n_pos, cells$spread_neg / cells$n_neg,
              cells$n_neg)
}

# For any `wanted` statistic with one number: cells with it, its bootstrap `variance`, its
# percentile interval `low` and `high`, and the AUC's moments.
bootstrap_variance_cells <- function(study, wanted, times, level, also = list()) {
  spread <- bootstrap_cells(study, wanted, times, function(values) {
    areas <- values[[1]]
    vctrs::data_frame(variance = column_variances(areas), percentile_interval(areas, level))
  })
  cells <- delong_cells(study, c(if (wanted$kind != "auc") list(wanted), also))
  vctrs::new_data_frame(c(cells, spread[c("variance", "low", "high")]))
}

# The product of tiny weights can be zero although pairs are tied.
may_have_ties <- function(cells) {
  (cells[["tied"]] %||% 1) > 0 | cells$n_pos * cells$n_neg == 0
}

# The spread of delong_cells() or bootstrap_variance_cells().
cell_spread <- function(cells) {
  if (is.null(cells[["variance"]])) spread_of(cells) else spread_of(cells, FALSE, cells$variance)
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
