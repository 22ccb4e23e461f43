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
  moments$units_pos[pooled] <- moments$units_neg[pooled] <- moments$units[pooled]
  variance <- correct(moments$units_pos) * moments$squares_pos +
    correct(moments$units) * 2 * moments$products +
    correct(moments$units_neg) * moments$squares_neg
  variance[is.na(variance)] <- NA
  variance[variance < 0] <- 0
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

# Of the estimate times `factor`.
scale_moments <- function(moments, factor) {
  if (factor == 1) {
    return(moments)
  }
  squared <- intersect(c("squares_pos", "squares_neg", "products", "variance"), names(moments))
  moments[squared] <- lapply(moments[squared], `*`, factor^2)
  moments
}
