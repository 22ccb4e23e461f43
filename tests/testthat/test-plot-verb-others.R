rows <- example_rows(6)

test_that("bands and smooth curves draw their own numbers", {
  withr::local_seed(1)
  band <- roc_band(rows, y, z, times = 100, n = 11, type = "simultaneous")
  expect_equal(drawn(autoplot(band), "Ribbon")$ymax, band$conf_high)
  expect_equal(drawn(autoplot(band), "Path")$y, c(0, band$tpr))
  expect_text(autoplot(band), "Shaded: 95% simultaneous confidence band.")
  smooth <- roc_smooth(rows, y, z)
  expect_equal(drawn(autoplot(smooth), "Path")$y, smooth$tpr)
  expect_text(autoplot(smooth), c("Smoothed AUC", sprintf("z: %.3f", smooth$auc[[1]])))
})

test_that("gains are drawn against the share of rows, even where bins are empty or lost", {
  gains <- roc_gains(data.frame(y = c(0, 0, 1, 1, 0, 1, 0, 0), s = c(8:3, 3, 3)), y, s, bins = 8)
  share <- cumsum(gains$n) / 8
  expect_equal(as.list(drawn(autoplot(gains), "Path")[c("x", "y")]),
               list(x = c(0, share), y = c(0, gains$gain)))
  expect_equal(drawn(autoplot(gains[3:4, ], "lift"), "Path")$x, share[3:4])
  expect_equal(drawn(autoplot(gains, "rate"), "Path")$y, gains$rate)
})

test_that("power is drawn against whatever varies", {
  by_size <- auc_power(auc = rep(c(0.7, 0.8), each = 3), n_pos = rep(c(10, 20, 40), 2))
  line <- drawn(autoplot(by_size), "Path")
  expect_equal(line$y[order(line$group, line$x)], by_size$power)
  by_auc <- auc_power(auc = c(0.7, 0.8), power = 0.9)
  expect_equal(drawn(autoplot(by_auc), "Path")$y, by_auc$n_pos)
  expect_text(autoplot(auc_power(0.7, 30)), c("Power", "Number of positives"))
})
