# Tests on the sets of infer-sets.R. Each function returns a row for each test, with its `set` and
# whether it is `degenerate`: a difference that has no variance.

contrast_tests <- function(sets, test) {
  k <- length(sets$names)
  pairs <- which(lower.tri(diag(k)), arr.ind = TRUE)
  pairs <- pairs[test$contrast == "pairwise" | pairs[, 2] == 1, , drop = FALSE]
  set <- rep(seq_along(sets$group), each = nrow(pairs))
  first <- rep_len(pairs[, 1], length(set))
  second <- rep_len(pairs[, 2], length(set))
  difference <- sets$estimate[cbind(first, set)] - sets$estimate[cbind(second, set)]
  variance <- sets$variance[cbind(first, second, set)]
  flat <- is_zero_variance(variance, sets$units[set])
  alike <- flat & sets$paired & is_no_difference(difference)

  std_error <- sqrt(replace(variance, flat, 0))
  z <- z_test(difference, replace(std_error, flat & !alike, NA), test)
  z$statistic[alike] <- 0
  z$p_value[alike] <- 1
  vctrs::data_frame(
    set = set, first = sets$names[first], second = sets$names[second], difference = difference,
    std_error = std_error, z, df = NA_real_, degenerate = flat & !alike
  )
}

is_no_difference <- function(difference) {
  abs(difference) < 1e-13
}

z_test <- function(estimate, std_error, test) {
  z <- (estimate - test$margin) / std_error
  sides <- if (test$alternative == "two.sided") 2 else 1
  reach <- stats::qnorm((1 - test$level) / sides, lower.tail = FALSE) * std_error
  unbounded <- ifelse(is.na(reach), NA_real_, Inf)
  vctrs::data_frame(
    conf_low = estimate - if (test$alternative == "less") unbounded else reach,
    conf_high = estimate + if (test$alternative == "greater") unbounded else reach,
    statistic = z,
    p_value = sides * stats::pnorm(switch(test$alternative, less = z, greater = -z, -abs(z)))
  )
}

omnibus_tests <- function(sets) {
  tests <- vapply(seq_along(sets$group), function(set) {
    omnibus_test(sets$estimate[, set], sets$variance[, , set], sets$units[[set]], sets$paired)
  }, c(statistic = 0, df = 0, degenerate = 0))
  statistic <- unname(tests["statistic", ])
  df <- unname(tests["df", ])
  vctrs::data_frame(
    set = seq_along(sets$group), first = NA_character_, second = NA_character_,
    difference = NA_real_, std_error = NA_real_, conf_low = NA_real_, conf_high = NA_real_,
    statistic = statistic, df = df,
    p_value = replace(stats::pchisq(statistic, df, lower.tail = FALSE), df %in% 0, 1),
    degenerate = unname(tests["degenerate", ] == 1)
  )
}

# Wald's test that all differences from the first area are zero, within the directions that vary.
omnibus_test <- function(estimate, variance, units, paired) {
  diag(variance) <- 0
  if (anyNA(variance)) {
    return(c(NA, NA, 0))
  }
  variance[is_zero_variance(variance, units)] <- 0
  covariance <- (outer(variance[-1, 1], variance[-1, 1], `+`) - variance[-1, -1]) / 2
  axes <- eigen(covariance, symmetric = TRUE)
  along <- drop(crossprod(axes$vectors, estimate[-1] - estimate[[1]]))
  varies <- axes$values > 1e-12 * max(axes$values)
  settled <- abs(along[!varies]) <= 1e-13 + 1e-5 * sqrt(max(axes$values, 0))
  if (!all(settled) || (!paired && !any(varies))) {
    return(c(NA, NA, 1))
  }
  c(sum(along[varies]^2 / axes$values[varies]), sum(varies), 0)
}
