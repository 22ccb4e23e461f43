fitted_rows <- function(seed, n = 150) {
  withr::local_seed(seed)
  rows <- data.frame(matrix(rnorm(6 * n), n), y = 0:1, site = rep(1:2, each = n / 2), w = 1:3)
  fit <- function(formula) fitted(glm(formula, binomial, rows))
  transform(rows, small = fit(y ~ X1), big = fit(y ~ X1 + X2 + X3 + X4), other = fit(y ~ X5 + X6),
            weighted = fitted(glm(y ~ X1 + X2, binomial, rows, weights = rows$w)))
}

test_that("fitted values are recognised on their own rows, and only there", {
  for (seed in 1:10) {
    rows <- fitted_rows(seed)
    expect_identical(are_fitted(study_of(rows, y, c(big, plogis(X1), X1, weighted))),
                     c(TRUE, FALSE, FALSE, FALSE))
    expect_true(are_fitted(study_of(rows, y, weighted, weights = w)))
    expect_false(are_fitted(study_of(transform(rows, y = sample(y)), y, big)))
  }
  expect_output(print(auc_interval(rows, y, big, by = site)), "pparent")
})

test_that("nested models on their own rows get no test", {
  rows <- fitted_rows(1)
  tests <- expect_warned(auc_compare(rows, y, c(small, big, other)), "nested")
  expect_identical(is.na(tests$p_value), c(TRUE, FALSE, FALSE))
  expect_identical(is.na(tests$conf_low), is.na(tests$p_value))
  expect_false(anyNA(tests$difference))
  withheld <- function(result) all(is.na(expect_warned(result, "nested")$p_value))
  expect_true(withheld(auc_compare(rows, y, c(X2, big))))
  expect_true(withheld(auc_compare(rows, y, c(qlogis(small), qlogis(big)))))
  expect_true(withheld(auc_compare(rows, y, c(small, other, big), contrast = "omnibus")))
  expect_true(withheld(score_compare(rows, y, c(small, big), threshold = 0.5)))
  stacked <- rbind(cbind(rows, set = "train"), cbind(transform(rows, y = rev(y)), set = "test"))
  by_set <- expect_warned(auc_compare(stacked, y, c(small, big), by = set), "train")
  expect_identical(is.na(by_set$p_value), c(FALSE, TRUE))
})
