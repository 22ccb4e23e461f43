rows <- example_rows(1, 20)

test_that("weights must be finite and non-negative", {
  for (bad in c(-1, NA, NaN, Inf)) {
    expect_refused(auc_exact(rows, y, s, weights = replace(w, 7, bad)), "non-negative.*row\\s7")
  }
  expect_refused(auc_exact(rows, y, s, weights = factor(count)), "factor")
  expect_refused(auc_exact(rows, y, s, weights = w * 1e307), "1e300")
  expect_refused(auc_exact(rows, y, s, weights = 2), "each of the 20 rows")
})

test_that("an interval needs to know what the weights are", {
  expect_refused(auc_interval(rows, y, s, weights = count), "weight_type")
  expect_refused(roc_metrics(rows, y, s, weights = count, level = 0.9), "weight_type")
  expect_refused(roc_cutoff(rows, y, s, weights = count, times = 20), "weight_type")
  expect_refused(pr_area(rows, y, s, weights = count, level = 0.9), "weight_type")
  expect_refused(auc_interval(rows, y, s, weights = w, weight_type = "frequency"), "whole")
  expect_refused(auc_interval(rows, y, s, weight_type = "survey"), "sampling")
})

test_that("hardhat's classes state their own type", {
  skip_if_not_installed("hardhat")
  interval <- function(w, ...) auc_interval(rows, y, s, weights = !!w, ...)$std_error
  frequency <- hardhat::frequency_weights(rows$count)
  expect_identical(interval(frequency), interval(rows$count, weight_type = "frequency"))
  expect_identical(interval(hardhat::importance_weights(rows$count)),
                   interval(rows$count, weight_type = "sampling"))
  expect_refused(interval(frequency, weight_type = "sampling"), "holds \"frequency\"")
})
