test_that("smooth curves agree with pROC", {
  skip_if_not_installed("pROC")
  rows <- example_rows(1, 150)
  for (method in c("binormal", "density")) {
    theirs <- pROC::smooth(pROC::roc(rows$y, rows$z, direction = "<", quiet = TRUE),
                           method = method)
    ours <- roc_smooth(rows, y, z, method = method)
    expect_equal(ours$auc[[1]], as.double(theirs$auc), tolerance = 1e-3)
    at <- c(0.1, 0.4, 0.7)
    expect_equal(approx(ours$fpr, ours$tpr, at)$y,
                 approx(1 - theirs$specificities, theirs$sensitivities, at, ties = mean)$y,
                 tolerance = 2e-3)
    expect_equal(oracle_area(ours$fpr, ours$tpr), ours$auc[[1]], tolerance = 1e-4)
  }
})

test_that("the density area is the mean of the smoothed pairs, whatever the outliers", {
  rows <- example_rows(2)
  rows$z[[1]] <- 1e7
  gaps <- outer(rows$z[rows$y == 1], rows$z[rows$y == 0], `-`)
  expected <- mean(pnorm(gaps / (sqrt(2) * bw.nrd0(rows$z))))
  expect_equal(roc_smooth(rows, y, z, method = "density")$auc[[1]], expected, tolerance = 1e-3)
  expect_equal(roc_smooth(rows, y, z, method = "density", direction = "lower")$auc[[1]],
               1 - expected, tolerance = 1e-3)
})

test_that("whole weights equal repeated rows", {
  rows <- example_rows(3)
  for (method in c("binormal", "density")) {
    expect_equal(roc_smooth(rows, y, s, method = method, weights = count)$tpr,
                 roc_smooth(rows[rep(1:60, rows$count), ], y, s, method = method)$tpr)
  }
})

test_that("a curve that cannot be fitted is NA", {
  rows <- data.frame(y = c(0, 0, 1, 1), s = c(1:3, Inf))
  expect_identical(expect_warned(roc_smooth(rows, y, s, n = 2), "binormal")$auc, c(NA_real_, NA))
  expect_warned(roc_smooth(rows, y, s, method = "density"), "finite")
})

test_that("a smooth curve is read at chosen rates, in either direction", {
  rows <- example_rows(4, 150)
  for (method in c("binormal", "density")) {
    curve <- roc_smooth(rows, y, z, method = method, n = 2000)
    at <- roc_smooth(rows, y, z, method = method, specificity = c(0.9, 0.5, 1, 0))
    expect_equal(at$tpr, approx(curve$fpr, curve$tpr, c(0.1, 0.5, 0, 1))$y, tolerance = 1e-4)
    expect_equal(roc_smooth(rows, y, z, method = method, sensitivity = at$tpr)$fpr, at$fpr)
  }
  expect_refused(roc_smooth(rows, y, z, n = 5, specificity = 0.9), "not both")
})

test_that("a curve of many segments is fitted as one", {
  rows <- shaped_rows(identity, 1e5)
  curve <- sorted_curve(rows$y, rows$s)
  deviates <- data.frame(x = qnorm(curve$tp / max(curve$tp)), y = qnorm(curve$fp / max(curve$fp)))
  line <- coef(lm(y ~ x, deviates[is.finite(deviates$x + deviates$y), ]))
  expect_equal(roc_smooth(rows, y, s, sensitivity = 0.5)$fpr, pnorm(line[[1]]))
  rates <- tapply(pnorm(rows$s - 0.7, sd = bw.nrd0(rows$s)), rows$y, mean)
  expect_equal(roc_smooth(rows, y, s, method = "density", specificity = 1 - rates[[1]])$tpr,
               rates[[2]], tolerance = 1e-4)
})
