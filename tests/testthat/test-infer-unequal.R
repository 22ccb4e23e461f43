cohorts <- function(sizes, seed, shift = 1.8) {
  withr::local_seed(seed)
  y <- rep_len(0:1, sum(sizes))
  data.frame(y, s = rnorm(length(y), shift * y), arm = rep(seq_along(sizes), sizes))
}

test_that("a small cohort against a large one joins their own intervals", {
  rows <- cohorts(c(600, 30), 2)
  each <- auc_interval(rows, y, s, by = arm)
  test <- auc_compare(rows, y, s, between = arm)
  down <- each$auc - each$conf_low
  up <- each$conf_high - each$auc
  expect_equal(c(test$conf_low, test$conf_high),
               diff(each$auc) + c(-sqrt(down[[2]]^2 + up[[1]]^2), sqrt(up[[2]]^2 + down[[1]]^2)))
  expect_equal(test$std_error, sqrt(sum(each$std_error^2)))
  for (limit in c(test$conf_low, test$conf_high)) {
    expect_equal(auc_compare(rows, y, s, between = arm, margin = limit)$p_value, 0.05)
  }
  expect_equal(auc_compare(rows, y, s, between = arm, contrast = "omnibus")$p_value, test$p_value)
})

test_that("equal cohorts, and large ones, keep the symmetric test", {
  for (sizes in list(c(30, 30), c(1000, 9000))) {
    test <- auc_compare(cohorts(sizes, 2), y, s, between = arm)
    expect_identical(test$statistic, test$difference / test$std_error)
  }
})

test_that("a small cohort that finds every case is not thereby better", {
  rows <- data.frame(y = rep(c(1, 1, 0, 1, 0), c(264, 36, 9, 20, 9)),
                     s = rep(c(1, 0, 0, 1, 0), c(264, 36, 9, 20, 9)), arm = rep(1:2, c(309, 29)))
  test <- roc_compare(rows, y, s, threshold = 1, between = arm)[1, ]
  wilson <- function(hits, n) prop.test(hits, n, correct = FALSE)$conf.int
  newcombe <- 0.12 - sqrt((1 - wilson(20, 20)[[1]])^2 + (wilson(264, 300)[[2]] - 0.88)^2)
  expect_equal(test$conf_low, newcombe, tolerance = 0.2)
  expect_gt(test$p_value, 0.05)
})
