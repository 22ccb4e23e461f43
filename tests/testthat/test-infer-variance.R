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

test_that("stretched percentiles of a normal logit are Student's interval", {
  withr::local_seed(1)
  logits <- rnorm(4, 1, 0.3)
  # A bootstrap of their mean has the variance with n, not n - 1, below the line.
  drawn <- qnorm(c(0.025, 0.975), mean(logits), sqrt(mean((logits - mean(logits))^2) / 4))
  spread <- spread_of(c(new_moments(1, 4, clustered = TRUE), variance = 1))
  wide <- widen_percentiles(plogis(mean(logits)), list(low = plogis(drawn[[1]]),
                                                      high = plogis(drawn[[2]])), spread, 0.95)
  expect_equal(qlogis(c(wide$low, wide$high)), c(t.test(logits)$conf.int))
})

test_that("the omnibus test of equally precise levels is the usual test of heterogeneity", {
  rows <- site_rows(30)
  # The same rows with the classes swapped have the other AUC and the same variance.
  levels <- do.call(rbind, lapply(1:5, function(i) transform(rows, site = i, y = (y + i) %% 2)))
  each <- auc_interval(levels, y, s, by = site)
  cochran <- sum(((each$auc - mean(each$auc)) / each$std_error)^2)
  test <- auc_compare(levels, y, s, between = site, contrast = "omnibus")
  expect_equal(c(test$statistic, test$df), c(cochran, 4))
})

test_that("the omnibus test of large levels has the tail of its quadratic form", {
  withr::local_seed(1)
  sizes <- c(1000, 2000, 8000)
  rows <- transform(site_rows(sizes), s = s + y * (site == 1) * 0.2)
  each <- auc_interval(rows, y, s, by = site)
  scatter <- function(auc) colSums(sizes * (auc - rep(colSums(sizes * auc) / 11000, each = 3))^2)
  null <- scatter(matrix(rnorm(3e5, 0, each$std_error), 3))
  expect_equal(auc_compare(rows, y, s, between = site, contrast = "omnibus")$p_value /
                 mean(null >= scatter(cbind(each$auc))), 1, tolerance = 0.1)
})

test_that("in one pooled stratum, the smaller class sets the corrections", {
  spread <- spread_of(new_moments(0.01, 8, units_neg = 1e6, units = 2e6, pooled = TRUE))
  expect_equal(c(spread$variance, spread$inflation, spread$df), c(0.01, 8 / 7, 7), tolerance = 1e-4)
})
