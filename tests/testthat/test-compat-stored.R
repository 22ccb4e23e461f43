test_that("results stored by each release still print, tidy and plot", {
  files <- list.files(test_path("fixtures"), "^results-.*[.]rds$", full.names = TRUE)
  expect_gt(length(files), 0)
  for (results in lapply(files, readRDS)) {
    for (result in results) {
      expect_output(print(result), "A tibble")
      expect_gte(nrow(tidy(result)), nrow(result))
      expect_gt(length(ggplot2::ggplot_build(autoplot(result))$data), 0)
    }
    expect_output(print(results$auc_exact), "Positive: +y = \"1\".*Lower is positive: +b")
    expect_equal(tidy(results$auc_interval)$conf.low, results$auc_interval$conf_low)
    expect_equal(roc_average(results$roc_points, fold, level = NULL)$tpr, results$roc_average$tpr)
  }
})

test_that("a result is plain data, and survives saveRDS()", {
  result <- auc_within(example_rows(1), y == 1, s, within = patient, weights = w, by = site)
  file <- withr::local_tempfile()
  saveRDS(result, file)
  expect_identical(readRDS(file), result)
  expect_true(all(vapply(result_settings(result), is.atomic, NA)))
})

test_that("a histogram that was stored as text is drawn whole", {
  stored <- readRDS(test_path("fixtures", "results-0.3.0.rds"))$calibration_points
  expect_type(stored$histogram, "character")
  scores <- withr::with_seed(1, stats::plogis(round(rep(0:1, 20) + stats::rnorm(40), 1)))
  counts <- tabulate(cut(scores, 0:40 / 40))
  bars <- drawn(autoplot(stored), "Rect")
  expect_equal(bars$xmax, which(counts > 0) / 40)
  expect_equal(prop.table(bars$ymax - bars$ymin), prop.table(counts[counts > 0]))
})
