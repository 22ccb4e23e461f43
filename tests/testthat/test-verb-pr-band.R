test_that("the centre is the curve, bent across ties", {
  rows <- data.frame(y = c(1, 0, 1, 1, 0, 0, 0, 1), s = c(5, 4, 3, 2, 2, 2, 1, 0))
  band <- pr_band(rows, y, s, n = 9)
  tp <- 1:8 / 2
  expect_equal(band$precision, c(1, tp / (tp + c(0, 0, 1, 1, 2, 3, 4, 4))))
  expect_identical(c(band$conf_low[[1]], band$conf_high[[1]]), c(0, 1))
})

test_that("a pointwise band is the interval of the specificity, restated", {
  rows <- example_rows(1, 200)
  band <- pr_band(rows, y, c(s, z), n = 5, prevalence = 0.1, cluster = patient, level = 0.9)
  at <- roc_at(rows, y, c(s, z), sensitivity = 1:4 / 4, cluster = patient, level = 0.9)
  precision <- function(specificity) at$sensitivity / (at$sensitivity + 9 * (1 - specificity))
  expect_equal(unlist(band[band$recall > 0, c("precision", "conf_low", "conf_high")]),
               precision(unlist(at[c("specificity", "conf_low", "conf_high")])), ignore_attr = TRUE)
})

test_that("a simultaneous band holds the whole true curve about as often as it says", {
  withr::local_seed(1)
  rows <- data.frame(y = rbinom(45000, 1, 0.5), study = rep(1:150, each = 300))
  rows$s <- rnorm(nrow(rows), rows$y)
  held <- function(type) {
    band <- pr_band(rows, y, s, type = type, level = 0.8, times = 100, n = 11, by = study)
    band <- band[band$recall > 0, ]
    truth <- band$recall / (band$recall + pnorm(qnorm(band$recall) - 1))
    mean(tapply(band$conf_low <= truth & truth <= band$conf_high, band$study, all))
  }
  expect_lt(held("pointwise"), 0.6)
  expect_equal(held("simultaneous"), 0.85, tolerance = 0.12)
})

test_that("a useless score's band is as wide as the interval of the prevalence", {
  withr::local_seed(1)
  rows <- data.frame(y = rep(1:0, c(600, 1400)), s = runif(2000))
  end <- pr_band(rows, y, s, n = 2)[2, ]
  expect_equal(c(end$conf_low, end$conf_high), c(prop.test(600, 2000)$conf.int), tolerance = 0.01)
  area <- pr_area(transform(rows, s = 1), y, s, level = 0.95, times = 1000)
  expect_equal(c(area$interpolated_low, area$interpolated_high), c(prop.test(600, 2000)$conf.int),
               tolerance = 0.01)
})

test_that("average precision is 1 where every item is relevant", {
  rows <- data.frame(y = c(1, 1, 0, 1), s = c(2, 1, 2, 1), query = c(1, 1, 2, 2))
  area <- expect_silent(pr_area(rows, y, s, by = query))
  expect_identical(c(area$average_precision, area$interpolated[[1]]), c(1, 0.5, 1))
  summary <- suppressWarnings(roc_summary(rows, y, s, by = query))
  expect_identical(summary$average_precision, c(1, 0.5))
  stated <- expect_warned(pr_area(rows, y, s, by = query, prevalence = 0.1), "both classes")
  expect_identical(stated$average_precision[[1]], NA_real_)
})

test_that("a group of one class has no band", {
  band <- expect_warned(pr_band(example_rows(2), y, s, n = 3, by = c(kind = y), times = 20,
                                type = "simultaneous"), "both classes")
  expect_true(all(is.na(band[c("precision", "conf_low", "conf_high")])))
})

test_that("the mean of precision-recall curves has the mean of their areas", {
  rows <- transform(example_rows(3, 120), fold = 1:3)
  # Chords stand in for the bends between points, so the areas are close and not equal.
  for (prevalence in list(NULL, 0.05)) {
    mean <- roc_average(pr_points(rows, y, s, by = fold, prevalence = prevalence), over = fold,
                        level = NULL)
    areas <- pr_area(rows, y, s, by = fold, prevalence = prevalence)$interpolated
    expect_equal(oracle_area(mean$recall, mean$precision), mean(areas), tolerance = 3e-3)
    expect_equal(oracle_area(mean$recall, mean$precision_2), areas[[2]], tolerance = 3e-3)
  }
  points <- pr_points(rows, y, z, by = fold)
  mean <- roc_average(points[rev(seq_len(nrow(points))), ], over = fold, n = 11,
                      over_type = "centres")
  each <- matrix(pr_band(rows, y, z, by = fold, n = 11)$precision, 11)
  mean <- mean[!duplicated(mean$recall), ]
  expect_equal(mean$precision, rowMeans(each))
  expect_equal(mean$conf_low[[10]], t.test(each[10, ])$conf.int[[1]])
  expect_refused(roc_average(points[points$recall < 1, ], over = fold), "recall")
  rows$y[rows$fold == 1] <- 1
  expect_warned(roc_average(suppressWarnings(pr_points(rows, y, z, by = fold)), fold, level = NULL),
                "Left out")
})
