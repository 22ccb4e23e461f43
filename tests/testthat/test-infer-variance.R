site_rows <- function(sizes, seed = 1) {
  withr::local_seed(seed)
  y <- rep(0:1, sum(sizes) / 2)
  data.frame(y, s = y + rnorm(length(y)), z = y + rnorm(length(y)),
             site = rep(seq_along(sizes), sizes))
}

# How many standard errors an interval reaches on the logit scale.
reach_of <- function(result) {
  (qlogis(result$conf_high) - qlogis(result$auc)) * result$auc * (1 - result$auc) / result$std_error
}

test_that("equal clusters have Student's t on one degree of freedom fewer than there are", {
  rows <- site_rows(rep(30, 4))
  expect_equal(reach_of(auc_interval(rows, y, s, cluster = site)), qt(0.975, 3))
  test <- auc_compare(rows, y, c(s, z), cluster = site)
  expect_equal(test$df, 3)
  expect_equal(test$p_value, 2 * pt(-abs(test$difference) / test$std_error, 3))
  wald <- auc_interval(rows, y, s, cluster = site, method = "wald")
  expect_equal(wald$auc - wald$conf_low, qnorm(0.975) * wald$std_error)
})

test_that("unequal clusters and groups count as fewer", {
  sizes <- c(10, 10, 20, 40, 80)
  rows <- site_rows(sizes)
  reach <- function(weights) {
    effective <- sum(weights)^2 / sum(weights^2)
    qt(0.975, effective - 1) * sqrt(effective / (effective - 1) * 4 / 5)
  }
  expect_equal(reach_of(auc_interval(rows, y, s, cluster = site)), reach(sizes))
  expect_equal(reach_of(auc_within(rows, y, s, within = site, average = "cases", level = 0.95)),
               reach(sizes))
})

test_that("only uneven sampling weights lengthen the interval of independent rows", {
  rows <- example_rows(1)
  reach <- function(w) reach_of(auc_interval(rows, y, z, weights = !!w, weight_type = "sampling"))
  expect_equal(reach(rep(0.3, 60)), qnorm(0.975))
  expect_gt(reach(rows$w), qnorm(0.975))
  # With every negative alike, only the positives vary.
  rows$z[rows$y == 0] <- 0.5
  w <- rows$w[rows$y == 1]^3
  m <- length(w)
  df <- (m - 1) / (m * sum(w^4) / sum(w^2)^2 - 1)
  expect_equal(reach(rows$w^3), qt(0.975, df) * sqrt((m - 1) / m / (1 - sum(w^2) / sum(w)^2)))
})

test_that("percentiles are stretched as a margin is", {
  bounds <- list(low = c(0.6, 0.6), high = c(0.8, 0.8))
  wide <- widen_percentiles(c(0.7, 0.7), bounds, list(df = c(Inf, 3), inflation = c(1, 4)), 0.95)
  stretch <- c(1, 2 * qt(0.975, 3) / qnorm(0.975))
  expect_equal(qlogis(wide$low) - qlogis(0.7), stretch * (qlogis(0.6) - qlogis(0.7)))
  expect_equal(qlogis(wide$high) - qlogis(0.7), stretch * (qlogis(0.8) - qlogis(0.7)))
})

test_that("the omnibus test of equal levels is an analysis of variance of their AUCs", {
  rows <- site_rows(rep(30, 6))
  each <- auc_interval(rows, y, s, by = site)
  variances <- each$std_error^2
  centring <- (diag(6) - 1 / 6) %*% diag(variances)
  box <- sum(diag(centring))^2 / sum(diag(centring %*% centring))
  test <- auc_compare(rows, y, s, between = site, contrast = "omnibus")
  p_value <- function(df) pchisq(df * var(each$auc) / mean(variances), df, lower.tail = FALSE)
  own_df <- vapply(split(rows, rows$site), function(site) {
    wins <- oracle_wins(site$y, site$s)
    parts <- c(var(rowMeans(wins)), var(colMeans(wins)))
    14 * sum(parts)^2 / sum(parts^2)
  }, 0)
  expect_equal(test$p_value, p_value(1 / weighted.mean(1 / c(box, 5), c(1, 30 * mean(1 / own_df)))))
  expect_equal(test$p_value, pchisq(test$statistic, test$df, lower.tail = FALSE))
})

test_that("in one pooled stratum, the smaller class sets the corrections", {
  spread <- spread_of(new_moments(0.01, 8, units_neg = 1e6, units = 2e6, pooled = TRUE))
  expect_equal(c(spread$variance, spread$inflation, spread$df), c(0.01, 8 / 7, 7), tolerance = 1e-4)
})
