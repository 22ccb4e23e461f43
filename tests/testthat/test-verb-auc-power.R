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

test_that("a paired design is symmetric, and has the variance of placements", {
  n_pos <- function(a, b, ...) auc_power(a, power = 0.8, auc_null = b, correlation = 0.6, ...)$n_pos
  expect_equal(n_pos(0.9, 0.8), n_pos(0.8, 0.9))
  expect_equal(n_pos(0.9, 0.8, alternative = "greater"), n_pos(0.8, 0.9, alternative = "less"))
  sd <- vapply(c(0.9, 0.8), function(auc) {
    sqrt(mean((pnorm(qnorm(ppoints(1e5)) + sqrt(2) * qnorm(auc)) - auc)^2))
  }, 0)
  variance <- (sum(sd^2) - 2 * 0.6 * prod(sd)) * (1 + 1 / 3)
  expect_equal(n_pos(0.9, 0.8, ratio = 3), sum(qnorm(c(0.975, 0.8)))^2 * variance / 0.01,
               tolerance = 1e-4)
})

test_that("several ratios give a row each, whatever is solved for", {
  questions <- list(list(auc = 0.8, power = 0.8), list(auc = 0.7, n_pos = 30, correlation = 0.5),
                    list(n_pos = 30, power = 0.8))
  for (question in questions) {
    solve <- function(ratio) plain_tibble(do.call(auc_power, c(question, list(ratio = ratio))))
    expect_equal(solve(c(1, 3)), rbind(solve(1), solve(3)))
  }
  expect_refused(auc_power(c(0.7, 0.8), 20, ratio = 1:3), "as many")
  expect_refused(auc_power(0.7, 20, ratio = c(1, 0)), "ratio")
  expect_refused(auc_power(0.7, 20, ratio = NULL), "ratio")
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
