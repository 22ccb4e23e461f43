fold_rows <- function(seed) {
  transform(example_rows(seed, 240), fold = rep(1:8, 30)) # nolint: object_usage. It is a helper.
}

fold_aucs <- function(rows, scores) {
  t(matrix(auc_exact(rows, "y", tidyselect::all_of(scores), by = "fold")$auc, length(scores)))
}

test_that("equal groups give the paired t-test, and Hotelling's test of several scores", {
  rows <- fold_rows(1)
  each <- fold_aucs(rows, c("s", "z", "w"))
  compare <- function(...) auc_compare(rows, y, ..., within = fold, average = "equal")
  test <- t.test(each[, 2], each[, 1], paired = TRUE, mu = -0.1, alternative = "greater")
  result <- compare(c(s, z), margin = -0.1, alternative = "greater")
  expect_equal(
    unlist(result[c("difference", "std_error", "statistic", "df", "p_value", "conf_low")]),
    c(test$estimate, test$stderr, test$statistic, test$parameter, test$p.value, test$conf.int[[1]]),
    ignore_attr = TRUE
  )
  hotelling <- anova(lm(each[, -1] - each[, 1] ~ 1))
  expect_equal(compare(c(s, z, w), contrast = "omnibus")$p_value, hotelling[["Pr(>F)"]][[1]])
})

test_that("the areas are those of auc_within() on the rows that every score has", {
  rows <- fold_rows(2)
  rows$z[1:3] <- NA
  for (average in c("pairs", "equal", "rows", "cases")) {
    result <- expect_warned(
      auc_compare(rows, y, c(s, z), within = fold, average = average, by = site, weights = w,
                  weight_type = "sampling"),
      "3 rows"
    )
    each <- auc_within(rows[-(1:3), ], y, c(s, z), within = fold, average = average, by = site,
                       weights = w)
    expect_equal(c(rbind(result$auc_second, result$auc_first)), each$auc)
  }
})

test_that("the standard error is that of a weighted mean of differences", {
  rows <- fold_rows(3)
  difference <- drop(fold_aucs(rows, c("s", "z")) %*% c(-1, 1))
  cases <- tapply(rows$y, rows$fold, sum)
  residual <- cases * (difference - weighted.mean(difference, cases)) / mean(cases)
  lone <- transform(rows[rows$y == 1, ], fold = 9)
  result <- auc_compare(rbind(rows, lone), y, c(s, z), within = fold, average = "cases")
  expect_equal(result$std_error, t.test(residual)$stderr)
  expect_equal(c(result$n_pos, result$n_neg), c(sum(rows$y), sum(1 - rows$y)))
})

test_that("too few groups give NA, and scores that rank alike a p-value of 1", {
  rows <- fold_rows(4)
  compare <- function(rows, ...) auc_compare(rows, y, c(s, z), within = fold, ...)
  for (contrast in c("pairwise", "omnibus")) {
    one <- expect_warned(compare(rows[rows$fold == 1, ], contrast = contrast), "one group")
    none <- expect_warned(compare(transform(rows, fold = y), contrast = contrast), "No group")
    expect_identical(c(one$p_value, none$p_value), c(NA_real_, NA_real_))
    expect_identical(compare(transform(rows, z = s + fold), contrast = contrast)$p_value, 1)
  }
})

test_that("within is refused beside another design", {
  rows <- fold_rows(5)
  compare <- function(...) auc_compare(rows, y, c(s, z), ...)
  expect_refused(compare(within = fold, between = site), "between")
  expect_refused(compare(within = fold, cluster = patient), "cluster")
  expect_refused(compare(within = fold, tpr = c(0.8, 1)), "tpr")
  expect_refused(compare(within = fold, method = "bootstrap"), "bootstrap")
  expect_refused(compare(within = fold, average = "mean"), "average")
  expect_refused(compare(average = "equal"), "without `within`")
  expect_refused(auc_compare(rows, y, s, within = fold), "nothing to compare")
})
