# Random effects over centres: REML, and Knapp and Hartung's (2003) variance. See over-pooling.R for
# what goes in and out. Out come also `tau2`, `i2` and the limits for a `new` centre.

pool_centres <- function(parts) {
  parts <- weighed_centres(parts)
  usable <- is.finite(parts$variance)
  number <- pool_sum(usable, parts)
  tau2 <- reml_tau2(parts)
  fit <- random_effects_fit(parts, tau2)
  variance <- pmax(fit$squares / (number - 1), 1) / fit$total + shared_by_imputing(parts, fit) +
    (parts$added %||% 0)
  precision <- 1 / parts$variance
  total <- pool_sum(precision, parts)
  typical <- (number - 1) * total / (total^2 - pool_sum(precision^2, parts))
  found <- list(estimate = fit$estimate, variance = replace(variance, variance < 1e-30, 0),
                tau2 = tau2, i2 = tau2 / (tau2 + typical))
  c(lapply(found, replace, number < 2, NA),
    list(new = lapply(new_centre_range(parts, number), replace, number < 3, NA),
         df = pmax(number - 1, 1), weights = fit$weights, counts = usable))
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
  lapply(c(-1, 1), function(way) {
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
