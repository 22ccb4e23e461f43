test_that("summary() of a curve gives its areas", {
  rows <- example_rows(1, 200)
  of <- function(verb, ...) verb(rows, y, c(s, z), by = site, weights = w, ...)
  points <- of(roc_points)
  expect_equal(as.list(summary(points))[1:3], as.list(of(auc_exact))[c("site", "predictor", "auc")])
  expect_equal(summary(of(pr_points))$average_precision, of(pr_area)$average_precision)
  expect_equal(summary(of(pr_points))$prevalence, of(pr_area)$prevalence)
  expect_equal(summary(of(roc_smooth))$auc, unique(of(roc_smooth)$auc))
  expect_equal(summary(roc_average(points, site, level = NULL))$auc,
               rowMeans(matrix(of(auc_exact)$auc, 2)))
  expect_true(all(summary(roc_hull(points))$auc >= summary(points)$auc))
})

test_that("an area that the points can't give is not called the AUC", {
  rows <- example_rows(1, 200)
  expect_named(summary(roc_points(rows, y, z, max_points = 9)), c("predictor", "rough_area"))
  points <- roc_points(rows, y, z)
  expect_identical(summary(points[points$fpr < 0.5, ])$auc, NA_real_)
})

test_that("a model's own rows are called apparent when printed or plotted, and when stacked", {
  rows <- example_rows(1, 200)
  fit <- stats::glm(y ~ s + z, stats::binomial, rows)
  for (verb in list(auc_interval, roc_points, roc_cutoff, score_summary, calibration_points)) {
    result <- verb(rows, y, c(model = fit, other = plogis(z)))
    expect_output(print(result), "Apparent: +model, fitted")
    expect_match(page_text(autoplot(result)), "Apparent: model", all = FALSE)
    expect_length(describe_caveats(result[result$predictor == "other", ]), 0)
  }
  both <- rbind(auc_exact(rows, y, c(p = fit)), auc_exact(rows, y, c(p = z)))
  expect_match(describe_caveats(both), "^p, .* in some of")
})
