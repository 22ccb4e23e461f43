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

test_that("tidy() keeps added columns, and groups whose names it needs", {
  rows <- transform(example_rows(1), term = site, estimate = site)
  areas <- pr_area(rows, y, s, by = term)
  areas$set <- "test"
  areas$interpolated_std_error <- c(0.1, 0.2)
  expect_identical(as.list(tidy(areas)[c("term_group", "term", "std.error", "set")]), list(
    term_group = rep(areas$term, each = 2), term = rep(c("average_precision", "interpolated"), 2),
    std.error = c(NA, 0.1, NA, 0.2), set = rep("test", 4)
  ))
  expect_identical(tidy(auc_exact(rows, y, s, by = term))$term, areas$term)
  expect_identical(tidy(auc_exact(rows, y, s, by = estimate))$estimate_group, areas$term)
})

test_that("a printed test shows its side and margin", {
  test <- function(...) tbl_sum(auc_compare(example_rows(1), y, c(s, z), ...))["Test"][[1]]
  expect_equal(test(margin = -0.125, alternative = "greater"), "one-sided (greater), margin -0.125")
  expect_equal(test(), "two-sided, margin 0")
  expect_equal(test(contrast = "omnibus"), NA_character_)
})
