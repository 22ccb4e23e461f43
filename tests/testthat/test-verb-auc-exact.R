pair_columns <- c("concordant", "tied", "discordant")

test_that("the Pima glucose counts are exact", {
  skip_if_not_installed("MASS")
  result <- auc_exact(MASS::Pima.te, type, c(glu, bmi, age))
  expect_named(result, c("predictor", "auc", "gini", "n_pos", "n_neg", pair_columns))
  expect_identical(result$predictor, factor(c("glu", "bmi", "age"), c("glu", "bmi", "age")))
  expect_identical(unlist(result[1, pair_columns], use.names = FALSE), c(19286, 176, 4845))
  expect_identical(result$auc[[1]], (19286 + 88) / (109 * 223))
  expect_equal(result$gini[[1]], (19286 - 4845) / (109 * 223))
})

test_that("pair counts equal a listing of the pairs, on every shape", {
  for (shape in names(score_shapes)) {
    for (n in c(2, 9, 70, 900)) {
      rows <- shaped_rows(score_shapes[[shape]], n)
      counted <- function(...) unlist(auc_exact(rows, y, s, ...)[pair_columns])
      expect_equal(counted(), oracle_pairs(rows$y, rows$s), tolerance = 0, info = shape)
      expect_equal(counted(direction = "lower"), oracle_pairs(rows$y, -rows$s), info = shape)
      expect_equal(counted(weights = w), oracle_pairs(rows$y, rows$s, rows$w), info = shape)
    }
  }
})

test_that("the partitioned paths agree with ranks, on any threads and instructions", {
  for (shape in names(score_shapes)) {
    rows <- shaped_rows(score_shapes[[shape]], 70001)
    u <- sum(rank(rows$s)[rows$y == 1]) - choose(sum(rows$y) + 1, 2)
    curve <- sorted_curve(rows$y, rows$s)
    run <- function(...) {
      withr::local_options(...)
      list(auc_exact(rows, y, s), auc_exact(rows, y, s, weights = w))
    }
    results <- run(exactroc.threads = 2)
    expect_identical(results[[1]]$concordant + results[[1]]$tied / 2, u, info = shape)
    expect_identical(results[[1]]$tied, sum(diff(c(0, curve$tp)) * diff(c(0, curve$fp))))
    curve <- sorted_curve(rows$y, rows$s, rows$w)
    expected <- oracle_area(c(0, curve$fp) / max(curve$fp), c(0, curve$tp) / max(curve$tp))
    expect_equal(results[[2]]$auc, expected, tolerance = 1e-12, info = shape)
    expect_identical(run(exactroc.threads = 1, exactroc.simd = FALSE), results, info = shape)
  }
})

test_that("the AUC is wilcox.test()'s statistic over the number of pairs", {
  for (n in c(50, 3000, 70001)) {
    rows <- shaped_rows(score_shapes$many_ties, n)
    test <- wilcox.test(rows$s[rows$y == 1], rows$s[rows$y == 0], exact = FALSE)
    result <- auc_exact(rows, y, s)
    expect_identical(result$auc, unname(test$statistic) / (result$n_pos * result$n_neg))
  }
})

test_that("missing values are dropped on the partitioned paths too", {
  for (shape in score_shapes[c("normal", "few")]) {
    rows <- shaped_rows(shape, 80000)
    rows$s[seq(1, 80000, by = 7)] <- NaN
    rows$y[seq(3, 80000, by = 11)] <- NA
    complete <- rows[!is.na(rows$s) & !is.na(rows$y), ]
    result <- expect_warned(auc_exact(rows, y, s), show_count(80000 - nrow(complete)))
    expect_identical(result, auc_exact(complete, y, s))
  }
})

test_that("whole weights equal repeated rows, and zero weights vanish", {
  rows <- example_rows(1)
  rows$count[1:5] <- 0
  repeated <- rows[rep(seq_len(nrow(rows)), rows$count), ]
  expect_identical(
    plain_tibble(auc_exact(rows, y, c(s, z), weights = count, by = site)),
    plain_tibble(auc_exact(repeated, y, c(s, z), by = site))
  )
})

