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

test_that("a censored curve has each point's variance, and a long one very nearly", {
  skip_if_not_installed("survival")
  sensitivity_bounds <- function(rows, ...) {
    result <- roc_metrics(rows, km_event_by(surv, 5.5, cause = "ill"), z, level = 0.95, ...)
    as.matrix(result[c("threshold", "sensitivity_low", "npv_high", "lr_pos_low")])
  }
  for (n in c(100, 3000)) {
    rows <- followed_rows(1, n)
    curve <- sensitivity_bounds(rows)
    some <- sample(2:nrow(curve), 20)
    expect_equal(curve[some, ], sensitivity_bounds(rows, threshold = curve[some, 1]),
                 tolerance = if (n == 100) 1e-12 else 1e-5)
  }
  # The rows that a sensitivity is worth go inversely with its variance.
  rows <- followed_rows(2, 60)
  result <- roc_metrics(rows, km_event_by(surv, 5.5, "ill"), z, threshold = 0:2, level = 0.95)
  products <- mapply(function(threshold, share, low) {
    worth <- uniroot(function(n) pbeta(low, n * share, n - n * share + 1) - 0.025, c(1, 60),
                     tol = 1e-10)$root
    worth / (share * (1 - share)) * oracle_cluster_variance(function(w) {
      classes <- oracle_classes(rows$time, rows$status, 5.5, w)
      weighted.mean(rows$z >= threshold, classes$w * classes$y)
    }, rep(1, 60), 1:60)
  }, 0:2, result$sensitivity, result$sensitivity_low)
  expect_equal(products, rep(products[[1]], 3), tolerance = 1e-5)
})

test_that("the last points of a clustered curve keep their digits", {
  rows <- transform(example_rows(4, 400), w = count * ifelse(z < quantile(z, 0.05), 1, 1e9))
  bounds <- function(...) {
    roc_metrics(rows, y, z, level = 0.9, cluster = patient, weights = w, weight_type = "frequency",
                ...)
  }
  curve <- utils::tail(bounds(), 10)
  mirrored <- bounds(direction = "lower")
  expect_equal(curve$npv_low[-10], 1 - mirrored$precision_high[11:3 - 1], tolerance = 1e-9)
})

test_that("beta quantiles are those of qbeta()", {
  withr::local_seed(1)
  shapes <- matrix(c(0, 1, NA, 10^runif(7997, -0.5, 8)), ncol = 2)
  for (tail in c(1e-6, 1e-4, 0.025, 0.4)) {
    for (lower in c(TRUE, FALSE)) {
      expected <- qbeta(tail, shapes[, 1], shapes[, 2], lower.tail = lower)
      found <- beta_quantiles(tail, shapes[, 1], shapes[, 2], lower)
      expect_identical(is.na(found), is.na(expected))
      expect_lt(max(abs(found / expected - 1), na.rm = TRUE), 1e-10)
    }
  }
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
