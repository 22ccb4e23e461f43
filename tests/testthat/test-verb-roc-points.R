test_that("the curve equals its definition, on every shape", {
  for (shape in names(score_shapes)) {
    rows <- shaped_rows(score_shapes[[shape]], 300)
    points <- roc_points(rows, y, s, weights = w)
    expected <- oracle_curve(rows$y, rows$s, rows$w)
    expect_equal(as.data.frame(plain_tibble(points)[-1, -1]), expected, info = shape)
    expect_identical(c(points$tpr[[1]], points$fpr[[1]]), c(0, 0))
    expect_identical(c(points$tpr[[nrow(points)]], points$fpr[[nrow(points)]]), c(1, 1))
  }
})

test_that("large curves equal a sort, on any threads", {
  for (shape in names(score_shapes)) {
    rows <- shaped_rows(score_shapes[[shape]], 70001)
    points <- withr::with_options(list(exactroc.threads = 2), roc_points(rows, y, s))
    expected <- sorted_curve(rows$y, rows$s)
    expect_true(identical(as.list(plain_tibble(points)[-1, names(expected)]), as.list(expected)))
    withr::local_options(exactroc.threads = 1)
    expect_true(identical(roc_points(rows, y, s), points))
  }
})

test_that("the first threshold calls nobody positive", {
  rows <- data.frame(y = c(0, 1, 0, 1), s = c(-Inf, 1, 2, Inf), z = 1:4)
  expect_identical(roc_points(rows, y, z)$threshold, c(Inf, 4, 3, 2, 1))
  expect_identical(roc_points(rows, y, z, direction = "lower")$threshold, c(-Inf, 1, 2, 3, 4))
  expect_identical(roc_points(rows, y, s)$threshold, c(NA, Inf, 2, 1, -Inf))
  expect_identical(roc_points(rows, y, s, direction = "lower")$threshold, c(NA, -Inf, 1, 2, Inf))
})

test_that("each group and score has its own curve", {
  rows <- example_rows(1)
  points <- roc_points(rows, y, c(z, s), by = site)
  expect_identical(rle(paste(points$site, points$predictor))$values,
                   c("north z", "north s", "south z", "south s"))
  south <- points[points$site == "south" & points$predictor == "s", ]
  expect_identical(south$tp, roc_points(rows[rows$site == "south", ], y, s)$tp)
})

test_that("max_points keeps an even subset of the exact points, with both ends", {
  rows <- shaped_rows(score_shapes$normal, 70001)
  all <- roc_points(rows, y, s)
  for (most in c(2, 3, 200)) {
    some <- roc_points(rows, y, s, max_points = most)
    kept <- match(some$threshold, all$threshold)
    expect_identical(plain_tibble(some), plain_tibble(all)[kept, ])
    expect_equal(c(length(kept), range(kept)), c(most, 1, nrow(all)))
    expect_lt(max(diff(some$tpr + some$fpr)), 2 / (most - 1) + 1e-3)
  }
  expect_identical(nrow(roc_points(rows[1:9, ], y, s, max_points = 10)), 10L)
  expect_lte(nrow(roc_points(rows[1:9, ], y, s, max_points = 9)), 9)
  expect_refused(roc_points(rows, y, s, max_points = 1), "max_points")
})

test_that("thresholds of ranked types come with labels", {
  label <- function(score) roc_points(tibble::tibble(y = 0:1, s = score), y, s)$threshold_label
  expect_identical(label(ordered(c("low", "high"), c("low", "mid", "high"))), c(NA, "high", "low"))
  expect_identical(label(as.Date("2024-02-28") + 0:1), c(NA, "2024-02-29", "2024-02-28"))
  expect_identical(label(as.difftime(c(1.5, 2), units = "days")), c(NA, "2 days", "1.5 days"))
  expect_match(label(as.POSIXct("2024-01-01 10:00", "UTC") + 0:1)[[2]], "2024-01-01 10:00:01 UTC")
  skip_if_not_installed("bit64")
  huge <- c("9007199254740992", "9007199254740993")
  expect_identical(label(bit64::as.integer64(huge)), c(NA, rev(huge)))
})

test_that("a single class leaves the other rate NA", {
  points <- expect_warned(roc_points(data.frame(y = 1, s = 1:2), y, s), "both classes")
  expect_identical(points$tpr, c(0, 0.5, 1))
  expect_identical(points$fpr, rep(NA_real_, 3))
})