test_that("ratios survive extreme weights", {
  rows <- example_rows(2)
  for (scale in list(1e-200, 1e200, ifelse(rows$y == 1, 1e-200, 1e200))) {
    expect_equal(auc_exact(rows, y, s, weights = w * scale)$auc, oracle_auc(rows$y, rows$s, rows$w))
  }
})

test_that("counts beyond 2^64 pairs stay exact until the final division", {
  # (2k + 1) / (k + 1)^2 = (2 / k) (1 - 3 / (2k)), to well within the last bit.
  k <- 2^40
  rows <- data.frame(y = c(1, 0, 1, 0), s = c(4, 3, 2, 1), w = c(1, k, k, 1))
  result <- auc_exact(rows, y, s, weights = w)
  expect_identical(unlist(result[pair_columns], use.names = FALSE), c(2 * k + 1, 0, k^2))
  expect_identical(result$auc, 2^-39 * (1 - 3 * 2^-41))
})

test_that("the vector form matches, with and without its short cut", {
  rows <- example_rows(3)
  expected <- oracle_auc(rows$y, rows$s)
  for (truth in list(rows$y, as.integer(rows$y), rows$y == 1, 2 * rows$y - 1, factor(rows$y))) {
    expect_equal(auc_exact_vec(truth, rows$s), expected)
  }
  expect_equal(auc_exact_vec(rows$y, rows$count), oracle_auc(rows$y, rows$count))
  expect_equal(auc_exact_vec(score = rows$s, truth = rows$y), expected)
  expect_equal(auc_exact_vec(rows$y, rows$s, positive = 0), 1 - expected)
  expect_equal(auc_exact_vec(rows$y, rows$s, weights = rows$w), oracle_auc(rows$y, rows$s, rows$w))
  expect_equal(expect_warned(auc_exact_vec(c(rows$y, 1), c(rows$s, NA)), "1 row"), expected)
  expect_identical(expect_warned(auc_exact_vec(c(1, 1), 1:2), "both classes"), NA_real_)
  expect_refused(auc_exact_vec(rows$y + 1, rows$s), "positive")
  expect_refused(auc_exact_vec(rows$y, rows$s[-1]), "60")
  expect_refused(auc_exact_vec(rows$y, scores = rows$s), "scores")
})

test_that("a matrix gives one AUC for each column", {
  rows <- example_rows(4)
  scores <- cbind(a = rows$s, b = rows$z)
  expected <- c(a = oracle_auc(rows$y, rows$s), b = oracle_auc(rows$y, rows$z))
  expect_equal(auc_exact_vec(rows$y, scores), expected)
  expect_equal(auc_exact_vec(rows$y, unname(scores)), unname(expected))
  expect_equal(
    auc_exact_vec(rows$y, scores, direction = c(b = "lower", a = "higher")),
    c(a = expected[["a"]], b = 1 - expected[["b"]])
  )
  expect_identical(auc_exact_vec(rows$y, scores[, 0]), double())
  expect_refused(auc_exact_vec(rows$y, t(scores)), "60 rows")
})

test_that("long vectors are refused before anything is allocated", {
  expect_refused(auc_exact_vec(1:2^31, 1:2^31), "limit")
})

test_that("the caller's vectors are left alone", {
  rows <- shaped_rows(score_shapes$normal, 70001)
  before <- serialize(rows, NULL)
  auc_exact(rows, y, s, direction = "lower")
  roc_points(rows, y, s, weights = w)
  expect_identical(serialize(rows, NULL), before)
})

test_that("weights of any size give the same AUC by bucket as from a whole tally", {
  withr::local_seed(1)
  rows <- data.frame(y = rep(0:1, 5e4), s = rnorm(1e5, c(0, 3)), w = runif(1e5))
  plain <- auc_exact(rows, y, s, weights = w)$auc
  curve <- roc_points(rows, y, s, weights = w)
  expect_equal(plain, trapezoid_area(curve$fpr, curve$tpr), tolerance = 1e-12)
  expect_identical(auc_interval(rows, y, s, weights = w, weight_type = "sampling")$auc, plain)
  for (scale in list(2^-700, 2^700, c(2^700, 2^-700))) {
    expect_identical(auc_exact(rows, y, s, weights = w * scale)$auc, plain)
  }
})
