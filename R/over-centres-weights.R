# The variances by which centres are weighted.

# `parts` with the `estimate` and `variance` to pool, which are 0 and Inf for a centre left out,
# and perhaps a variance that is `added` to the pooled one.
#
# A centre's own variance follows its estimate, which biases the pooled one by about 1 / events.
# That does not shrink with more centres as the standard error does: their squared ratio is of the
# order of the sum of 1 / events, or of the variances of logits. Beyond the limits here, found by
# simulation, variances come from the centres' sizes.
weighed_centres <- function(parts) {
  rows <- parts$rows
  fewest <- pmin(rows[["n_cases"]] %||% rows$n_pos, rows[["n_controls"]] %||% rows$n_neg)
  known <- is.finite(parts$estimate) & parts$variance > 0 & is.finite(parts$variance)
  noise <- pmax(1 / fewest / 0.2, (parts$measure$scale != "identity") * parts$variance / 0.5)
  noise <- pool_sum(replace(ifelse(known, noise, Inf), is.na(rows$estimate), 0), parts)
  small <- noise > 1
  found <- parts[c("estimate", "variance")]
  if (parts$measure$name %in% c("lr_pos", "lr_neg", "average_precision")) {
    found$estimate[(noise > 4)[parts$pool]] <- NA
    warn_pools(parts, noise > 4, c(
      "The centres are too small to pool {where}, so it is NA there.",
      i = "A small centre's estimate of it is biased. Name the centre in {.arg cluster}, and leave
           {.arg over} out."
    ), "undefined")
  } else if (any(small)) {
    by_size <- linearised_centres(parts)
    small <- small & is.finite(pool_sum(by_size$estimate, parts))
    parts$added <- ifelse(small, by_size$added %||% 0, 0)
    at <- which(small[parts$pool])
    found$estimate[at] <- by_size$estimate[at]
    found$variance[at] <- by_size$variance[at]
  }
  unused <- !is.finite(found$estimate) | is.na(found$variance)
  changed(parts, estimate = replace(found$estimate, unused, 0),
          variance = replace(pmax(found$variance, no_variance), unused, Inf))
}

no_variance <- 1e-40

# Penalised quasi-likelihood of the second order (Goldstein and Rasbash 1996), which approximates a
# binomial or Poisson mixed model. Each estimate is put on the scale by the tangent at its centre's
# fitted value, so that a share of 0 counts like any other, and takes the variance of that value.
linearised_centres <- function(parts) {
  scale <- parts$scale
  rows <- parts$rows
  plain <- rows[["mean"]] %||% rows$estimate
  size <- replace(centre_sizes(parts), !is.finite(plain), 0)
  plain <- replace(plain, size == 0, 0)
  if (parts$measure$name == "scaled_brier") {
    # The Brier score of the observed risk is too small by 1 / n.
    plain <- plain + (is.null(rows[["first"]]) - plain) / pmax(rows$n_pos + rows$n_neg, 1)
  }
  known <- size * is.finite(rows$std_error)
  # An estimate of p (1 - p) is too small by the variance of p.
  spread <- 1 / scale$slope(plain) + (parts$measure$scale == "logit") * rows$std_error^2
  dispersion <- pool_mean(size * rows$std_error^2, parts, known) / pool_mean(spread, parts, known)
  # Where no centre has a variance, take that of a count, or let only their differences speak.
  dispersion[is.na(dispersion)] <- parts$measure$scale != "identity"
  linearised <- function(fitted, doubt) {
    expected <- (scale$back(fitted - doubt) + scale$back(fitted + doubt)) / 2
    changed(parts, estimate = fitted + scale$slope(expected) * (plain - expected),
            variance = pmax(dispersion[parts$pool] * scale$slope(expected), no_variance) / size)
  }
  parts <- linearised(scale$to(pool_mean(plain, parts, size))[parts$pool], 0)
  if (parts$measure$scale != "identity") {
    for (step in 1:5) {
      tau2 <- reml_tau2(parts, halvings = 12)
      mean <- random_effects_fit(parts, tau2)$estimate[parts$pool]
      shrunk <- tau2[parts$pool] / (tau2[parts$pool] + parts$variance)
      parts <- linearised(mean + shrunk * (parts$estimate - mean),
                          sqrt(tau2[parts$pool] * (1 - shrunk)))
    }
    # The mean falls by half of `tau2` times the scale's bend, as far as the centres are shrunk. So
    # the variance of `tau2` adds to its own.
    bend <- log(scale$slope(scale$back(mean)) / scale$slope(scale$back(mean + 0.01))) / 0.01
    parts$added <- pool_mean((1 - shrunk) * bend / 2, parts, size)^2 * 2 /
      pool_sum(1 / (parts$variance + tau2[parts$pool])^2, parts)
  } else if (parts$measure$name %in% c("intercept", "slope")) {
    # A regression's coefficient is biased one way in a small centre, and weights from its own
    # variance bias the mean as far the other way.
    at <- which(known > 0 & rows$variance > 0)
    parts$variance[at] <- sqrt(parts$variance * rows$variance)[at]
  }
  parts
}

# What each centre's variance is inversely proportional to, whatever its estimate.
centre_sizes <- function(parts) {
  rows <- parts$rows
  total <- function(of) cell_totals(parts$analysis, of)[rows$cell]
  n <- rows$n_pos + rows$n_neg
  pairs <- ratio(rows$n_pos * rows$n_neg, n)
  size <- switch(
    parts$measure$name, sensitivity = rows$n_pos, specificity = rows$n_neg, scaled_brier = pairs,
    slope = pairs, observed_expected = total(function(weight, score) weight * score),
    if (parts$measure$by_class) pairs else n
  )
  if (identical(parts$analysis$study$design$weight_type, "sampling")) {
    size <- size * total(function(weight, score) weight) / total(function(weight, score) weight^2)
  }
  replace(size, is.na(size), 0)
}

cell_totals <- function(analysis, of) {
  vctrs::vec_interleave(!!!each_score(analysis, function(study, cells) {
    rows <- sampled_rows(study)
    values <- of(rows$sampled, score_of_rows(study, 1, rows))
    sum_by(replace(values, rows$sampled == 0, 0), rows$group, length(cells))
  }))
}
