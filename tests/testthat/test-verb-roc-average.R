test_that("steps and ties are averaged exactly", {
  rows <- tibble::tibble(
    fold = rep(c("a", "b"), c(4, 2)), y = c(1, 0, 1, 0, 1, 0), s = c(4, 3, 2, 1, 1, 1)
  )
  result <- roc_average(roc_points(rows, y, s, by = fold), fold, over_type = "folds")
  expect_named(result, c("predictor", "fpr", "tpr", "conf_low", "conf_high", "tpr_a", "tpr_b"))
  expect_equal(result$fpr, c(0, 0, 0.5, 0.5, 1))
  expect_equal(result$tpr_a, c(0, 0.5, 0.5, 1, 1))
  expect_equal(result$tpr, c(0, 0.25, 0.5, 0.75, 1))
})

test_that("the area is the mean of the folds' areas, for each score and group", {
  rows <- example_rows(1, 300)
  points <- roc_points(rows, y, c(s, z), by = c(count, site), weights = w)
  result <- roc_average(points[rev(seq_len(nrow(points))), ], count, level = NULL)
  areas <- auc_exact(rows, y, c(s, z), by = c(count, site), weights = w)
  expect_equal(
    unname(vapply(split(result, ~ site + predictor), function(x) oracle_area(x$fpr, x$tpr), 0)),
    as.vector(tapply(areas$auc, areas[c("site", "predictor")], mean))
  )
  both <- roc_average(points, c(count, site), level = NULL)
  expect_equal(names(both)[1:5], c("predictor", "fpr", "tpr", "tpr_1_north", "tpr_1_south"))
})

test_that("the band depends on what the curves are of", {
  points <- roc_points(example_rows(2, 400), y, z, by = count)
  at <- function(type) {
    result <- roc_average(points, count, level = 0.8, n = 11, over_type = type)
    expect_equal(unique(result$fpr), 0:10 / 10)
    result[result$fpr == 0.3, ][1, ]
  }
  centres <- at("centres")
  test <- stats::t.test(unlist(centres[paste0("tpr_", 1:4)]), conf.level = 0.8)
  expect_equal(c(centres$conf_low, centres$conf_high), as.vector(test$conf.int))
  expect_equal(at("folds")$conf_high - centres$tpr,
               (centres$conf_high - centres$tpr) * sqrt(1 + 4 / 3))
  expect_message(expect_true(is.na(at(NULL)$conf_low)), "over_type")
})

test_that("imputations that agree keep the uncertainty of one", {
  one <- example_rows(4, 600)
  rows <- vctrs::data_frame(vctrs::vec_rep(one, 3), .imp = rep(1:3, each = 600))
  average <- function(...) {
    roc_average(roc_points(rows, y, z, by = .imp, ...), .imp, over_type = "imputations")
  }
  width <- function(band) {
    mean(stats::approx(band$fpr, band$conf_high - band$conf_low, 2:8 / 10, ties = mean)$y)
  }
  expect_equal(width(average()), width(withr::with_seed(1, roc_band(one, y, z))), tolerance = 0.1)
  expect_refused(average(weights = count), "roc_band")
})

test_that("unusable folds and arguments are reported", {
  rows <- example_rows(3, 100)
  points <- roc_points(rows, y, s, by = count)
  rows$y[rows$count == 2] <- 1
  holed <- suppressWarnings(roc_points(rows, y, s, by = count))
  expect_equal(
    expect_warned(roc_average(holed, count, over_type = "folds"), "count = 2"),
    roc_average(points[points$count != 2, ], count, over_type = "folds")
  )
  lone <- expect_warned(roc_average(points[points$count == 1, ], count, over_type = "folds"),
                        "only one")
  expect_true(all(is.na(lone$conf_low)))
  expect_equal(nrow(roc_average(points[0, ], count, over_type = "folds")), 0)
  expect_refused(roc_average(points[points$fpr < 0.5, ], count), "whole curves")
  expect_refused(roc_average(points, tpr), "tell the folds apart")
  expect_refused(roc_average(points, fold), "over")
  expect_refused(roc_average(rows, count), "lacks")
})
