# Random effects over centres: REML, and Knapp and Hartung's (2003) variance. See over-pooling.R for
# what goes in and out; `tau2` and `i2` come out too.

pool_centres <- function(parts) {
  known <- is.finite(parts$estimate) & parts$variance > 0 & is.finite(parts$variance)
  by_size <- variances_by_size(parts, known)
  usable <- is.finite(parts$estimate)
  number <- pool_sum(usable, parts)
  # A variance that is 0 or unknown by chance would give its centre all the weight, or none.
  parts$variance <- replace(ifelse(known, parts$variance, by_size), !usable, Inf)
  parts$estimate[!usable] <- 0
  tau2 <- reml_tau2(parts)
  fit <- random_effects_fit(parts, tau2)
  variance <- pmax(fit$squares / (number - 1), 1) / fit$total
  precision <- 1 / parts$variance
  total <- pool_sum(precision, parts)
  typical <- (number - 1) * total / (total^2 - pool_sum(precision^2, parts))
  found <- list(estimate = fit$estimate, variance = variance, tau2 = tau2,
                i2 = tau2 / (tau2 + typical))
  shift <- fit$estimate - pool_mean(parts$estimate, parts, usable / (by_size + tau2[parts$pool]))
  c(lapply(found, replace, number < 2, NA), list(
    df = pmax(number - 1, 1), weights = fit$weights, counts = usable,
    doubt = list(
      affected = shift^2 > variance / 2 | pool_mean(are_few(parts$fewest), parts,
                                                    fit$weights) > 0.5,
      message = c(
        "The centres are too small for random effects {where}.",
        i = "Their variances follow their estimates, so the pooled one is biased and the intervals
             may be too narrow.",
        i = "Merge small centres, or name the centre in {.arg cluster} and leave {.arg over} out."
      )
    )
  ))
}

# The variance that each centre would have from its size alone, by those whose variance is `known`.
# Where none is, all weigh alike and only their differences count.
variances_by_size <- function(parts, known) {
  size <- pmax(parts$fewest, 1)
  variance <- pool_mean(parts$variance * size, parts, as.double(known))[parts$pool] / size
  replace(variance, is.na(variance), no_variance)
}

no_variance <- 1e-40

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
reml_tau2 <- function(parts) {
  centre <- random_effects_fit(parts, double(parts$pools))$estimate
  gaps <- ifelse(is.finite(parts$variance), parts$estimate - centre[parts$pool], 0)
  grid <- outer(4 * pool_sum(gaps^2, parts), c(0, 2^(-24:0)))
  heights <- apply(grid, 2, function(tau2) random_effects_fit(parts, tau2)$likelihood)
  best <- max.col(matrix(replace(heights, is.na(heights), -Inf), parts$pools), "first")
  low <- grid[cbind(seq_along(best), pmax(best - 1, 1))]
  high <- grid[cbind(seq_along(best), pmin(best + 1, ncol(grid)))]
  for (halving in seq_len(45)) {
    middle <- (low + high) / 2
    rising <- random_effects_fit(parts, middle)$slope > 0
    low <- ifelse(rising, middle, low)
    high <- ifelse(rising, high, middle)
  }
  low
}
