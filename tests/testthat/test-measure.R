test_that("a yes-or-no score gets its rates without a threshold", {
  rows <- transform(two_risk_rows(1), high = s > 0, grade = ordered(z > 0, labels = c("lo", "hi")))
  got <- score_summary(rows, y, c(high, grade, s))
  expect_identical(as.character(got$predictor[got$measure == "sensitivity"]), c("high", "grade"))
  expect_equal(got$estimate[got$measure == "specificity"],
               with(rows[rows$y == 0, ], c(mean(s <= 0), mean(z <= 0))))
  lower <- score_summary(rows, y, high, measures = "sensitivity", direction = "lower")
  expect_equal(lower$estimate, with(rows[rows$y == 1, ], mean(s <= 0)))
  expect_true("ppv" %in% score_compare(rows, y, c(high, grade))$measure)
  expect_identical(score_compare(rows, y, c(high, s))$measure, "auc")
})

test_that("without a level there are estimates and tests, but no intervals", {
  rows <- two_risk_rows(2)
  got <- score_summary(rows, y, old, threshold = 0.3, level = NULL)
  expect_identical(got$estimate, score_summary(rows, y, old, threshold = 0.3)$estimate)
  tests <- score_compare(rows, y, c(old, new), level = NULL)
  expect_identical(tests$p_value, score_compare(rows, y, c(old, new))$p_value)
  expect_false(any(interval_columns %in% c(names(got), names(tests))))
})

test_that("integer64 arguments are read by their value", {
  skip_if_not_installed("bit64")
  rows <- two_risk_rows(3)
  run <- function(as) {
    withr::local_seed(1)
    list(auc_interval(rows, y, s, method = "bootstrap", times = as(20)),
         roc_cutoff(rows, y, s, method = "cost", cost_fn = as(3), beta = as(2), times = as(20)),
         roc_metrics(rows, y, s, beta = as(2)), roc_points(rows, y, s, max_points = as(5)),
         pr_band(rows, y, s, n = as(5)), roc_band(rows, y, s, n = as(5), times = as(20)),
         roc_gains(rows, y, s, bins = as(4)), auc_compare(rows, y, c(s, z), margin = as(0)))
  }
  expect_identical(unwarned(run(bit64::as.integer64)), unwarned(run(as.double)))
})

test_that("a yes-or-no test is tabulated without a threshold", {
  rows <- transform(example_rows(1), a = s > 0, b = ordered(z > 0))
  titles <- c("AUC", "Sensitivity", "Specificity", "PPV", "NPV")
  expect_identical(score_table(score_summary(rows, y, c(a, b)))$Measure, titles)
  expect_identical(score_table(score_compare(rows, y, c(a, b)))$Measure, titles)
  expect_refused(auc_exact(rows, y, factor(ifelse(a, "{a}", "}{"))), "==\\s\"[}][{]\"")
})
