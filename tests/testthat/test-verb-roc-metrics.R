test_that("metrics equal their definitions at any thresholds", {
  rows <- example_rows(1)
  threshold <- c(1, -0.1, 0, 1, 0.34)
  for (w in list(rep(1, 60), rows$w)) {
    n <- oracle_curve(rows$y, rows$s, w, threshold)
    expected <- with(n, data.frame(
      threshold, tp, fp, tn, fn,
      accuracy = (tp + tn) / sum(w), sensitivity = tpr, specificity = 1 - fpr,
      precision = tp / (tp + fp), recall = tpr, npv = tn / (tn + fn), fpr,
      f_score = 5 / (4 / tpr + (tp + fp) / tp),
      mcc = (tp * tn - fp * fn) / sqrt((tp + fp) * (tp + fn) * (tn + fp) * (tn + fn)),
      youden = tpr - fpr, lr_pos = tpr / fpr, lr_neg = (1 - tpr) / (1 - fpr)
    ))
    result <- roc_metrics(rows, y, s, threshold = threshold, beta = 2, weights = !!w)
    expect_equal(as.data.frame(plain_tibble(result)[-1]), expected)
    huge <- roc_metrics(rows, y, s, threshold = threshold, beta = 2, weights = !!(w * 1e200))
    expect_equal(plain_tibble(huge)[-(3:6)], plain_tibble(result)[-(3:6)])
  }
})

test_that("thresholds are found on the partitioned path, in either direction", {
  rows <- shaped_rows(score_shapes$many_ties, 70001)
  threshold <- c(Inf, -Inf, rows$s[1:20], rows$s[1:20] + 0.5)
  expect_identical(roc_metrics(rows, y, s, threshold = threshold)$tp,
                   oracle_curve(rows$y, rows$s, threshold = threshold)$tp)
  expect_identical(roc_metrics(rows, y, s, threshold = threshold, direction = "lower")$fp,
                   oracle_curve(rows$y, -rows$s, threshold = -threshold)$fp)
})

test_that("an undefined ratio is NA", {
  result <- roc_metrics(data.frame(y = c(0, 1), s = 1:2), y, s)
  expect_identical(result$precision, c(NA, 1, 0.5))
  expect_identical(result$npv, c(0.5, 1, NA))
  expect_identical(result$mcc, c(NA, 1, NA))
  expect_identical(result$lr_pos, c(NA, NA, 1))
})

test_that("a stated prevalence acts as reweighting the classes", {
  rows <- example_rows(2)
  restated <- roc_metrics(rows, y, s, prevalence = 0.02)
  weighted <- roc_metrics(rows, y, s, weights = ifelse(y == 1, 0.02 / sum(y), 0.98 / sum(1 - y)))
  expect_equal(plain_tibble(restated)[-(3:6)], plain_tibble(weighted)[-(3:6)])
  expect_identical(restated$tp, roc_points(rows, y, s)$tp)
})

test_that("a threshold may be of the score's own type", {
  called <- function(score, threshold, ...) {
    with(roc_metrics(tibble::tibble(y = c(0, 1, 1), s = score), y, s, threshold = threshold, ...),
         tp + fp)
  }
  grades <- ordered(c("low", "mid", "high"), c("low", "mid", "high"))
  expect_identical(called(grades, c("mid", "high")), c(2, 1))
  expect_identical(called(.Date(1:3), .Date(2)), 2)
  expect_identical(called(as.difftime(1:3, units = "hours"), as.difftime(150, units = "mins")), 1)
  expect_refused(called(grades, "top"), "not a level")
  expect_refused(called(.POSIXct(1:3), .Date(2)), "same type")
  expect_refused(called(1:3, "2"), "number")
  expect_refused(called(1:3, NA), "NA")
  skip_if_not_installed("bit64")
  big <- bit64::as.integer64(2)^60L + 1:3
  expect_identical(called(big, big[2:3]), c(2, 1))
  expect_identical(called(bit64::as.integer64(1:3), c(-Inf, 1.5, 2, 1e30)), c(3, 2, 2, 0))
  expect_identical(called(bit64::as.integer64(1:3), c(-Inf, 1.5, Inf), direction = "lower"),
                   c(0, 1, 3))
})

