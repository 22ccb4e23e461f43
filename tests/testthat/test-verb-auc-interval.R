bounds_of <- function(result) c(result$conf_low, result$conf_high)

test_that("published values are reproduced", {
  ct <- auc_interval(hanley_1982, disease, rating, weights = count, weight_type = "frequency",
                     method = "wald")
  expect_identical(ct$auc, 2642 / 2958)
  expect_identical(round(ct$std_error, 4), 0.0307)
  expect_equal(round(bounds_of(ct), 5), c(0.83295, 0.95339))
  ovarian <- auc_interval(delong_1988, popind, c(kg, alb, tp))
  expect_equal(round(ovarian$auc, 4), c(0.7258, 0.7366, 0.6478))
  expect_equal(round(ovarian$std_error, 4), c(0.1028, 0.0927, 0.1000))
})

test_that("the variance is DeLong's, and the default interval is on the logit scale", {
  for (seed in 1:4) {
    rows <- example_rows(seed, 250)
    wins <- oracle_wins(rows$y, rows$s)
    result <- auc_interval(rows, y, s, level = 0.9)
    expect_equal(result$std_error^2, oracle_variance(wins))
    half <- qnorm(0.95) * result$std_error / (mean(wins) * (1 - mean(wins)))
    expect_equal(bounds_of(result), plogis(qlogis(mean(wins)) + c(-half, half)))
  }
})

test_that("the Wald interval is pROC's, on the partitioned path too", {
  skip_if_not_installed("pROC")
  for (rows in list(example_rows(1, 12), shaped_rows(score_shapes$many_ties, 70001))) {
    theirs <- pROC::ci.auc(pROC::roc(rows$y, rows$s, direction = "<", quiet = TRUE))
    expect_equal(bounds_of(auc_interval(rows, y, s, method = "wald")), as.double(theirs)[-2])
    expect_equal(bounds_of(auc_interval(rows, y, s, method = "wald", cluster = seq_along(y))),
                 as.double(theirs)[-2])
  }
})

test_that("frequency weights equal repeated rows", {
  rows <- example_rows(2)
  repeated <- rows[rep(1:60, rows$count), ]
  weighted <- function(...) {
    auc_interval(rows, y, s, weights = count, weight_type = "frequency", ...)
  }
  expect_equal(plain_tibble(weighted()), plain_tibble(auc_interval(repeated, y, s)))
  expect_equal(plain_tibble(weighted(cluster = patient)),
               plain_tibble(auc_interval(repeated, y, s, cluster = patient)))
})

test_that("sampling weights give the design-based variance, at any scale", {
  skip_if_not_installed("survey")
  rows <- example_rows(3)
  rows$placement <- auc_influence(rows, y, s, weights = w)$placement
  design <- survey::svydesign(~1, strata = ~y, weights = ~w, data = rows)
  expected <- sqrt(sum(survey::SE(survey::svyby(~placement, ~y, design, survey::svymean))^2))
  for (scale in c(1, 1e-200, 1e200)) {
    result <- auc_interval(rows, y, s, weights = w * scale, weight_type = "sampling")
    expect_equal(result$std_error, expected)
  }
})

test_that("clusters give Obuchowski's variance, within each group", {
  rows <- example_rows(4, 120)
  obuchowski <- function(rows) {
    wins <- oracle_wins(rows$y, rows$s)
    cluster <- factor(rows$patient)
    sums <- function(placement, y) tapply(placement - mean(wins), cluster[rows$y == y], sum)
    pos <- sums(rowMeans(wins), 1) / nrow(wins)
    neg <- sums(colMeans(wins), 0) / ncol(wins)
    term <- function(x, n) n / (n - 1) * sum(x, na.rm = TRUE)
    term(pos^2, sum(!is.na(pos))) + term(neg^2, sum(!is.na(neg))) + 2 * term(pos * neg, length(pos))
  }
  expect_equal(auc_interval(rows, y, s, cluster = patient)$std_error^2, obuchowski(rows))
  expect_equal(auc_interval(rows, y, s, cluster = patient, by = site)$std_error^2,
               unname(vapply(split(rows, rows$site), obuchowski, 0)))
  expect_refused(auc_interval(rows, y, s, cluster = replace(patient, 5, NA)), "row\\s5")
})

test_that("clusters that straddle tasks are summed whole", {
  rows <- shaped_rows(score_shapes$normal, 7000)
  copies <- rows[rep(1:7000, 7), ]
  expect_equal(auc_interval(copies, y, s, cluster = rep(1:7000, 7))$std_error,
               auc_interval(rows, y, s)$std_error)
})

test_that("zero variance gives Newcombe's interval", {
  rows <- data.frame(y = rep(0:1, c(6, 10)), perfect = 1:16, constant = 1)
  for (method in c("logit", "wald", "bootstrap")) {
    result <- auc_interval(rows, y, -y, method = method)
    expect_identical(result$method, c("newcombe", "newcombe"))
    expect_identical(result$conf_high[[1]], 1)
    theta <- c(result$conf_low, result$conf_high[[2]])
    variance <- theta * (1 - theta) * (
      1 + 7 * (1 - theta) / (2 - theta) + 7 * theta / (1 + theta)
    ) / 60
    expect_equal(abs(c(1, 0.5, 0.5) - theta) / sqrt(variance), rep(qnorm(0.975), 3))
  }
  sampled <- auc_interval(rows, y, -y, weights = 1 / (1:16), weight_type = "sampling")
  expect_identical(sampled$method, c("newcombe", "newcombe"))
})

test_that("one row or cluster in a class gives no interval", {
  rows <- data.frame(y = c(0, 1, 0, 0), s = 1:4)
  for (method in c("logit", "bootstrap")) {
    result <- expect_warned(auc_interval(rows, y, s, method = method), "fewer than two rows")
    expect_identical(c(result$auc, result$std_error, bounds_of(result)), c(1 / 3, NA, NA, NA))
  }
  result <- expect_warned(auc_interval(example_rows(1), y, s, cluster = y), "two clusters")
  expect_identical(result$std_error, NA_real_)
})

test_that("the summary table gathers the other verbs' numbers", {
  rows <- example_rows(5)
  summary <- roc_summary(rows, y, c(s, z), by = site)
  shared <- c("site", "predictor", "n_pos", "n_neg", "auc", "std_error", "conf_low", "conf_high")
  expect_identical(plain_tibble(summary)[shared],
                   plain_tibble(auc_interval(rows, y, c(s, z), by = site))[shared])
  expect_identical(summary$gini, auc_exact(rows, y, c(s, z), by = site)$gini)
  expect_identical(summary$average_precision,
                   pr_area(rows, y, c(s, z), by = site)$average_precision)
  expect_equal(roc_summary(rows, y, z, direction = "lower")$ks,
               unname(ks.test(rows$z[rows$y == 1], rows$z[rows$y == 0])$statistic))
})
