rows <- example_rows(1)
other <- example_rows(2)

test_that("thresholds named after scores go to those scores", {
  at <- function(threshold) roc_metrics(rows, y, c(s, z), threshold = threshold)$threshold
  expect_identical(at(c(z = 0.3, s = 0.6)), c(0.6, 0.3))
  expect_identical(at(list(z = c(1, 2), s = 0.6, w = 9)), c(0.6, 1, 2))
  expect_identical(at(c(low = 0, high = 1)), c(0, 1, 0, 1))
  expect_refused(at(c(z = 0.3)), "every score")
  expect_refused(at(c(z = 0.3, s = 0.6, 1)), "every value")
})

test_that("cut-offs from other rows are matched by score and group", {
  sensitivity <- function(score, threshold, site = other$site) {
    mean(other[[score]][other$y == 1 & other$site == site] >= threshold)
  }
  chosen <- roc_cutoff(rows, y, c(z, s), method = "sensitivity", target = 0.8, by = site)
  found <- roc_metrics(other, y, c(s, z), threshold = chosen, by = site)
  expect_identical(found$threshold, chosen$threshold[c(2, 1, 4, 3)])
  expect_equal(found$sensitivity, unlist(Map(
    sensitivity, as.character(found$predictor), found$threshold, found$site
  ), use.names = FALSE))
  finer <- roc_metrics(other, y, s, threshold = chosen, by = c(high = count > 2, site))
  expect_identical(finer$threshold, chosen$threshold[c(2, 4, 2, 4)])
  north <- chosen[chosen$site == "north", ]
  expect_identical(roc_metrics(other, y, z, threshold = north)$threshold, north$threshold[[1]])
  part <- expect_warned(roc_metrics(other, y, z, threshold = north, by = site), "south")
  expect_identical(part$site, "north")
  expect_refused(roc_metrics(other, y, z, threshold = chosen), "site")
  expect_refused(roc_metrics(other, y, w, threshold = north), "no cut-off")
  expect_refused(roc_metrics(other, y, z, threshold = north, direction = "lower"), "direction")
  expect_refused(roc_metrics(other, y, z, threshold = north, positive = 0), "positive")
})

test_that("a cut-off keeps its label where the other rows have other levels", {
  train <- data.frame(y = c(0, 0, 1, 1), s = ordered(c(1, 1, 2, 3)))
  test <- data.frame(y = c(0, 0, 1, 1), s = ordered(0:3))
  found <- expect_silent(roc_metrics(test, y, s, threshold = roc_cutoff(train, y, s)))
  expect_identical(c(found$threshold_label, found$fp), c("2", "0"))
})

test_that("a level's code that could be taken for a label is refused", {
  at <- function(levels, threshold) {
    roc_metrics(rows, y, ordered(levels[count], levels), threshold = threshold)$threshold_label
  }
  expect_refused(at(0:3, 1), "level \"0\".*label")
  expect_refused(at(letters[1:4], c(0, 2.5)), "label")
  expect_identical(expect_silent(at(0:3, "1")), "1")
  expect_identical(expect_silent(at(1:4, 2)), "2")
  expect_identical(expect_silent(at(letters[1:4], 2)), "b")
})

test_that("a result that would be too long is refused before the work", {
  many <- data.frame(y = 0:1, s = 1, g = rep(1:3000, each = 2))
  expect_error(roc_metrics(many, y, s, threshold = 1:1e6, by = g), class = "exactroc_error_limit")
})
