# What every plot must withstand.

verbs <- list(
  roc_points, auc_exact, auc_interval, roc_summary, auc_pairs, auc_influence, roc_metrics,
  roc_cutoff, pr_points, pr_area, roc_gains, roc_smooth,
  function(...) roc_band(..., times = 50, n = 5),
  function(...) auc_partial(..., fpr = c(0, 0.3)),
  function(...) roc_hull(roc_points(...))
)

awkward <- example_rows(2)
awkward$site <- c(rep(c("NA", NA), 28), rep("{x} <b>", 4))
awkward$y[57:60] <- 1
awkward <- rlang::set_names(awkward[c("y", "s", "z", "site")], c("y", "{a} %s", "alpha^2", "panel"))

test_that("odd names, NA groups and one-class groups stay text in every plot", {
  withr::local_seed(1)
  for (verb in verbs) {
    text <- page_text(autoplot(suppressWarnings(verb(awkward, y, 2:3, by = panel))))
    for (name in c("{a} %s", "alpha^2", "NA #1")) {
      expect_match(text, name, fixed = TRUE, all = FALSE)
    }
  }
  points <- suppressWarnings(roc_points(awkward, y, 2, by = panel))
  expect_text(autoplot(points, labels = TRUE, threshold = 0, fpr = c(0, 0.5)),
              c("panel = {x} <b>", "{a} %s: NA"))
  for (type in names(curve_plot_options)) page_text(autoplot(points, type))
  page_text(autoplot(points, "distribution", threshold = 0))
})

test_that("results with no rows or no estimates draw an empty plot", {
  withr::local_seed(1)
  for (verb in verbs) {
    page_text(autoplot(suppressWarnings(verb(awkward[0, ], y, 2, by = panel))))
    page_text(autoplot(suppressWarnings(verb(awkward[57:60, ], y, 2))))
  }
  nothing <- suppressWarnings(roc_points(awkward[0, ], y, 2))
  for (points in list(roc_points(awkward, y, 2)[0, ], nothing)) {
    for (type in names(curve_plot_options)) page_text(autoplot(points, type))
    page_text(autoplot(points, "distribution", threshold = 0))
    page_text(autoplot(points, "threshold", threshold = 0))
    page_text(autoplot(points, labels = TRUE, threshold = 0, tpr = c(0, 0.5)))
  }
  page_text(autoplot(auc_compare(awkward, y, 2:3)[0, ]))
  page_text(autoplot(auc_power(0.8, 10)[0, ]))
})

test_that("a result that has lost its columns says so", {
  withr::local_seed(1)
  for (verb in verbs) {
    expect_refused(autoplot(verb(awkward, y, 2)["predictor"]), "lacks the column")
  }
  expect_refused(autoplot(auc_compare(awkward, y, 2:3)["first"]), "lacks the column")
  expect_refused(autoplot(auc_power(0.8, 10)["auc"]), "lacks the column")
})

test_that("plot() draws the plot and returns it invisibly", {
  withr::local_pdf(NULL)
  plot <- expect_invisible(plot(roc_points(awkward, y, 2), type = "pairs"))
  expect_s3_class(plot, "ggplot")
  expect_gt(length(grid::grid.ls(print = FALSE)$name), 0)
})

test_that("too many panels are refused", {
  many <- data.frame(y = 0:1, s = 1:202, group = rep(1:101, each = 2))
  expect_refused(autoplot(roc_points(many, y, s, by = group)), "101 panels")
})

test_that("the thickest line of every plot has the width asked for", {
  results <- readRDS(test_path("fixtures", "results-0.2.0.rds"))
  widest <- function(result) {
    layers <- autoplot(result, linewidth = 2)$layers
    max(unlist(lapply(layers, function(layer) layer$aes_params$linewidth)))
  }
  # A confusion matrix has no lines.
  for (result in results[names(results) != "roc_cutoff"]) {
    expect_identical(widest(result), 2)
  }
  expect_refused(autoplot(results$roc_points, linewidth = "thick"), "linewidth")
})
