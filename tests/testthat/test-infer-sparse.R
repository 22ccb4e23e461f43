flag_rows <- function(flagged, n) {
  data.frame(y = rep(1:0, n), s = rep(c(1, 0, 1, 0), rbind(flagged, n - flagged)))
}

interval_of <- function(result) c(result$conf_low, result$conf_high)

test_that("a rare flag gets Newcombe's hybrid of two Wilson intervals", {
  n <- c(50, 200)
  for (flagged in list(c(0, 4), c(1, 0), c(3, 40), c(49, 10), c(50, 197))) {
    rate <- flagged / n
    wilson <- vapply(1:2, function(class) {
      suppressWarnings(prop.test(flagged[[class]], n[[class]], conf.level = 0.9,
                                 correct = FALSE))$conf.int
    }, double(2))
    reach <- sqrt((wilson[, 1] - rate[[1]])^2 + (wilson[2:1, 2] - rate[[2]])^2)
    result <- auc_interval(flag_rows(flagged, n), y, s, level = 0.9)
    expect_identical(result$method, "wilson")
    expect_equal(interval_of(result), (1 + rate[[1]] - rate[[2]] + c(-1, 1) * reach) / 2)
  }
})

test_that("the modes are sums over each class's placements", {
  rows <- example_rows(1, 200)
  rows$s <- pmin(pmax(rows$s, -1), 1) * (abs(rows$s) > 0.7)
  modes <- compute_statistics(
    (function(data, truth, score, direction = "higher", na_rm = FALSE) read_study("pairs"))(
      rows, y, s
    ),
    list(modes_statistic())
  )
  wins <- oracle_wins(rows$y, rows$s)
  for (side in c("pos", "neg")) {
    own <- rows$y == (side == "pos")
    place <- if (side == "pos") rowMeans(wins) else colMeans(wins)
    middle <- sort(rows$s[own])[[ceiling(sum(own) / 2)]]
    parts <- outer(sign(rows$s[own] - middle), 1:-1, `==`)
    sums <- crossprod(cbind(1, place, place^2), parts) / sum(own)
    expect_equal(unlist(modes[paste0(mode_columns, "_", side)], use.names = FALSE),
                 c(sums, mean(rows$s[!own] == middle), max(place), 1 - min(place)))
  }
})

test_that("the interval mirrors with the direction, and is kept when the classes swap", {
  rows <- transform(example_rows(2, 150), s = ifelse(abs(z) > 2.2, z, 0))
  result <- auc_interval(rows, y, s)
  expect_identical(result$method, "wilson")
  expect_equal(interval_of(auc_interval(rows, y, s, direction = "lower")),
               1 - rev(interval_of(result)))
  expect_equal(interval_of(auc_interval(rows, y, s, direction = "lower", positive = 0)),
               interval_of(result))
})

test_that("weights mean for a sparse score what they mean for any other", {
  rows <- transform(example_rows(3, 80), s = z > 2.5)
  interval <- function(...) interval_of(auc_interval(rows, y, s, ...))
  expect_equal(interval(weights = count, weight_type = "frequency"),
               interval_of(auc_interval(rows[rep(1:80, rows$count), ], y, s)))
  expect_equal(interval(weights = rep(7.5, 80), weight_type = "sampling"), interval())
  expect_equal(interval(weights = w * 1e-200, weight_type = "sampling"),
               interval(weights = w * 1e200, weight_type = "sampling"))
})

test_that("only sparse cells leave the method asked for, and never Wald's", {
  rows <- rbind(cbind(flag_rows(c(2, 3), c(40, 60)), site = "a"),
                cbind(flag_rows(c(25, 20), c(40, 60)), site = "b"),
                cbind(flag_rows(c(40, 35), c(400, 600)), site = "c"))
  method <- function(...) auc_interval(rows, y, s, by = site, ...)$method
  expect_identical(method(), c("wilson", "logit", "logit"))
  expect_identical(method(method = "bootstrap", times = 50), c("wilson", "bootstrap", "bootstrap"))
  expect_identical(method(method = "wald"), rep("wald", 3))
  # Ties within one class decide no pair.
  untied <- data.frame(y = rep(1:0, each = 20), s = c(rep(30, 19), 5.5, 1:20))
  expect_identical(auc_interval(untied, y, s)$method, "logit")
})
