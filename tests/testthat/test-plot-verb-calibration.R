test_that("a calibration plot has the fit, the diagonal and the scores", {
  rows <- risk_rows(2000)
  fit <- calibration_points(rows, y, p, level = 0.9)
  plot <- autoplot(fit)
  expect_equal(drawn(plot, "Path")$x, c(rbind(fit$score_min, fit$score_max)))
  expect_equal(drawn(plot, "Ribbon")$ymax, rep(fit$conf_high, each = 2))
  expect_equal(unlist(drawn(plot, "Abline")[c("intercept", "slope")]), c(intercept = 0, slope = 1))
  expect_text(plot, c("Predicted probability", "Observed rate"))
})

test_that("bins are dots with bars, and small risks fill the panel", {
  bins <- calibration_points(risk_rows(), y, c(p, q), method = "bins", by = g, level = 0.9)
  expect_equal(drawn(autoplot(bins), "Point")$y, bins$observed)
  expect_equal(drawn(autoplot(bins), "Linerange")$ymin, bins$conf_low)
  rare <- withr::with_seed(1, tibble::tibble(p = runif(5000, 0, 0.05), y = rbinom(5000, 1, p)))
  plot <- autoplot(calibration_points(rare, y, p, method = "bins"))
  expect_lt(plot$coordinates$limits$x[[2]], 0.1)
})

test_that("a summary is drawn beside its ideal", {
  found <- calibration_summary(risk_rows(), y, c(p, q), level = 0.9)
  expect_equal(drawn(autoplot(found), "Point")$x, found$slope)
  expect_equal(unique(drawn(autoplot(found, "intercept"), "Vline")$xintercept), 0)
})

test_that("a decision curve keeps the useful range in view", {
  found <- net_benefit(transform(risk_rows(), p = p / 3, q = q / 3), y, c(p, q))
  plot <- autoplot(found)
  view <- plot$coordinates$limits
  expect_equal(view$y, c(-0.15, 1) * max(found$net_benefit, found$treat_all))
  expect_true(view$x[[2]] < 0.6 && view$x[[2]] > max(found$threshold[found$net_benefit > 0.01]))
  expect_equal(drawn(plot, "Path")$y, c(found$treat_all[1:99], found$net_benefit))
  expect_equal(drawn(autoplot(found, "avoided"), "Path")$y, found$avoided)
})

test_that("results with one row, or none, are drawn", {
  for (verb in validation_verbs()) {
    found <- verb(risk_rows(), y, p, level = 0.9)
    expect_gt(length(page_text(autoplot(found[1, ]))), 0)
    expect_gt(length(page_text(autoplot(found[0, ]))), 0)
  }
})

test_that("the histogram is that of the scores, whatever the blocks", {
  rows <- risk_rows(2000, digits = 2)
  rows <- rows[rows$p < 0.4 | rows$p > 0.6, ]
  for (scale in c(1, 100)) {
    rows$risk <- round(rows$p / scale, 4)
    weights <- c(tapply(rows$w, cut(rows$p, 0:40 / 40), sum))
    weights <- unname(weights[!is.na(weights)])
    for (verb in validation_verbs()[c("isotonic", "spline", "logistic")]) {
      bars <- drawn(autoplot(verb(rows, y, risk, weights = w), log = FALSE), "Rect")
      heights <- (bars$ymax - bars$ymin)[order(bars$xmin)]
      expect_equal(heights / sum(heights), weights / sum(weights), tolerance = 1e-6)
      expect_equal(max(bars$xmax), 1 / scale)
    }
  }
})

test_that("rare risks get log axes, on which no bar holds most rows", {
  rows <- withr::with_seed(1, tibble::tibble(p = plogis(rnorm(2e4, -6.5, 1.3)), q = p / 2,
                                             y = rbinom(2e4, 1, p)))
  fit <- calibration_points(rows, y, c(p, q))
  bars <- drawn(autoplot(fit), "Rect")
  lanes <- split(bars, -bars$ymin)
  expect_lt(max(lanes[[2]]$ymax), lanes[[1]]$ymin[[1]])
  counts <- mapply(function(from, to) sum(log10(rows$p) > from & log10(rows$p) <= to),
                   lanes[[1]]$xmin, lanes[[1]]$xmax)
  areas <- with(lanes[[1]], (xmax - xmin) * (ymax - ymin))
  expect_equal(areas / sum(areas), counts / sum(counts))
  expect_lt(max(counts), nrow(rows) / 10)
  expect_match(page_text(autoplot(fit)), "Log axes", all = FALSE)
  expect_equal(min(drawn(autoplot(fit, log = FALSE), "Rect")$xmin), 0)
})

test_that("the histogram is numbers that follow their rows, and the result can be written", {
  fit <- calibration_points(risk_rows(), y, c(p, q), weights = w, method = "bins")
  expect_equal(vapply(fit$histogram, function(bars) sum(bars[, "weight"]), 0), fit$n)
  expect_equal(rbind(fit[1:2, ], fit[-(1:2), ])$histogram, fit$histogram)
  file <- withr::local_tempfile()
  utils::write.csv(fit, file)
  expect_equal(utils::read.csv(file)$observed, fit$observed)
})

test_that("a result without its histogram has none drawn", {
  fit <- calibration_points(risk_rows(), y, p)
  plot <- autoplot(fit[names(fit) != "histogram"])
  expect_false(any(grepl("Below", page_text(plot))))
  expect_equal(drawn(plot, "Path"), drawn(autoplot(fit), "Path"))
})

test_that("a ratio is drawn on a log axis, beside 1", {
  found <- calibration_summary(risk_rows(), y, c(p, q), level = 0.9)
  plot <- autoplot(found, "observed_expected")
  expect_equal(drawn(plot, "Point")$x, log10(found$observed_expected))
  expect_equal(unique(drawn(plot, "Vline")$xintercept), 0)
})
