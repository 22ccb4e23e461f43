oracle_within <- function(rows, score, average, w = rep(1, nrow(rows))) {
  parts <- Filter(function(i) length(unique(rows$y[i])) == 2, split(seq_along(w), rows$patient))
  auc <- vapply(parts, function(i) auc_exact_vec(rows$y[i], rows[[score]][i], weights = w[i]), 0)
  size <- vapply(parts, function(i) {
    switch(average, pairs = prod(tapply(w[i], rows$y[i], sum)), equal = 1, rows = sum(w[i]),
           cases = sum(w[i] * rows$y[i]))
  }, 0)
  list(auc = stats::weighted.mean(auc, size), parts = auc, size = size)
}

test_that("each average equals its definition", {
  rows <- example_rows(1, 120)
  for (average in c("pairs", "equal", "rows", "cases")) {
    auc <- function(...) auc_within(rows, y, c(s, z), within = patient, average = average, ...)$auc
    plain <- function(data, ...) {
      c(oracle_within(data, "s", average, ...)$auc, oracle_within(data, "z", average, ...)$auc)
    }
    expect_equal(auc(), plain(rows))
    expect_equal(auc(weights = count), plain(rows, rows$count))
    expect_equal(auc(weights = w * 1e200), plain(rows, rows$w))
    expect_equal(auc(weights = w * 1e-200), plain(rows, rows$w))
    expect_equal(auc(by = site), unlist(lapply(split(rows, rows$site), plain), use.names = FALSE))
  }
})

test_that("groups are counted, and rows without one are dropped", {
  rows <- tibble::tibble(
    y = c(1, 0, 0, 1, 0, 1, 1, 0, 1), s = c(3, 1, 3, 1, 2, 9, 9, 1, 5),
    user = c("a", "a", "a", "b", "b", "c", NA, NA, "d"), w = c(rep(1, 8), 0)
  )
  result <- expect_warned(auc_within(rows, y, s, within = user, weights = w), "2 rows")
  expect_equal(as.list(plain_tibble(result)[-1]), list(auc = 0.5, n_groups = 2, n_skipped = 1))
  none <- expect_warned(auc_within(rows, y, s, within = c(y, w), level = 0.9), "No group")
  expect_identical(c(none$auc, none$conf_low), c(NA_real_, NA_real_))
  expect_true(is.na(expect_warned(auc_within(rows[0, ], y, s, within = user))$auc))
  expect_refused(auc_within(rows, y, s), "`within` is missing")
  expect_refused(auc_within(rows, y, s, within = NULL), "at least one")
})

test_that("the interval treats groups as the units", {
  rows <- example_rows(2, 120)
  plain <- oracle_within(rows, "z", "equal")
  test <- stats::t.test(plain$parts)
  result <- auc_within(rows, y, z, within = patient, average = "equal", level = 0.95)
  expect_equal(result$std_error, test$stderr)
  half <- diff(test$conf.int) / 2 / (plain$auc * (1 - plain$auc))
  expect_equal(c(result$conf_low, result$conf_high), plogis(qlogis(plain$auc) + c(-half, half)))

  pairs <- oracle_within(rows, "z", "pairs")
  residual <- pairs$size * (pairs$parts - pairs$auc) / mean(pairs$size)
  doubled <- auc_within(rbind(rows, rows), y, z, within = patient, level = 0.95)
  expect_equal(doubled$std_error, stats::t.test(residual)$stderr)
})

test_that("degenerate intervals are flagged", {
  rows <- tibble::tibble(y = rep(0:1, 5), s = 1:10, pair = rep(1:5, each = 2))
  perfect <- auc_within(rows, y, s, within = pair, level = 0.95)
  expect_equal(perfect$conf_low, 5 / (5 + qnorm(0.975)^2))
  lone <- expect_warned(auc_within(rows[1:2, ], y, s, within = pair, level = 0.95), "one group")
  expect_identical(c(lone$auc, lone$conf_low), c(1, NA))
})
