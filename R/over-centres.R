# Random effects over centres: REML, and Knapp and Hartung's (2003) variance. See over-pooling.R for
# what goes in and out. Out come also `tau2`, `i2` and the range `new_low` to `new_high`.

pool_centres <- function(parts) {
  parts <- weighed_centres(parts)
  usable <- is.finite(parts$variance)
  number <- pool_sum(usable, parts)
  tau2 <- reml_tau2(parts)
  fit <- random_effects_fit(parts, tau2)
  variance <- pmax(fit$squares / (number - 1), 1) / fit$total + shared_by_imputing(parts, fit)
  precision <- 1 / parts$variance
  total <- pool_sum(precision, parts)
  typical <- (number - 1) * total / (total^2 - pool_sum(precision^2, parts))
  found <- list(estimate = fit$estimate, variance = replace(variance, variance < 1e-30, 0),
                tau2 = tau2, i2 = tau2 / (tau2 + typical))
  c(lapply(found, replace, number < 2, NA),
    lapply(new_centre_range(parts, number), replace, number < 3, NA),
    list(df = pmax(number - 1, 1), weights = fit$weights, counts = usable))
}

# `parts` with the `estimate` and `variance` to pool, which are 0 and Inf for a centre left out.
#
# A centre's own variance follows its estimate, which biases the pooled one by about 1 / events.
# That does not shrink with more centres as the standard error does: their squared ratio is of the
# order of the sum of 1 / events, or of the variances of logits. Beyond the limits here, found by
# simulation, variances come from the centres' sizes.
weighed_centres <- function(parts) {
  rows <- parts$rows
  fewest <- pmin(rows[["n_cases"]] %||% rows$n_pos, rows[["n_controls"]] %||% rows$n_neg)
  present <- !is.na(rows$estimate)
  known <- is.finite(parts$estimate) & parts$variance > 0 & is.finite(parts$variance)
  noise <- ifelse(present, pmax(1 / fewest / 0.2, (parts$measure$scale != "identity") *
                                  parts$variance / 0.5), 0)
  noise <- pool_sum(replace(noise, present & !known, Inf), parts)
  small <- noise > 1
  found <- parts[c("estimate", "variance")]
  if (parts$measure$name %in% c("lr_pos", "lr_neg", "average_precision")) {
    found$estimate[(noise > 4)[parts$pool]] <- NA
    warn_cells(list(keys = parts$first$keys, predictors = parts$measure$name), noise > 4, c(
      "The centres are too small to pool {where}, so it is NA there.",
      i = "A small centre's estimate of it is biased. Name the centre in {.arg cluster}, and leave
           {.arg over} out."
    ), "undefined")
  } else if (any(small)) {
    by_size <- linearised_centres(parts)
    at <- which((small & is.finite(pool_sum(by_size$estimate, parts)))[parts$pool])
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
  dispersion <- pool_mean(size * rows$std_error^2, parts, known) /
    pool_mean(1 / scale$slope(plain), parts, known)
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
  n <- rows$n_pos + rows$n_neg
  pairs <- rows$n_pos * rows$n_neg / pmax(n, 1e-300)
  switch(
    parts$measure$name, sensitivity = rows$n_pos, specificity = rows$n_neg, scaled_brier = pairs,
    slope = pairs, observed_expected = expected_events(parts$analysis)[rows$cell],
    if (parts$measure$by_class) pairs else n
  )
}

expected_events <- function(analysis) {
  vctrs::vec_interleave(!!!each_score(analysis, function(study, cells) {
    rows <- sampled_rows(study)
    risks <- replace(rows$sampled * score_of_rows(study, 1, rows), rows$sampled == 0, 0)
    sum_by(risks, rows$group, length(cells))
  }))
}

# One imputation model serves all centres, so their imputations err together. By pool, what that
# adds to the variance of `fit`.
shared_by_imputing <- function(parts, fit) {
  imputed <- parts$analysis$imputed
  if (is.null(imputed)) {
    return(0)
  }
  centre <- imputed$pool
  weight <- (fit$weights / fit$total[parts$pool])[centre]
  error <- weight * (imputed$rows$estimate - parts$rows$mean[centre])
  error[!is.finite(error)] <- 0
  draw <- vctrs::vec_group_id(key_table(c(list(parts$pool[centre]), imputed$labels)))
  pool <- parts$pool[centre][!duplicated(draw)]
  m <- tabulate(pool, parts$pools)
  products <- sum_by(sum_by(error, draw, length(pool))^2, pool, parts$pools) -
    sum_by(error^2, parts$pool[centre], parts$pools)
  pmax(products, 0) / (m - 1) * (1 + 1 / m) * parts$scale$slope(parts$scale$back(fit$estimate))^2
}

# Where a new centre's true value lies. `tau2` is averaged over its confidence distribution, which
# is that of Cochran's Q (Nagashima, Noma and Furukawa 2019).
new_centre_range <- function(parts, number) {
  start <- random_effects_fit(parts, double(parts$pools))
  grid <- outer(pmax(start$squares, number) / start$total, c(0, 2^seq(-8, 14, 0.5)))
  fits <- lapply(seq_len(ncol(grid)), function(k) random_effects_fit(parts, grid[, k]))
  of_fits <- function(name) matrix(vapply(fits, `[[`, start$total, name), parts$pools, ncol(grid))
  below <- stats::pchisq(of_fits("squares"), pmax(number - 1, 1), lower.tail = FALSE)
  chance <- below - cbind(0 * number, below[, -ncol(grid), drop = FALSE])
  # Each chance is that of the step from the value before.
  midway <- function(x) (x + x[, c(1, seq_len(ncol(x) - 1)), drop = FALSE]) / 2
  centres <- midway(of_fits("estimate"))
  spreads <- midway(sqrt(grid + 1 / of_fits("total")))
  tail <- (1 - parts$analysis$level) / 2
  lapply(c(new_low = -1, new_high = 1), function(way) {
    beyond <- function(x) rowSums(chance * stats::pnorm(way * (centres - x) / spreads)) < tail
    bisect(start$estimate, start$estimate + way * 10 * spreads[, ncol(grid)], beyond)
  })
}

random_effects_fit <- function(parts, tau2) {
  weights <- 1 / (parts$variance + tau2[parts$pool])
  estimate <- pool_mean(parts$estimate, parts, weights)
  residuals <- parts$estimate - estimate[parts$pool]
  total <- pool_sum(weights, parts)
  squares <- pool_sum(weights * residuals^2, parts)
  list(
    estimate = estimate, weights = weights, total = total, squares = squares,
    likelihood = pool_sum(log(weights + (weights == 0)), parts) - log(total) - squares,
    slope = pool_sum((weights * residuals)^2 + weights^2 / total[parts$pool], parts) - total
  )
}

# The restricted likelihood can have two peaks, so a grid finds the higher before it is climbed.
reml_tau2 <- function(parts, halvings = 45) {
  centre <- random_effects_fit(parts, double(parts$pools))$estimate
  gaps <- ifelse(is.finite(parts$variance), parts$estimate - centre[parts$pool], 0)
  grid <- outer(4 * pool_sum(gaps^2, parts), c(0, 2^(-24:0)))
  heights <- apply(grid, 2, function(tau2) random_effects_fit(parts, tau2)$likelihood)
  best <- max.col(matrix(replace(heights, is.na(heights), -Inf), parts$pools), "first")
  low <- grid[cbind(seq_along(best), pmax(best - 1, 1))]
  high <- grid[cbind(seq_along(best), pmin(best + 1, ncol(grid)))]
  for (halving in seq_len(halvings)) {
    middle <- (low + high) / 2
    rising <- random_effects_fit(parts, middle)$slope > 0
    low <- ifelse(rising, middle, low)
    high <- ifelse(rising, high, middle)
  }
  low
}
