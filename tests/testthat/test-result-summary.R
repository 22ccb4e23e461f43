test_that("summary() of a curve gives its areas", {
  rows <- example_rows(1, 200)
  of <- function(verb, ...) verb(rows, y, c(s, z), by = site, weights = w, ...)
  points <- of(roc_points)
  expect_equal(as.list(summary(points))[1:3], as.list(of(auc_exact))[c("site", "predictor", "auc")])
  expect_equal(summary(of(pr_points))$average_precision, of(pr_area)$average_precision)
  expect_equal(summary(of(pr_points))$prevalence, of(pr_area)$prevalence)
  expect_equal(summary(of(roc_smooth))$auc, unique(of(roc_smooth)$auc))
  expect_equal(summary(roc_average(points, site))$auc, rowMeans(matrix(of(auc_exact)$auc, 2)))
  expect_true(all(summary(roc_hull(points))$auc >= summary(points)$auc))
})

test_that("an area that the points can't give is not called the AUC", {
  rows <- example_rows(1, 200)
  expect_named(summary(roc_points(rows, y, z, max_points = 9)), c("predictor", "rough_area"))
  points <- roc_points(rows, y, z)
  expect_identical(summary(points[points$fpr < 0.5, ])$auc, NA_real_)
})
