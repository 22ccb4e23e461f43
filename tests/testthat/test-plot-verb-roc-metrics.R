rows <- example_rows(5)

test_that("one threshold draws as a confusion matrix", {
  counts <- oracle_curve(rows$y, rows$s, threshold = 0.5)
  text <- drawn(autoplot(roc_metrics(rows, y, s, threshold = 0.5)), "Text")
  text <- text[order(-text$y, text$x), ]
  expect_equal(text$label, sprintf(
    "%s %d\n%.1f%%", c("TP", "FN", "FP", "TN"), unlist(counts[c("tp", "fn", "fp", "tn")]),
    100 * c(counts$tpr, 1 - counts$tpr, counts$fpr, 1 - counts$fpr)
  ))
})

test_that("tied and unreached cut-offs each get a panel", {
  tied <- data.frame(y = c(0, 1, 0, 1), s = 1:4)
  expect_text(autoplot(roc_cutoff(tied, y, s)), c("s\nthreshold 4", "s\nthreshold 2"))
  none <- suppressWarnings(roc_cutoff(tied, y, s, method = "precision", target = 0.9,
                                      direction = "lower"))
  expect_text(autoplot(none), "s\nno threshold")
})

test_that("several thresholds draw as lines within their intervals", {
  result <- roc_metrics(rows, y, s, threshold = c(1, -1, 0), level = 0.9)
  plot <- autoplot(result, metrics = "precision")
  sorted <- result[order(result$threshold), ]
  expect_equal(drawn(plot, "Path")$y, sorted$precision)
  expect_equal(drawn(plot, "Polygon")$y, c(sorted$precision_low, rev(sorted$precision_high)))
  expect_equal(drawn(autoplot(roc_metrics(rows, y, s)), "Path")[c("x", "y")],
               drawn(autoplot(roc_points(rows, y, s), "threshold"), "Path")[c("x", "y")])
  expect_refused(autoplot(result, "confusion", metrics = "npv"), "no effect")
})
