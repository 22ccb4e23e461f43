# The thresholds at which `merit`, computed from the full table of metrics, is highest.
best_by_listing <- function(table, merit) {
  merit <- rlang::eval_tidy(rlang::enquo(merit), table)
  table$threshold[which(merit >= max(merit, na.rm = TRUE) - 1e-13)]
}

test_that("every method finds every optimum", {
  samples <- c(lapply(1:8, example_rows, n = 24), list(shaped_rows(score_shapes$many_ties, 70001)))
  for (i in seq_along(samples)) {
    rows <- transform(samples[[i]], w = if (i %% 2 == 0) w else 1)
    prevalence <- if (i %% 3 == 1) 0.2
    all <- roc_metrics(rows, y, s, weights = w, prevalence = prevalence, beta = 0.5)
    observed <- all[-1, ]
    found <- function(...) {
      roc_cutoff(rows, y, s, weights = w, prevalence = prevalence, ...)$threshold
    }
    share <- prevalence %||% (sum(rows$w * rows$y) / sum(rows$w))
    expect_identical(found(), best_by_listing(observed, youden))
    expect_identical(found(method = "accuracy"), best_by_listing(all, accuracy))
    expect_identical(found(method = "f_score", beta = 0.5), best_by_listing(observed, f_score))
    expect_identical(found(method = "cost", cost_fp = 2, cost_fn = 3),
                     best_by_listing(all, -2 * (1 - share) * fpr - 3 * share * (1 - recall)))
    expect_identical(found(method = "closest", norm = Inf),
                     best_by_listing(observed, -pmax(fpr, 1 - recall)))
    for (p in 1:3) {
      expect_identical(found(method = "closest", norm = p),
                       best_by_listing(observed, -(fpr^p + (1 - recall)^p)^(1 / p)))
    }
    called <- share * observed$recall + (1 - share) * observed$fpr
    for (budget in c(0.0311, 0.411, 1)) {
      expect_identical(suppressWarnings(found(method = "selection_rate", target = budget)),
                       c(rev(observed$threshold[called <= budget + 1e-12]), NA)[[1]])
    }
    cheapest <- roc_cutoff(rows, y, s, weights = w, prevalence = prevalence, method = "cost",
                           cost_fp = 2, cost_fn = 3)
    expect_equal(cheapest$cost[[1]],
                 sum(rows$w) * min(2 * (1 - share) * all$fpr + 3 * share * (1 - all$recall)))
    for (rate in c("sensitivity", "specificity", "precision")) {
      reached <- observed[observed[[rate]] >= 0.5, ]
      merits <- reached[c("specificity", "sensitivity")][if (rate == "sensitivity") 1:2 else 2:1]
      best <- reached$threshold[order(-merits[[1]], -merits[[2]])[1]]
      expect_identical(suppressWarnings(found(method = rate, target = 0.5)), best)
    }
  }
})

test_that("ties are told from near-ties in whole counts, and survive fractional weights", {
  alternating <- data.frame(y = rep(1:0, 10), s = 20:1)
  expect_identical(roc_cutoff(alternating, y, s)$threshold, seq(20, 2, by = -2))
  expect_identical(roc_cutoff(alternating, y, s, weights = rep(0.1, 20))$threshold,
                   seq(20, 2, by = -2))
  # The candidates' J are (k + 1) / (2k + 1) and k / (2k - 1): the second is higher by 1 / 4e20.
  k <- 1e10
  near <- data.frame(y = c(1, 0, 1, 0), s = 4:1, w = c(k + 1, k - 1, k, k))
  expect_identical(roc_cutoff(near, y, s, weights = w)$threshold, 2)
})

test_that("only accuracy and cost may call nobody positive", {
  rows <- data.frame(y = c(1, 0, 0, 0), s = 1:4)
  expect_identical(roc_cutoff(rows, y, s, method = "accuracy")$threshold, Inf)
  expect_identical(roc_cutoff(rows, y, s)$threshold, 1)
})

