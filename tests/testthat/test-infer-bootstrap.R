bootstrap_error <- function(rows, ..., times = 20000) {
  auc_interval(rows, "y", "s", method = "bootstrap", times = times, ...)$std_error
}

test_that("the stratified bootstrap has the variance that theory gives it", {
  rows <- example_rows(1)
  wins <- oracle_wins(rows$y, rows$s)
  spread <- function(x) mean((x - mean(x))^2)
  exact <- (spread(wins) + (ncol(wins) - 1) * spread(rowMeans(wins)) +
              (nrow(wins) - 1) * spread(colMeans(wins))) / length(wins)
  withr::local_seed(1)
  expect_equal(bootstrap_error(rows), sqrt(exact), tolerance = 0.015)
})

test_that("weights and clusters are resampled as they mean", {
  rows <- example_rows(2, 200)
  withr::local_seed(1)
  for (scale in c(1, 1e9)) {
    design <- list(rows, weights = rows$count * scale, weight_type = "frequency")
    delong <- rlang::exec(auc_interval, !!!design, truth = "y", score = "s")$std_error
    expect_equal(do.call(bootstrap_error, c(design, times = 3000)) / delong, 1, tolerance = 0.04)
  }
  delong <- auc_interval(rows, y, s, weights = w, weight_type = "sampling")$std_error
  expect_equal(bootstrap_error(rows, weights = w, weight_type = "sampling") / delong, 1,
               tolerance = 0.04)
  copies <- transform(rows, id = seq_along(y))[rep(1:200, 3), ]
  expect_equal(bootstrap_error(copies, cluster = id) / bootstrap_error(rows), 1, tolerance = 0.02)
})

test_that("draws shared among blocks of rows keep the variance, even when rows are sorted", {
  withr::local_seed(1)
  withr::local_options(cli.progress_show_after = Inf)
  rows <- data.frame(y = rep(0:1, each = 1e5), s = c(sort(rnorm(1e5)), sort(rnorm(1e5, 1))))
  # Fixed draws in each block would stratify by score, and give well under half of this error.
  delong <- auc_interval(rows, y, s)$std_error
  expect_equal(bootstrap_error(rows, times = 400) / delong, 1, tolerance = 0.12)
  counted <- bootstrap_error(rows, weights = rep(4, 2e5), weight_type = "frequency", times = 100)
  expect_equal(counted / delong, 0.5, tolerance = 0.25)
})

test_that("the seed fixes the result, whichever path and other scores are used", {
  rows <- example_rows(3)
  run <- function(seed, ...) {
    withr::with_seed(seed, auc_interval(rows, y, ..., method = "bootstrap"))
  }
  expect_identical(run(1, s), run(1, s))
  expect_false(identical(run(1, s), run(2, s)))
  expect_identical(run(1, c(z, s))$conf_low[[2]], run(1, s)$conf_low)
  expect_identical(run(1, s, weights = rep(2, 60), weight_type = "sampling")$conf_low,
                   run(1, s)$conf_low)
})

test_that("groups are resampled independently", {
  twice <- transform(example_rows(4)[rep(1:60, 2), ], copy = rep(1:2, each = 60))
  withr::local_seed(1)
  errors <- auc_interval(twice, y, s, method = "bootstrap", by = copy)$std_error
  expect_true(errors[[1]] != errors[[2]])
})

test_that("precision-recall intervals match a bootstrap written out in R", {
  rows <- example_rows(5, 80)
  withr::local_seed(1)
  plain <- replicate(1500, {
    drawn <- sample(80, replace = TRUE)
    curve <- sorted_curve(rows$y[drawn], rows$s[drawn])
    sum(diff(c(0, curve$tp)) * curve$tp / (curve$tp + curve$fp)) / max(curve$tp)
  })
  result <- pr_area(rows, y, s, level = 0.8, times = 5000)
  area <- result$average_precision
  cases <- sum(rows$y)
  half <- qt(0.9, cases - 1) * sd(plain) * sqrt(cases / (cases - 1)) / (area * (1 - area))
  bias <- max(qlogis(mean(plain)) - qlogis(area), 0)
  expect_equal(c(result$average_precision_low, result$average_precision_high),
               range(plogis(qlogis(area) + c(-half - bias, half)), quantile(plain, c(0.1, 0.9))),
               tolerance = 0.015)
})

test_that("absurd sizes are refused at once", {
  rows <- example_rows(6)
  for (times in list(1e12, 1, 10.5, NA, Inf, "many")) {
    expect_refused(auc_interval(rows, y, s, method = "bootstrap", times = times), "1,000,000")
  }
  expect_refused(roc_band(rows, y, s, times = 1e6, n = 1000), "limit")
  expect_refused(roc_band(rows, y, s, n = 1e12), "1,000,000")
  expect_refused(roc_smooth(rows, y, s, n = 1e12), "1,000,000")
  expect_refused(roc_gains(rows, y, s, bins = 1e12), "1,000,000")
})

test_that("a long run reports its progress", {
  withr::local_options(
    cli.progress_show_after = 0, cli.progress_handlers_only = "logger", exactroc.threads = 1
  )
  rows <- shaped_rows(score_shapes$normal, 20000)
  expect_output(auc_interval(rows, y, s, method = "bootstrap", times = 20000), "/20000")
})
