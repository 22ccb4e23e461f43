test_that("the centre is the curve: the top of a step, and the diagonal of a tie", {
  rows <- data.frame(y = c(1, 0, 1, 1, 0, 0, 0, 1), s = c(5, 4, 3, 2, 2, 2, 1, 0))
  expect_equal(roc_band(rows, y, s, n = 9, times = 50)$tpr, c(2, 2, 4, 4.5, 5, 5.5, 6, 6, 8) / 8)
})

test_that("a pointwise band agrees with pROC", {
  skip_if_not_installed("pROC")
  rows <- example_rows(1, 200)
  withr::local_seed(1)
  band <- roc_band(rows, y, s, n = 5, level = 0.8)[2:4, ]
  theirs <- suppressWarnings(pROC::ci.se(
    pROC::roc(rows$y, rows$s, direction = "<", quiet = TRUE), 1 - band$fpr,
    conf.level = 0.8, boot.n = 500, progress = "none"
  ))
  expect_equal(c(band$conf_low, band$conf_high), as.vector(theirs[, -2]), tolerance = 0.02)
})

test_that("a simultaneous band holds the whole true curve about as often as it says", {
  withr::local_seed(1)
  rows <- data.frame(y = 0:1, study = rep(1:150, each = 120))
  rows$s <- rnorm(nrow(rows), rows$y)
  band <- roc_band(rows, y, s, type = "simultaneous", level = 0.8, times = 200, n = 41, by = study)
  truth <- pnorm(1 + qnorm(band$fpr))
  held <- mean(tapply(band$conf_low <= truth & truth <= band$conf_high, band$study, all))
  expect_gt(held, 0.72)
  expect_lt(held, 0.93)
})

test_that("a band keeps its width where every positive is found", {
  rows <- data.frame(y = rep(0:1, c(40, 10)), s = c(1:40, 31:40 + 0.5))
  band <- roc_band(rows, y, s, n = 5, times = 200)
  expect_equal(band$conf_low[4:5], c(binom.test(10, 10)$conf.int[[1]], 1))
})

test_that("the band follows a curve of many segments", {
  withr::local_seed(1)
  rows <- data.frame(y = rep(0:1, 5e4), s = rnorm(1e5, 0:1))
  band <- roc_band(rows, y, s, n = 21, times = 50)
  inner <- band[2:20, ]
  cuts <- sort(rows$s[rows$y == 0], decreasing = TRUE)[round(inner$fpr * 5e4) + 1]
  expect_equal(inner$tpr, vapply(cuts, function(cut) mean(rows$s[rows$y == 1] > cut), 0))
  expect_true(all(inner$conf_low < inner$tpr & inner$tpr < inner$conf_high))
  expect_lt(max(inner$conf_high - inner$conf_low), 0.03)
})
