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

test_that("months are a trend however they are written, on an axis that shows the change", {
  strong <- transform(example_rows(2, 600), s = s + 1.5 * y)
  order_of <- c(3, 1, 2)
  spellings <- list(month.abb[9:11], factor(month.name[1:3]), c("2024-11", "2024-12", "2025-01"),
                    factor(c("Dec", "Jan", "Feb"), c("Dec", "Jan", "Feb")), 9:11,
                    c("9", "10", "11"))
  want <- auc_exact(transform(strong, month = order_of), y, s, by = month)$auc
  for (months in spellings) {
    plot <- autoplot(auc_exact(transform(strong, month = months[order_of]), y, s, by = month))
    expect_equal(drawn(plot, "Path")$y, want)
  }
  expect_equal(ggplot2::layer_scales(plot)$y$get_limits(), range(want))
})

test_that("ratios have a log axis and a line at 1, alone or beside shares", {
  result <- roc_metrics(monthly, y, c(s, z), threshold = 0, level = 0.95)
  alone <- autoplot(result, "estimates", metrics = "lr_pos")
  expect_equal(drawn(alone, "Point")$x, log10(result$lr_pos))
  expect_equal(drawn(alone, "Vline")$xintercept, 0)
  mixed <- autoplot(result, "estimates", metrics = c("npv", "lr_pos"))
  expect_equal(drawn(mixed, "Linerange")$xmax, c(rbind(result$npv_high, log10(result$lr_pos_high))))
  expect_equal(drawn(mixed, "Vline")$xintercept, 0)
  expect_equal(drawn(mixed + ggplot2::facet_null(), "Point")$x, c(rbind(result$npv, result$lr_pos)))
  result$lr_pos_low <- 0
  expect_text(autoplot(result, "estimates", metrics = "lr_pos"), "1")
})
