# Random effects over centres: REML, and Knapp and Hartung's (2003) variance. See over-pooling.R for
# what goes in and out; `tau2` and `i2` come out too.

pool_centres <- function(parts) {
  parts$variance <- with_borrowed_variances(parts)
  usable <- is.finite(parts$estimate) & !is.na(parts$variance)
  number <- pool_sum(usable, parts)
  # An unusable centre weighs nothing.
  parts$estimate[!usable] <- 0
  parts$variance[!usable] <- Inf
  tau2 <- replace(reml_tau2(parts), number < 2, NA)
  fit <- random_effects_fit(parts, replace(tau2, is.na(tau2), 0))
  precision <- 1 / parts$variance
  total <- pool_sum(precision, parts)
  typical <- (number - 1) * total / (total^2 - pool_sum(precision^2, parts))
  list(
    estimate = replace(fit$estimate, number < 2, NA), df = number - 1, weights = fit$weights,
    variance = replace(pmax(fit$squares / (number - 1), 1) / fit$total, number < 2, NA),
    counts = usable, tau2 = tau2, i2 = tau2 / (tau2 + typical),
    doubts = list(list(
      affected = pool_mean(parts$fewest < 10, parts, fit$weights) > 0.25,
      message = c(
        "Much of the weight is on centres with fewer than 10 rows in a class {where}.",
        i = "Their variances follow their estimates, which biases the pooled one.",
        i = "Merge small centres, or name the centre in {.arg cluster} and leave {.arg over} out."
      )
    ))
  )
}

# A centre whose variance is 0 or unknown by chance would take all the weight, or none. It gets what
# the others have at its size; where none has any, all weigh alike and only their spread counts.
with_borrowed_variances <- function(parts) {
  known <- is.finite(parts$estimate) & parts$variance > 0 & is.finite(parts$variance)
  size <- pmax(parts$fewest, 1)
  borrowed <- pool_mean(parts$variance * size, parts, as.double(known))[parts$pool] / size
  ifelse(known, parts$variance, replace(borrowed, is.na(borrowed), no_variance))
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