test_that("proportions get Clopper-Pearson intervals, and ratios log intervals", {
  result <- roc_metrics(example_rows(3, 150), y, s, threshold = 0.5, level = 0.9)
  bounds <- function(name) unlist(result[paste0(name, c("_low", "_high"))], use.names = FALSE)
  exact <- function(x, others) as.vector(binom.test(x, x + others, conf.level = 0.9)$conf.int)
  with(result, {
    expect_equal(bounds("sensitivity"), exact(tp, fn))
    expect_equal(bounds("specificity"), exact(tn, fp))
    expect_equal(bounds("fpr"), exact(fp, tn))
    expect_equal(bounds("precision"), exact(tp, fp))
    expect_equal(bounds("npv"), exact(tn, fn))
    expect_equal(bounds("accuracy"), exact(tp + tn, fp + fn))
    z <- c(-1, 1) * qnorm(0.95)
    totals <- 1 / (tp + fn) + 1 / (fp + tn)
    expect_equal(bounds("lr_pos"), lr_pos * exp(z * sqrt(1 / tp + 1 / fp - totals)))
    expect_equal(bounds("lr_neg"), lr_neg * exp(z * sqrt(1 / fn + 1 / tn - totals)))
  })
})

test_that("intervals follow the weights' type and the prevalence", {
  rows <- example_rows(4)
  metrics <- function(data, ...) {
    plain_tibble(roc_metrics(data, y, c(s, z), level = 0.9, by = site, ...))
  }
  expect_equal(metrics(rows, weights = rep(1e9, 60), weight_type = "sampling")[-(4:7)],
               metrics(rows)[-(4:7)])
  expect_equal(metrics(rows, weights = count, weight_type = "frequency"),
               metrics(rows[rep(1:60, rows$count), ]))
  one <- roc_metrics(rows, y, s, threshold = 0, level = 0.9, weights = w, weight_type = "sampling")
  kish <- with(rows[rows$y == 1, ], sum(w)^2 / sum(w^2))
  expect_equal(one$recall_low, qbeta(0.05, one$recall * kish, (1 - one$recall) * kish + 1))
  rare <- roc_metrics(rows, y, s, threshold = 0.5, level = 0.9, prevalence = 0.1)
  expect_equal(rare$precision_low, plogis(qlogis(0.1) + log(rare$lr_pos_low)))
  expect_equal(rare$npv_high, plogis(qlogis(0.9) - log(rare$lr_neg_low)))
  expect_true(rare$accuracy_low < rare$accuracy && rare$accuracy < rare$accuracy_high)
})

test_that("metrics agree with pROC", {
  skip_if_not_installed("pROC")
  rows <- example_rows(5)
  names <- c("sensitivity", "specificity", "accuracy", "precision", "npv")
  theirs <- pROC::coords(pROC::roc(rows$y, rows$z, direction = "<", quiet = TRUE), 0.4, ret = names)
  expect_equal(unlist(roc_metrics(rows, y, z, threshold = 0.4)[names]), unlist(theirs[names]))
})

test_that("intervals along a long curve are those of each threshold alone", {
  withr::local_seed(1)
  rows <- data.frame(y = rbinom(12000, 1, 0.9), s = runif(12000))
  metrics <- roc_metrics(rows, y, s, level = 0.9)
  expect_equal(metrics$sensitivity_low, qbeta(0.05, metrics$tp, metrics$fn + 1))
  expect_equal(metrics$fpr_high, qbeta(0.95, metrics$fp + 1, metrics$tn))
})

test_that("a zero count leaves a likelihood ratio and its predictive value an interval", {
  rows <- data.frame(y = rep(0:1, c(30, 20)), s = c(1:30, 21:40 + 0.5))
  at <- roc_metrics(rows, y, s, threshold = c(31, 21, 0, 99), level = 0.95, prevalence = 0.1)
  limit <- function(x, n, end) binom.test(x, n)$conf.int[[end]]
  expect_equal(at$lr_pos_low[[1]], sqrt(0.5^2 - (0.5 - limit(10, 20, 1))^2) / limit(0, 30, 2))
  expect_identical(c(at$lr_pos_high[[1]], at$precision_high[[1]]), c(Inf, 1))
  expect_identical(c(at$lr_neg_low[[2]], at$npv_high[[2]]), c(0, 1))
  expect_equal(c(at$lr_pos_low[[3]], at$lr_pos_high[[3]]),
               c(limit(20, 20, 1), 1 / limit(30, 30, 1)))
  expect_identical(at$lr_pos_low[[4]], NA_real_)
  all <- roc_metrics(rows, y, s, level = 0.999, prevalence = 0.999)
  shares <- unlist(all[grep("^(accuracy|precision|npv)_", names(all))])
  expect_true(all(shares >= 0 & shares <= 1, na.rm = TRUE))
})
