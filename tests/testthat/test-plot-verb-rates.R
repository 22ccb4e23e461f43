test_that("rates and their differences are drawn with their intervals", {
  rows <- example_rows(1, 100)
  rates <- roc_at(rows, y, c(s, z), specificity = c(0.8, 0.9))
  expect_equal(drawn(autoplot(rates), "Point")$x, rates$sensitivity)
  expect_true(any(grepl("specificity = 0.9:.z", page_text(autoplot(rates)))))
  one <- roc_at(rows, y, s, sensitivity = 0.8, by = site)
  expect_equal(drawn(autoplot(one), "Linerange")$xmin, one$conf_low)
  expect_true(any(grepl("^Specificity at\\s80%\\ssensitivity", page_text(autoplot(one)))))
  tests <- roc_compare(rows, y, c(s, z), threshold = 0.5)
  expect_equal(drawn(autoplot(tests), "Point")$x, tests$difference)
  expect_true(any(grepl("Specificity", page_text(autoplot(tests)))))
})

test_that("precision-recall bands and means are drawn as they are", {
  rows <- transform(example_rows(2, 90), fold = 1:3)
  band <- pr_band(rows, y, s, n = 11)
  expect_equal(drawn(autoplot(band), "Ribbon")$ymin, band$conf_low)
  expect_text(autoplot(band), "Shaded: 95% pointwise confidence band.")
  mean <- roc_average(pr_points(rows, y, s, by = fold), over = fold, over_type = "folds")
  expect_equal(drawn(autoplot(mean, folds = FALSE), "Path")$y, mean$precision)
  expect_equal(nrow(drawn(autoplot(mean), "Path")), 4 * nrow(mean))
})

test_that("a smooth curve read at chosen rates is drawn as dots", {
  read <- roc_smooth(example_rows(3), y, z, specificity = c(0.9, 0.8))
  expect_equal(drawn(autoplot(read), "Point")$y, read$tpr)
})