test_that("a target out of reach is NA for that group alone", {
  rows <- data.frame(y = c(1, 0, 0, 1), s = c(1, 2, 1, 2), g = c("a", "a", "b", "b"))
  for (method in c("precision", "specificity")) {
    result <- expect_warned(roc_cutoff(rows, y, s, method = method, target = 1, by = g),
                            "g = \"a\"")
    expect_identical(result$threshold, c(NA, 2))
  }
})

test_that("arguments out of range, or of another method, are refused", {
  rows <- example_rows(1)
  expect_refused(roc_cutoff(rows, y, s, method = "best"), "youden")
  expect_refused(roc_cutoff(rows, y, s, method = "sensitivity"), "target")
  expect_refused(roc_cutoff(rows, y, s, method = "sensitivity", target = 90), "target")
  expect_refused(roc_cutoff(rows, y, s, target = 0.9), "no effect")
  expect_refused(roc_cutoff(rows, y, s, cost_fn = 5), "no effect")
  expect_refused(roc_cutoff(rows, y, s, method = "closest", norm = 0.5), "norm")
  expect_refused(roc_cutoff(rows, y, s, method = "cost", cost_fp = -1), "cost_fp")
  expect_refused(roc_cutoff(rows, y, s, method = "cost", cost_fp = 0, cost_fn = 0), "above 0")
  expect_refused(roc_cutoff(rows, y, s, prevalence = 1), "prevalence")
})

test_that("the bootstrap matches one written out in R", {
  rows <- example_rows(2, 50)
  withr::local_seed(1)
  plain <- replicate(1500, {
    drawn <- oracle_resample(rows$y)
    curve <- sorted_curve(rows$y[drawn], rows$z[drawn])
    youden <- curve$tp * max(curve$fp) - curve$fp * max(curve$tp)
    best <- which(youden == max(youden))
    cut <- curve$threshold[best[[sample.int(length(best), 1)]]]
    c(cut, tapply((rows$z[-drawn] >= cut) == rows$y[-drawn], rows$y[-drawn], mean))
  })
  result <- roc_cutoff(rows, y, z, times = 4000, level = 0.8)[1, ]
  expect_equal(c(result$specificity_oob, result$sensitivity_oob), unname(rowMeans(plain)[2:3]),
               tolerance = 0.03)
  expect_true(all(c(result$threshold_low, result$threshold_high) %in% rows$z))
  expect_lt(mean(plain[1, ] < result$threshold_low | plain[1, ] > result$threshold_high), 0.23)
  expect_gt(mean(plain[1, ] <= result$threshold_low | plain[1, ] >= result$threshold_high), 0.17)

  weighted <- roc_cutoff(rows, y, z, times = 4000, weights = count, weight_type = "frequency")
  repeated <- roc_cutoff(rows[rep(1:50, rows$count), ], y, z, times = 4000)
  expect_equal(weighted$sensitivity_oob, repeated$sensitivity_oob, tolerance = 0.02)
})

test_that("Youden's cut-off agrees with pROC", {
  skip_if_not_installed("pROC")
  rows <- example_rows(3)
  theirs <- pROC::coords(pROC::roc(rows$y, rows$s, direction = "<", quiet = TRUE), "best")
  expect_setequal(roc_cutoff(rows, y, s)$sensitivity, theirs$sensitivity)
})

test_that("a cut-off that a rare class pushes into the tail has an open interval", {
  withr::local_seed(1)
  rows <- data.frame(y = rep(0:1, c(180, 20)), s = rnorm(200, rep(c(0, 0.3), c(180, 20))))
  extreme <- expect_silent(roc_cutoff(rows, y, s, method = "accuracy", times = 20))[1, ]
  expect_identical(extreme$threshold_high, Inf)
  expect_lte(extreme$threshold_low, sort(rows$s, decreasing = TRUE)[[10]])
  central <- roc_cutoff(rows, y, s + y, method = "cost", cost_fn = 9, times = 20)
  expect_lt(central$threshold_high, Inf)
})
