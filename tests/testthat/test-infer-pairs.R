normal_studies <- function(studies, n_pos, n_neg, auc) {
  y <- rep(rep(1:0, c(n_pos, n_neg)), studies)
  score <- function() rnorm(length(y), y * sqrt(2) * qnorm(auc))
  data.frame(study = rep(seq_len(studies), each = n_pos + n_neg), y, s = score(), z = score())
}

test_that("a few cases get the further of the logit, Newcombe's and the beta limits", {
  rows <- data.frame(y = rep(0:1, c(100, 4)), s = c(1:100, 80.5, 85.5, 88.5, 95.5))
  got <- expect_silent(auc_interval(rows, y, s))
  centre <- (4 * got$auc + 0.5) / 5
  variance <- ((4 * got$std_error)^2 + (got$auc - 0.5)^2) / 25 * (1 + 4 / 16)
  trials <- centre * (1 - centre) / variance - 1
  newcombe <- function(theta) {
    (got$auc - theta)^2 - qnorm(0.975)^2 * theta * (1 - theta) / 400 *
      (1 + 51 * (1 - theta) / (2 - theta) + 51 * theta / (1 + theta))
  }
  limits <- rbind(
    qbeta(c(0.025, 0.975), centre * trials, (1 - centre) * trials),
    vapply(0:1, function(end) uniroot(newcombe, sort(c(got$auc, end)), tol = 1e-12)$root, 0)
  )
  expect_equal(c(got$conf_low, got$conf_high), range(limits))
  expect_equal(score_summary(rows, y, s, measures = "gini")$conf_low, 2 * got$conf_low - 1)
  expect_lte(auc_interval(rows, y, s, cluster = seq_len(104))$conf_low, got$conf_low)
})

test_that("large classes that overlap keep the logit interval", {
  rows <- withr::with_seed(1, normal_studies(1, 80, 300, 0.8))
  got <- auc_interval(rows, y, s)
  half <- qnorm(0.975) * got$std_error / got$auc / (1 - got$auc)
  expect_equal(c(got$conf_low, got$conf_high), plogis(qlogis(got$auc) + c(-half, half)))
})

test_that("three cases hold the level of intervals and tests", {
  withr::local_seed(1)
  rows <- normal_studies(1000, 3, 60, 0.8)
  covered <- function(got) mean(got$conf_low < 0.8 & got$conf_high > 0.8)
  expect_gt(covered(auc_interval(rows, y, s, by = study)), 0.94)
  expect_gt(covered(c_index(rows, y, s, by = study)), 0.94)
  expect_lt(mean(unwarned(auc_compare(rows, y, c(s, z), by = study))$p_value < 0.05, na.rm = TRUE),
            0.07)
  arms <- rbind(cbind(rows, arm = 1), cbind(normal_studies(1000, 40, 40, 0.8), arm = 2))
  tests <- auc_compare(arms, y, s, between = arm, by = study)
  expect_lt(mean(tests$p_value < 0.05), 0.06)
  expect_identical(tests$p_value < 0.05, tests$conf_low > 0 | tests$conf_high < 0)
})

test_that("two rare flags that no case has are not known to be alike", {
  rows <- data.frame(y = rep(1:0, c(20, 200)), a = 1:220 %in% 21:24, b = 1:220 %in% 23:28)
  got <- auc_compare(rows, y, c(a, b))
  expect_lt(got$std_error, 0.01)
  expect_gt(got$conf_high, 0.05)
})

test_that("no row contradicts itself", {
  rows <- data.frame(y = c(0, 0, 1, 0, 1, 1), s = 1:6, z = 6:1)
  expect_identical(auc_compare(rows, y, c(z, s))$conf_high, 1)
  alike <- expect_warned(auc_compare(rows, y, c(s, s^2), margin = -0.05, alternative = "greater"),
                         "rank the rows alike")
  expect_identical(c(alike$p_value, alike$conf_low), c(NA_real_, NA))
  none <- score_summary(rows, y, s, threshold = 7, measures = "ppv")
  expect_identical(c(none$estimate, none$std_error), c(NA_real_, NA))
})

test_that("a paired difference with few misplaced rows inverts its score test", {
  rows <- withr::with_seed(2, normal_studies(1, 10, 10, 0.9))
  got <- auc_compare(rows, y, c(s, z))
  statistic <- function(null) {
    grown <- max(abs(null) - abs(got$difference), 0) * (1 / 10 + 1 / 10) / 7
    (got$difference - null) / sqrt(got$std_error^2 + grown)
  }
  expect_equal(c(statistic(got$conf_low), statistic(got$conf_high)), qnorm(c(0.975, 0.025)))
  expect_equal(got$statistic, got$difference / got$std_error)
  for (null in c(got$conf_low, got$conf_high)) {
    expect_equal(auc_compare(rows, y, c(s, z), margin = null)$p_value, 0.05)
  }
  # Two scores that both separate ten rows from ten are not known to be equal.
  perfect <- auc_compare(rows, y, c(a = s + 99 * y, b = z + 99 * y))
  expect_equal(c(perfect$conf_high, perfect$p_value), c(qnorm(0.975)^2 * 0.2 / 7, 1))
  expect_identical(auc_compare(rows, y, c(s, exp(s)))$conf_high, 0)
})

test_that("the interval of a true paired difference holds with few cases", {
  withr::local_seed(1)
  rows <- transform(normal_studies(800, 8, 16, 0.9), z = 0.8 * s + 0.6 * z + 0.4 * y)
  shifts <- sqrt(2) * qnorm(0.9) * c(1, 1.4) + c(0, 0.4)
  rows[c("p", "q")] <- Map(function(x, shift) plogis(shift * x - shift^2 / 2 - log(2)),
                           rows[c("s", "z")], shifts)
  gained <- function(f) diff(f(pnorm(shifts / 2)))
  truth <- c(auc = diff(pnorm(shifts / sqrt(2))), npv = gained(function(r) 2 * r / (1 + r)),
             net_benefit = gained(function(r) (2 * r - 1) / 3))
  got <- unwarned(score_compare(rows, y, c(p, q), measures = names(truth), threshold = 1 / 3,
                                by = study))
  covered <- got$conf_low <= truth[got$measure] & truth[got$measure] <= got$conf_high
  expect_gt(min(tapply(covered, got$measure, mean, na.rm = TRUE)), 0.93)
})
