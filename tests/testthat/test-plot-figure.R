test_that("ROC, calibration and decision curves in a row share one legend, and keep the areas", {
  skip_if_not_installed("patchwork")
  rows <- two_risk_rows(1, 300)
  areas <- auc_interval(rows, y, c(old, new))
  roc <- autoplot(roc_points(rows, y, c(old, new)), interval = areas)
  calibration <- autoplot(calibration_points(rows, y, c(old, new), method = "spline", level = 0.95))
  decisions <- autoplot(net_benefit(rows, y, c(old, new)))
  text_of <- function(figure) {
    withr::local_pdf(NULL)
    grob_text(patchwork::patchworkGrob(figure + patchwork::plot_layout(guides = "collect")))
  }
  for (figure in list(roc + calibration + decisions, calibration | decisions | roc,
                      patchwork::wrap_plots(decisions, roc, calibration))) {
    text <- text_of(figure)
    expect_equal(grep("^(old|new)", text, value = TRUE), c("old", "new"))
    expect_true(all(c("Treat all", with(areas, interval_text(auc, conf_low, conf_high))) %in% text))
    expect_lte(max(nchar(unlist(strsplit(text, "\n")))), 36)
  }
  # The plots themselves are as they were.
  expect_match(page_text(roc), "^old: 0", all = FALSE)
})

test_that("thousands of estimates are a histogram, unless a forest is asked for", {
  rows <- transform(example_rows(1, 3000), shop = rep(1:150, each = 20))
  areas <- unwarned(auc_exact(rows, y, c(s, z), by = shop))
  bars <- drawn(autoplot(areas), "Bar")
  expect_equal(c(tapply(bars$count, bars$PANEL, sum)),
               c(tapply(!is.na(areas$auc), as.integer(areas$predictor), sum)))
  expect_equal(drawn(autoplot(areas, along = FALSE), "Point")$x, areas$auc)
})

test_that("contrasts name their one score once, and small differences keep their digits", {
  rows <- data.frame(y = 0:1, flag = rep(c(1, 0, 1, 0), c(60, 19940, 64, 19936)),
                     site = rep(c("a", "b"), each = 2e4))
  text <- page_text(autoplot(score_compare(rows, y, flag, between = site, threshold = 1,
                                           measures = "selection_rate")))
  expect_equal(grep("flag|b - a", text, value = TRUE), c("b - a", "flag by site"))
  expect_match(text, "^0.0002, p = ", all = FALSE)
})

test_that("a precision-recall legend has the average precision", {
  rows <- example_rows(1, 200)
  points <- pr_points(rows, y, c(s, z), weights = w)
  areas <- pr_area(rows, y, c(s, z), weights = w)
  expect_text(autoplot(points), c("Average precision", sprintf("z: %.3f", areas[[2]][[2]])))
  expect_refused(autoplot(points, interval = pr_area(rows, y, c(s, z))), "average precision")
  expect_false("Average precision" %in% page_text(autoplot(pr_points(rows, y, s, max_points = 9))))
})

test_that("a legend can carry a table's pooled AUC", {
  rows <- transform(example_rows(1, 300), centre = c("A", "B", "C"))
  table <- score_summary(rows, y, s, over = centre, over_type = "centres")
  note <- paste0("s: ", score_table(table)$s)
  expect_text(autoplot(roc_points(rows, y, s), interval = table), c("Pooled AUC (95% CI)", note))
})

test_that("plot() takes the titles of base graphics", {
  withr::local_pdf(NULL)
  points <- roc_points(mtcars, am, mpg)
  expect_text(plot(points, main = "Cars", xlab = "Across", ylab = "Up"), c("Cars", "Across", "Up"))
  expect_text(plot(points, main = "Cars"), "False-positive rate")
})
