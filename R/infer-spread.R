# A spread is all that intervals and tests know about an estimate, as a list of vectors:
#
# * `variance`: the one to report. NA with fewer than two units in a class; 0 where it is only
#   rounding.
# * `inflation`, `df`: intervals and tests multiply it by the first, and refer to Student's t on the
#   second.
# * `variance_df`: Satterthwaite's degrees of freedom, which tests of several differences need under
#   any rule.
# * `share`: the part of the variance that is due to the positives.
# * `units_pos`, `units_neg`, `effective_pos`, `effective_neg`, `clustered`: as in the moments.
#
# Only this file makes or changes one. An estimator that needs other corrections gets a rule here.

# `rule` names the small-sample corrections, and `...` goes to it. Moments may bring a bootstrap's
# `variance`, which takes the place of their own and lacks the factor n / (n - 1). They may then be
# those of any estimate from the same rows.
spread_of <- function(moments, rule = "design", ...) {
  moments <- .subset(moments, TRUE)
  switch(rule,
    design = design_rule(moments),
    means = means_rule(moments),
    rarer_class = rarer_class_rule(design_rule(moments)),
    top_rows = top_rows_rule(design_rule(moments), lapply(moments$reach, pmin.int, 1)),
    roles = roles_rule(moments),
    classes = classes_rule(moments, ...),
    stop_computation("There is no rule called {.val {rule}}.")
  )
}

# Corrects for clusters, uneven weights and censoring. Independent rows of equal weight get an
# `inflation` of 1 and the normal distribution.
design_rule <- function(moments, unbiased = is.null(moments[["variance"]]),
                        variance = moments[["variance"]] %||% variance_of(moments, unbiased)) {
  one_stratum <- moments$units_neg == 0 & moments$pooled == 0
  fewest <- pmin.int(moments$units_pos, replace(moments$units_neg, one_stratum, Inf))
  variance[fewest < 2] <- NA
  variance[is_zero_variance(variance, fewest)] <- 0

  share <- positive_share(moments)
  # Clusters that hold both classes give the two strata the same degrees of freedom, not their own.
  shared <- pmax.int(moments$units_pos + moments$units_neg - moments$units, 0) / pmax.int(fewest, 1)
  satterthwaite <- function(pos, neg) {
    1 / (share^2 * pos + (1 - share)^2 * neg + 2 * shared * share * (1 - share) * sqrt(pos * neg))
  }
  corrections <- if (has_plain_units(moments)) {
    noise <- function(units) 1 / pmax.int(units - 1, 1)
    list(inflation = rep(1, length(share)), df = rep(Inf, length(share)),
         variance_df = satterthwaite(noise(moments$units_pos), noise(moments$units_neg)))
  } else {
    pos <- stratum_corrections(moments, "_pos", unbiased)
    neg <- stratum_corrections(moments, "_neg", unbiased)
    list(inflation = share * pos$inflation + (1 - share) * neg$inflation,
         df = satterthwaite(pos$design_noise, neg$design_noise),
         variance_df = satterthwaite(pos$noise, neg$noise))
  }
  c(list(variance = variance), corrections, list(share = share),
    moments[c("units_pos", "units_neg", "effective_pos", "effective_neg", "clustered")])
}

# Independent rows of equal weight, drawn by class, which need no correction.
has_plain_units <- function(moments) {
  !any(moments$clustered == 1, moments$pooled == 1) &&
    identical(moments$effective_pos, moments$units_pos) &&
    identical(moments$effective_neg, moments$units_neg)
}

# For a mean over all rows, which independent ones give even where a class has fewer than two.
means_rule <- function(moments) {
  spread <- design_rule(moments)
  kept <- which(is.na(spread$variance) & moments$pooled == 1 & moments$clustered == 0 &
                  moments$units >= 2)
  changed(spread, variance = replace(spread$variance, kept, variance_of(moments)[kept]))
}

# For a variance that rests on the rarer class, so that its noise counts in every design.
rarer_class_rule <- function(spread) {
  changed(spread, df = spread$variance_df)
}

# For an area that the top of the ranking decides. `reach` is the share of the positives, and of the
# negatives, that it depends on.
top_rows_rule <- function(spread, reach) {
  deciding <- pmin.int(spread$effective_pos * reach[[1]], spread$effective_neg * reach[[2]])
  changed(spread, df = pmin.int(spread$df, pmax.int(deciding - 1, 3)))
}

# For a C-index, whose moments count the units in the two roles of a pair as if they were classes.
roles_rule <- function(moments) {
  changed(design_rule(unclass(role_moments(moments)), FALSE), clustered = moments$clustered)
}

# Rows take part in unequal numbers of pairs, so the effective numbers in the two roles limit what
# can be known. Uneven weights leave fewer still behind the variance; uneven clusters less so.
role_moments <- function(moments) {
  power <- 1 / (1 + moments$clustered)
  units <- function(effective, steady) {
    effective[!is.finite(effective)] <- 0
    ifelse(effective > 1 + 1e-9, pmax.int(effective * (steady / effective)^power, 2),
           round(effective))
  }
  new_moments(
    moments$squares_pos, units(moments$effective_pos, moments$steady_pos),
    units_neg = units(moments$effective_neg, moments$steady_neg), units = moments$units,
    clustered = TRUE, pooled = TRUE
  )
}

