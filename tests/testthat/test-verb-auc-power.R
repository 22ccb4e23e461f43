test_that("one AUC agrees with pROC", {
  skip_if_not_installed("pROC")
  theirs <- pROC::power.roc.test(auc = 0.73, power = 0.9, kappa = 1.7)
  ours <- auc_power(0.73, power = 0.9, ratio = 1.7)
  expect_equal(c(ours$n_pos, ours$n_neg), c(theirs$ncases, theirs$ncontrols))
  theirs <- pROC::power.roc.test(auc = 0.7, ncases = 30, ncontrols = 60, alternative = "one.sided")
  expect_equal(auc_power(0.7, 30, ratio = 2, alternative = "greater")$power, theirs$power)
})

test_that("the three ways to solve are each other's inverse", {
  for (design in list(list(), list(auc_null = 0.7, correlation = 0.5, ratio = 3))) {
    solve <- function(...) do.call(auc_power, c(list(...), design))
    n <- solve(auc = c(0.75, 0.85), power = 0.8)$n_pos
    expect_equal(solve(auc = c(0.75, 0.85), n_pos = n)$power, c(0.8, 0.8))
    expect_equal(solve(n_pos = n, power = 0.8)$auc, c(0.75, 0.85))
  }
  expect_equal(auc_power(n_pos = 40, power = 0.8, alternative = "less")$auc,
               1 - auc_power(n_pos = 40, power = 0.8, alternative = "greater")$auc)
})

test_that("a paired design needs 2 (1 - correlation) times the rows of a one-sample design", {
  n_pos <- function(...) auc_power(0.801, power = 0.8, auc_null = 0.8, ...)$n_pos
  expect_equal(n_pos(correlation = 0.75) / n_pos(), 0.5, tolerance = 1e-3)
})

test_that("impossible questions are refused", {
  expect_refused(auc_power(0.7), "exactly two")
  expect_refused(auc_power(0.7, 20, 0.8), "exactly two")
  expect_refused(auc_power(70, 20), "auc")
  expect_refused(auc_power(0.5, power = 0.8), "differ")
  expect_refused(auc_power(0.4, power = 0.8, alternative = "greater"), "direction")
  expect_refused(auc_power(n_pos = 1, power = 0.99), "No AUC")
  expect_refused(auc_power(c(0.6, 0.7), 1:3), "as many")
})
