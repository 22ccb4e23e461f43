test_that("printing says which label is positive, and what else was set", {
  rows <- transform(example_rows(1), y = ifelse(y == 1, "ill", "well"))
  result <- auc_interval(rows, y, s, positive = "ill", direction = "lower", weights = w,
                         weight_type = "sampling", cluster = patient)
  expect_identical(tibble::tbl_sum(result)[-1], c(
    Positive = "y = \"ill\"", `Lower is positive` = "s", Weights = "w (sampling)",
    Clusters = "patient", Level = "95%"
  ))
  expect_output(print(result), "Positive: +y = \"ill\"")
})

test_that("tidy() uses broom's names", {
  rows <- example_rows(1)
  interval <- auc_interval(rows, y, c(s, z), by = site)
  expect_identical(
    as.list(tidy(interval)[c("site", "term", "estimate", "std.error", "conf.low", "conf.high")]),
    list(
      site = interval$site, term = c("s", "z", "s", "z"), estimate = interval$auc,
      std.error = interval$std_error, conf.low = interval$conf_low, conf.high = interval$conf_high
    )
  )
  comparison <- auc_compare(rows, y, c(s, z))
  expect_identical(
    as.list(tidy(comparison)[c("term", "estimate", "p.value")]),
    list(term = "z - s", estimate = comparison$difference, p.value = comparison$p_value)
  )
  metrics <- roc_metrics(rows, y, s, threshold = 0:1, level = 0.9)
  npv <- tidy(metrics)[tidy(metrics)$term == "npv", ]
  expect_identical(c(npv$threshold, npv$estimate, npv$conf.low),
                   c(0, 1, metrics$npv, metrics$npv_low))
})
