test_that("untied scores fall into equal bins", {
  rows <- example_rows(1, 100)
  found <- as.vector(tapply(rows$y[order(-rows$z)], rep(1:10, each = 10), sum))
  gain <- cumsum(found) / sum(found)
  expect_equal(as.list(plain_tibble(roc_gains(rows, y, z))[-1]), list(
    bin = 1:10, threshold = sort(rows$z, TRUE)[1:10 * 10], n = rep(10, 10), n_pos = found,
    rate = found / 10, gain = gain, lift = gain / (1:10 / 10),
    cumulative_rate = cumsum(found) / (1:10 * 10),
    ks = abs(gain - cumsum(10 - found) / sum(10 - found))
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

test_that("fixed bands are those of cut(), in every group and either direction", {
  rows <- example_rows(2)
  breaks <- c(1, -50, 0, Inf, 0)
  for (higher in c(TRUE, FALSE)) {
    gains <- roc_gains(rows, y, s, breaks = breaks, weights = w, by = site,
                       direction = if (higher) "higher" else "lower")
    band <- cut(rows$s, c(-Inf, -50, 0, 1, Inf), right = !higher)
    total <- function(x) {
      as.vector(tapply(x, list(band, rows$site), sum, default = 0)[if (higher) 4:1 else 1:4, ])
    }
    expect_equal(gains$n, total(rows$w))
    expect_equal(gains$n_pos, total(rows$w * rows$y))
    expect_identical(gains$threshold, rep(if (higher) c(1, 0, -50, -Inf) else c(-50, 0, 1, Inf), 2))
    expect_identical(is.na(gains$rate), gains$n == 0)
  }
  expect_refused(roc_gains(rows, y, s, bins = 4, breaks = 0), "not both")
  expect_refused(roc_gains(rows, y, s, breaks = NA), "breaks")
})

test_that("the bins of one table are applied to other rows", {
  development <- roc_gains(example_rows(3), y, c(s, z), bins = 4)
  again <- roc_gains(example_rows(3), y, c(s, z), breaks = development)
  expect_identical(again[c("n", "n_pos", "ks")], development[c("n", "n_pos", "ks")],
                   ignore_attr = TRUE)
  later <- roc_gains(example_rows(4), y, z - 9, breaks = c(`z - 9` = 0))
  expect_identical(later$n, c(0, 60))
})

test_that("breaks may be labels or long integers", {
  skip_if_not_installed("bit64")
  rows <- data.frame(y = c(0, 0, 1, 1), grade = ordered(letters[1:4]))
  rows$id <- bit64::as.integer64("9007199254740992") + 0:3
  gains <- roc_gains(rows, y, c(grade, id), breaks = list(grade = c("b", "d"), id = rows$id[2]))
  expect_identical(gains$n, c(1, 2, 1, 3, 1))
  expect_identical(gains$threshold_label, c("d", "b", NA, "9007199254740993", NA))
})
