test_that("steps and ties are averaged exactly", {
  rows <- tibble::tibble(
    fold = rep(c("a", "b"), c(4, 2)), y = c(1, 0, 1, 0, 1, 0), s = c(4, 3, 2, 1, 1, 1)
  )
  result <- roc_average(roc_points(rows, y, s, by = fold), fold)
  expect_named(result, c("predictor", "fpr", "tpr", "conf_low", "conf_high", "tpr_a", "tpr_b"))
  expect_equal(result$fpr, c(0, 0, 0.5, 0.5, 1))
  expect_equal(result$tpr_a, c(0, 0.5, 0.5, 1, 1))
  expect_equal(result$tpr, c(0, 0.25, 0.5, 0.75, 1))
})

test_that("the area is the mean of the folds' areas, for each score and group", {
  rows <- example_rows(1, 300)
  points <- roc_points(rows, y, c(s, z), by = c(count, site), weights = w)
  result <- roc_average(points[rev(seq_len(nrow(points))), ], count)
  areas <- auc_exact(rows, y, c(s, z), by = c(count, site), weights = w)
  expect_equal(
    unname(vapply(split(result, ~ site + predictor), function(x) oracle_area(x$fpr, x$tpr), 0)),
    as.vector(tapply(areas$auc, areas[c("site", "predictor")], mean))
  )
  both <- roc_average(points, c(count, site), level = NULL)
  expect_equal(names(both)[1:5], c("predictor", "fpr", "tpr", "tpr_1_north", "tpr_1_south"))
})

test_that("the band is the t interval of the folds", {
  points <- roc_points(example_rows(2, 400), y, z, by = count)
  result <- roc_average(points, count, level = 0.8, n = 11)
  expect_equal(unique(result$fpr), 0:10 / 10)
  row <- result[result$fpr == 0.3, ][1, ]
  test <- stats::t.test(unlist(row[paste0("tpr_", 1:4)]), conf.level = 0.8)
  expect_equal(c(row$conf_low, row$conf_high), as.vector(test$conf.int))
})

test_that("unusable folds and arguments are reported", {
  rows <- example_rows(3, 100)
  points <- roc_points(rows, y, s, by = count)
  rows$y[rows$count == 2] <- 1
  holed <- suppressWarnings(roc_points(rows, y, s, by = count))
  expect_equal(
    expect_warned(roc_average(holed, count), "count = 2"),
    roc_average(points[points$count != 2, ], count)
  )
  lone <- expect_warned(roc_average(points[points$count == 1, ], count), "only one")
  expect_true(all(is.na(lone$conf_low)))
  expect_equal(nrow(roc_average(points[0, ], count)), 0)
  expect_refused(roc_average(points[points$fpr < 0.5, ], count), "whole curves")
  expect_refused(roc_average(points, tpr), "tell the folds apart")
  expect_refused(roc_average(points, fold), "over")
  expect_refused(roc_average(rows, count), "lacks")
})