# For a mean over classes in one stratum of clusters. `units` has the clusters that hold each class,
# and `share` its weight in the mean, as matrices with a column for each estimate.
classes_rule <- function(moments, units, share) {
  # Where a class sits in few clusters, those few carry its part of the variance.
  noise <- class_mean(1 / units, share^2) / kish_size(colSums(share), colSums(share^2))
  moments$effective_pos <- pmin.int(moments$effective_pos, 1 / noise, na.rm = TRUE)
  spread <- design_rule(moments, TRUE, replace(variance_of(moments), colSums(units == 1) > 0, NA))
  # Clusters that hold one class each are so many strata, and each costs a degree of freedom.
  strata <- moments$units / class_mean(units, units > 0)
  left <- (moments$units - strata) / (moments$units - 1)
  changed(spread, inflation = spread$inflation / left, df = pmax.int(spread$df * left, 1))
}

# The part of the variance that the first stratum, or class, accounts for. Where the squares do not
# say, the class sizes do.
positive_share <- function(moments) {
  share <- moments$squares_pos / (moments$squares_pos + moments$squares_neg)
  unknown <- is.na(share) | moments$pooled == 1
  if (any(unknown, na.rm = TRUE)) {
    by_size <- moments$effective_neg / (moments$effective_pos + moments$effective_neg)
    share[which(unknown)] <- by_size[which(unknown)]
  }
  share[moments$units_neg == 0] <- 1
  share
}

# `noise` is one over the degrees of freedom of a stratum's variance, and `design_noise` the part of
# it that is due to clusters, to uneven weights, or to class sizes that were not fixed.
stratum_corrections <- function(moments, side, unbiased) {
  clustered <- moments$clustered == 1
  units <- pmax.int(moments[[paste0("units", side)]], 2)
  effective <- pmax.int(moments[[paste0("effective", side)]], 2)
  pooled <- which(moments$pooled == 1)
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

# For many estimates from the same units: those of the `moments` `at`, whose influence lies in one
# `stratum` of them and has these `squares`.
spread_of_squares <- function(moments, stratum, at, squares) {
  moments[c("squares_pos", "squares_neg", "products")] <- list(double(nrow(moments)))
  moments[[stratum]] <- moments[[stratum]] + 1
  spread <- slice_spread(spread_of(moments)[c("variance", "inflation", "df")], at)
  changed(spread, variance = spread$variance * squares)
}

slice_spread <- function(spread, at) {
  lapply(spread, `[`, at)
}

# Of the estimate times `factor`.
scale_spread <- function(spread, factor) {
  changed(spread, variance = spread$variance * factor^2)
}

# For a rate among `size` rows, as if it had `extra` more hits and as many more misses.
pad_spread <- function(spread, size, extra) {
  changed(spread, variance = (spread$variance * size^2 + extra) / (size + 1)^2)
}

# Student's t where one class is small and makes nearly all the variance. Between classes of like
# size the normal test holds its level however small they are. The weights are from simulations.
small_class_spread <- function(spread) {
  fewest <- pmin.int(spread$effective_pos, spread$effective_neg)
  times <- pmax.int(spread$effective_pos, spread$effective_neg) / fewest
  weight <- 0.7 * clamp(3 - fewest / 10) *
    clamp(ifelse(fewest < 4, 2 * (times - 2), (times - 3.2) / 1.8))
  changed(spread, df = pmin.int(spread$df, pmax.int(fewest - 1, 1) / weight, na.rm = TRUE))
}

# With `extra` added to the variance.
raise_spread <- function(spread, extra) {
  changed(spread, variance = spread$variance + extra)
}

# With the `variance` at least this large.
floor_spread <- function(spread, variance) {
  changed(spread, variance = pmax.int(spread$variance, variance))
}

# Of a variance that needs no correction.
plain_spread <- function(variance) {
  list(variance = variance, inflation = 1, df = Inf)
}

# Rounding can leave a trace of a variance that is truly zero. The smallest real one, from a single
# swapped pair, is far larger at any size that fits in memory.
is_zero_variance <- function(variance, units) {
  !is.na(variance) & variance * pmin.int(units, limits$rows) < 1e-28
}

# Of the sum or difference of two independent estimates, with Welch's degrees of freedom.
add_spreads <- function(one, other) {
  total <- function(of) of(one) + of(other)
  variance <- total(function(part) part$variance)
  inflated <- total(function(part) part$variance * part$inflation)
  df <- 1 / total(function(part) (part$variance * part$inflation / inflated)^2 / part$df)
  flat <- which(variance == 0)
  list(
    variance = variance, inflation = replace(inflated / variance, flat, 1),
    df = replace(df, flat, Inf)
  )
}
