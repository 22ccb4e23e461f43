korn_graubard <- function(share, variance, df, rows) {
  n <- min(share * (1 - share) / variance * (qnorm(0.975) / qt(0.975, df))^2, rows)
  c(qbeta(0.025, n * share, n - n * share + 1), qbeta(0.975, n * share + 1, n - n * share))
}

test_that("clustered proportions have Korn and Graubard's interval", {
  withr::local_seed(1)
  rows <- data.frame(y = 0:1, site = rep(1:8, each = 20))
  rows$s <- rows$y * (1 + rnorm(8)[rows$site]) + rnorm(160)
  result <- roc_metrics(rows, y, s, threshold = 0.5, level = 0.95, cluster = site)
  called <- rows$s >= 0.5
  shares <- list(sensitivity = list(called, rows$y == 1), precision = list(rows$y == 1, called),
                 accuracy = list(called == rows$y, rep(TRUE, 160)))
  for (name in names(shares)) {
    share <- function(w) weighted.mean(shares[[name]][[1]], w * shares[[name]][[2]])
    variance <- oracle_cluster_variance(share, rep(1, 160), rows$site)
    expect_equal(unlist(result[paste0(name, c("_low", "_high"))], use.names = FALSE),
                 korn_graubard(result[[name]], variance, 7, sum(shares[[name]][[2]])),
                 tolerance = 1e-6)
  }
  cutoff <- roc_cutoff(rows, y, s, method = "sensitivity", target = 0.7, level = 0.95,
                       cluster = site)
  curve <- roc_metrics(rows, y, s, level = 0.95, cluster = site)
  expect_equal(unlist(cutoff[-1]), unlist(curve[curve$threshold == cutoff$threshold, -1]))
})

test_that("copies of a row within its cluster add nothing", {
  rows <- transform(example_rows(1, 200), id = 1:200)
  for (prevalence in list(NULL, 0.1)) {
    bounds <- function(rows, ...) {
      result <- roc_metrics(rows, y, c(s, z), threshold = c(-9, 0, 1), level = 0.9,
                            prevalence = prevalence, ...)
      as.matrix(result[grep("_low|_high", names(result))])
    }
    expect_equal(bounds(rows[rep(1:200, 4), ], cluster = id), bounds(rows), tolerance = 0.01)
  }
})

test_that("thresholds of any type and direction find the same rows", {
  rows <- transform(example_rows(2), s = round(s * 3))
  bounds <- function(score, ...) {
    roc_metrics(rows, y, {{ score }}, level = 0.9, cluster = patient, ...)$accuracy_low
  }
  expect_equal(bounds(c(turned = 0 - s), direction = "lower"), bounds(s))
  expect_equal(bounds(ordered(s)), bounds(s))
  skip_if_not_installed("bit64")
  rows$big <- bit64::as.integer64(2)^60 + rows$s
  expect_equal(bounds(big), bounds(s))
})

test_that("a long curve is measured at some points, and is close to exact between them", {
  turns <- measuring_turns(c(3, 1e6), 1e6)
  expect_identical(turns[c(1:4, 1e6 + 3)], c(1:3, 1L, 101L))
  expect_identical(sum(!is.na(turns)), 104L)
  withr::local_seed(1)
  rows <- data.frame(y = 0:1, site = rep(1:20, each = 5e3), s = round(rnorm(1e5, 0:1) * 40))
  rows$s <- rows$s + rows$site
  metrics <- function(...) {
    roc_metrics(rows, y, s, level = 0.9, cluster = site, prevalence = 0.5, ...)
  }
  skip_on_cran()
  curve <- metrics()
  expect_equal(curve$sensitivity_low[match(30:33, curve$threshold)],
               metrics(threshold = 30:33)$sensitivity_low, tolerance = 1e-3)
})

test_that("a few heavy misses count for what they are", {
  rows <- data.frame(y = rep(1:0, c(53, 2)), s = rep(1:0, c(50, 5)), w = rep(c(1, 10), c(50, 5)))
  result <- roc_metrics(rows, y, s, threshold = 1, level = 0.95, weights = w,
                        weight_type = "sampling")
  variance <- sum(oracle_influence(function(w) weighted.mean(rows$s, w * rows$y), rows$w)^2)
  expect_equal(c(result$sensitivity_low, result$sensitivity_high),
               korn_graubard(50 / 80, variance, Inf, Inf), tolerance = 1e-6)
})

test_that("one cluster gives no interval, and one warning", {
  rows <- transform(example_rows(3), site = 1)
  result <- expect_warned(roc_cutoff(rows, y, z, level = 0.9, times = 20, cluster = site), "two")
  expect_true(all(is.na(result[grep("_low|_high", names(result))])))
})
