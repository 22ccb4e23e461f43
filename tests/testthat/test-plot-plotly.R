test_that("plotly draws the plots' own axes", {
  skip_if_not_installed("plotly")
  withr::local_pdf(NULL)
  axes <- function(plot) expect_silent(plotly::ggplotly(plot))$x$layout
  rows <- example_rows(1)
  points <- roc_points(rows, y, c(s, z), by = site)
  expect_equal(axes(autoplot(points, threshold = 0))$xaxis$range, c(-0.02, 1.02))
  det <- axes(autoplot(points, "det", linetype = site))$yaxis
  expect_equal(100 * stats::pnorm(det$tickvals), as.double(det$ticktext))
  forest <- axes(autoplot(auc_interval(rows, y, c(s, z))))
  expect_equal(as.vector(forest$yaxis$ticktext), c("z", "s"))
  rows$month <- rep(1:3, 20)
  lines <- plotly::ggplotly(autoplot(auc_exact(rows, y, s, by = month)))$x$data
  joined <- Filter(function(trace) {
    isTRUE(grepl("lines", trace$mode)) && length(trace$y) == 3
  }, lines)
  expect_equal(as.double(joined[[1]]$y), auc_exact(rows, y, s, by = month)$auc)
  confusion <- axes(autoplot(roc_metrics(rows, y, s, threshold = 0)))
  expect_equal(as.vector(confusion$xaxis$ticktext), c("Positive", "Negative"))
})
