# One test that all the estimates of a set are equal. ?"exactroc-inference" has the formulas.

# Laid out as contrast_tests() is.
omnibus_tests <- function(sets, test) {
  tests <- if (sets$paired) paired_omnibus(sets) else independent_omnibus(sets)
  if (!sets$paired && length(sets$names) == 2) {
    tests$p_value <- contrast_tests(sets, test)$p_value
    tests$statistic <- ifelse(
      tests$p_value > 0, stats::qchisq(tests$p_value, 1, lower.tail = FALSE), tests$statistic
    )
  }
  none <- rep(NA_integer_, length(sets$group))
  c(tests, list(
    set = seq_along(sets$group), first = none, second = none, std_error = as.double(none),
    conf_low = as.double(none), conf_high = as.double(none)
  ))
}

# Wald's statistic, referred to Hotelling's distribution.
paired_omnibus <- function(sets) {
  k <- length(sets$names)
  variance <- array(sets$spread$variance, c(k, k, length(sets$group)))
  tests <- vapply(seq_along(sets$group), function(set) {
    wald_statistic(sets$estimate[, set], variance[, , set])
  }, double(3))
  statistic <- tests[1, ]
  df <- tests[2, ]
  over_pairs <- function(values) {
    colMeans(matrix(values, nrow = k * k)[which(lower.tri(diag(k))), , drop = FALSE])
  }
  left <- 1 / over_pairs(1 / sets$spread$variance_df) - df + 1
  scaled <- statistic / over_pairs(sets$spread$inflation) * left / (left + df - 1) / df
  noise <- pmax.int((df - 1) / df / left, over_pairs(1 / sets$spread$df) * (left + df - 1) / left)
  p_value <- rep(NA_real_, length(df))
  known <- which(df > 0 & left > 0)
  p_value[known] <- stats::pf(scaled[known], df[known], 1 / noise[known], lower.tail = FALSE)
  list(
    statistic = statistic, df = df, p_value = replace(p_value, df %in% 0, 1),
    degenerate = tests[3, ] == 1
  )
}

# Of all differences from the first estimate, within the directions that vary. Returns the
# statistic, the number of those directions, and whether the test is degenerate.
wald_statistic <- function(estimate, variance) {
  diag(variance) <- 0
  if (anyNA(variance)) {
    return(c(NA, NA, 0))
  }
  covariance <- (outer(variance[-1, 1], variance[-1, 1], `+`) - variance[-1, -1]) / 2
  axes <- eigen(covariance, symmetric = TRUE)
  along <- drop(crossprod(axes$vectors, estimate[-1] - estimate[[1]]))
  varies <- axes$values > 1e-12 * max(axes$values)
  settled <- abs(along[!varies]) <= 1e-13 + 1e-5 * sqrt(max(axes$values, 0))
  if (!all(settled)) {
    return(c(NA, NA, 1))
  }
  c(sum(along[varies]^2 / axes$values[varies]), sum(varies), 0)
}

# Levels are weighted by their sizes. Weights from their variances would favour those whose AUC is
# high by chance, since the two are estimated together.
independent_omnibus <- function(sets) {
  k <- length(sets$names)
  spread <- lapply(sets$spread, matrix, nrow = k)
  each <- function(by_set) rep(by_set, each = k)
  size <- pair_size(spread)
  share <- size / each(colSums(size))
  centre <- each(colSums(share * sets$estimate))
  between <- colSums(share * (sets$estimate - centre)^2)

  part <- share * spread$variance * spread$inflation * unequal_inflation(sets, centre)
  expected <- colSums((1 - share) * part)
  part <- part / each(expected)
  box <- colSums((1 - 2 * share) * part^2) + colSums(share * part)^2
  # The variances of small levels differ mostly by chance, which Box's formula takes as real.
  trust <- 1 / (1 + 30 * colMeans(1 / spread$variance_df))
  df <- 1 / (trust * box + (1 - trust) / (k - 1))
  noise <- colSums(((1 - share) * part)^2 / spread$df)
  degenerate <- expected %in% 0
  log_p <- stats::pf(replace(between / expected, degenerate, NA), df, 1 / noise,
                     lower.tail = FALSE, log.p = TRUE)
  log_p[is.na(log_p)] <- NA
  list(
    statistic = stats::qchisq(log_p, k - 1, lower.tail = FALSE, log.p = TRUE),
    df = replace(rep(k - 1, length(log_p)), is.na(log_p), NA), p_value = exp(log_p),
    degenerate = degenerate
  )
}
