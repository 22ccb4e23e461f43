# The area under the line through (x, y) between two values of x, segment by segment.
clipped_area <- function(x, y, range) {
  wide <- which(diff(x) > 0)
  from <- pmin(pmax(x[wide], range[[1]]), range[[2]])
  to <- pmin(pmax(x[wide + 1], range[[1]]), range[[2]])
  sum((to - from) * (y[wide] + ((from + to) / 2 - x[wide]) * diff(y)[wide] / diff(x)[wide]))
}

test_that("partial areas equal their definition", {
  for (rows in list(example_rows(1), shaped_rows(score_shapes$mostly_zero, 70001))) {
    curve <- sorted_curve(rows$y, rows$s, rows$w)
    tpr <- c(0, curve$tp) / max(curve$tp)
    fpr <- c(0, curve$fp) / max(curve$fp)
    for (range in list(c(0, 1), c(0, 0.13), c(0.3, 0.31), c(0.77, 1))) {
      expect_equal(auc_partial(rows, y, s, fpr = range, weights = w)$pauc,
                   clipped_area(fpr, tpr, range))
      expect_equal(auc_partial(rows, y, s, tpr = range, weights = w * 1e200)$pauc,
                   clipped_area(tpr, 1 - fpr, range))
    }
  }
})

test_that("McClish's scale has chance at a half and perfection at one", {
  rows <- data.frame(y = 0:1, flat = 1, right = 0:1, wrong = 1:0)
  expect_equal(auc_partial(rows, y, -y, fpr = c(0.2, 0.4))$pauc_mcclish, c(0.5, 1, 2 / 7))
  expect_equal(auc_partial(rows, y, -y, tpr = c(0.6, 0.8))$pauc_mcclish, c(0.5, 1, 2 / 7))
})

test_that("a range is required, once, in either order", {
  rows <- example_rows(1)
  expect_identical(auc_partial(rows, y, s, fpr = c(0.3, 0.1)),
                   auc_partial(rows, y, s, fpr = c(0.1, 0.3)))
  expect_refused(auc_partial(rows, y, s), "exactly one")
  expect_refused(auc_partial(rows, y, s, fpr = c(0, 1), tpr = c(0, 1)), "exactly one")
  for (range in list(0.2, c(0.2, 0.2), c(0, 20), c(NA, 1), c("0", "1"))) {
    expect_refused(auc_partial(rows, y, s, tpr = range), "tpr")
  }
})

test_that("partial areas and their intervals agree with pROC", {
  skip_if_not_installed("pROC")
  rows <- example_rows(2, 150)
  curve <- pROC::roc(rows$y, rows$s, direction = "<", quiet = TRUE)
  theirs <- function(...) as.double(pROC::auc(curve, partial.auc = c(1, 0.7), ...))
  withr::local_seed(1)
  ours <- auc_partial(rows, y, s, fpr = c(0, 0.3), level = 0.8)
  expect_equal(c(ours$pauc, ours$pauc_mcclish), c(theirs(), theirs(partial.auc.correct = TRUE)))
  expect_equal(auc_partial(rows, y, s, tpr = c(0.7, 1))$pauc_mcclish,
               theirs(partial.auc.focus = "se", partial.auc.correct = TRUE))
  interval <- suppressWarnings(pROC::ci.auc(
    pROC::auc(curve, partial.auc = c(1, 0.7)), conf.level = 0.8, boot.n = 500, progress = "none"
  ))
  expect_equal(c(ours$pauc_low, ours$pauc_high), as.double(interval)[-2], tolerance = 0.05)
})
