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

test_that("power is drawn against the ratio, or with a line for each", {
  plan <- auc_power(0.75, power = 0.8, ratio = 1:4)
  expect_equal(drawn(autoplot(plan), "Path")[c("x", "y")], data.frame(x = 1:4, y = plan$n_pos))
  plot <- autoplot(auc_power(0.75, rep(1:3 * 10, 2), ratio = rep(1:2, each = 3)))
  expect_equal(as.vector(table(drawn(plot, "Path")$colour)), c(3, 3))
  expect_text(plot, c("Negatives per positive", "auc = 0.75, auc_null = 0.5, alpha = 0.05"))
})

test_that("fixed bands are named by their breaks, and an empty one has no dot", {
  gains <- roc_gains(mtcars, am, mpg, breaks = c(15.5, 21.5, 40))
  plot <- autoplot(gains, "rate")
  expect_equal(drawn(plot, "Point")$y, gains$rate[-1])
  expect_text(plot, c("21.5", "rest", "Band, by its lowest score"))
  line <- drawn(autoplot(gains, "ks"), "Path")
  expect_equal(line[c("x", "y")], data.frame(x = c(0, cumsum(gains$n) / 32), y = c(0, gains$ks)))
})
