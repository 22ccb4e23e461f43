test_that("untied scores fall into equal bins", {
  rows <- example_rows(1, 100)
  found <- as.vector(tapply(rows$y[order(-rows$z)], rep(1:10, each = 10), sum))
  gain <- cumsum(found) / sum(found)
  expect_equal(as.list(plain_tibble(roc_gains(rows, y, z))[-1]), list(
    bin = 1:10, threshold = sort(rows$z, TRUE)[1:10 * 10], n = rep(10, 10), n_pos = found,
    rate = found / 10, gain = gain, lift = gain / (1:10 / 10)
  ))
  expect_equal(roc_gains(rows, y, z, weights = rep(0.1, 100))$n, rep(1, 10))
})

test_that("tied scores are never split", {
  rows <- data.frame(y = 0:1, s = c(5, 4, 4, 4, 4, 4, 4, 3, 2, 1), g = rep(1:2, each = 10))
  gains <- roc_gains(rows, y, s, bins = 5, by = g)
  expect_identical(gains$n, rep(c(7, 1, 2), 2))
  expect_identical(gains$bin, rep(1:3, 2))
  expect_identical(roc_gains(rows, y, s, bins = 1000)$threshold, c(5, 4, 3, 2, 1))
})
