monthly <- example_rows(2)
monthly$month <- rep(as.Date(c("2024-03-01", "2024-01-01", "2024-02-01")), each = 20)

test_that("estimates by date are a trend within their intervals", {
  result <- auc_interval(monthly, y, s, by = month)
  plot <- autoplot(result)
  expect_equal(drawn(plot, "Path")[c("x", "y")],
               data.frame(x = as.double(result$month), y = result$auc))
  expect_equal(drawn(plot, "Ribbon")$ymin, result$conf_low)
  expect_equal(drawn(autoplot(result, along = FALSE), "Point")$x, result$auc)
  expect_refused(autoplot(result, along = predictor), "Can't draw a trend")
})

test_that("metrics at a fixed threshold are a trend by date, or a forest plot", {
  result <- roc_metrics(monthly, y, s, threshold = 0, by = month, level = 0.95)
  expect_equal(drawn(autoplot(result), "Path")$y, c(result$sensitivity, result$specificity))
  both <- roc_metrics(monthly, y, s, threshold = 0:1, level = 0.95)
  bars <- drawn(autoplot(both, "estimates", metrics = c("npv", "sensitivity")), "Linerange")
  expect_equal(bars$xmax, as.vector(rbind(both$npv_high, both$sensitivity_high)))
})

test_that("horizons take the colour of curves, and the axis of estimates", {
  skip_if_not_installed("survival")
  outcome <- with(survival::veteran, event_by(survival::Surv(time, status), c(30, 90, 180)))
  areas <- auc_interval(survival::veteran, outcome, karno, direction = "lower")
  plot <- autoplot(areas)
  expect_equal(drawn(plot, "Ribbon")[c("x", "ymax")],
               data.frame(x = c(30, 90, 180), ymax = areas$conf_high))
  curves <- roc_points(survival::veteran, outcome, karno, direction = "lower")
  expect_text(autoplot(curves), c("AUC by horizon", sprintf("%d: %.3f", areas$horizon, areas$auc)))
})
