two_phase_rows <- function(n_pos, one_in, seed = 1) {
  withr::local_seed(seed)
  rows <- data.frame(y = rep(1:0, c(n_pos, 400)))
  rows$s <- rnorm(nrow(rows), 1.2 * rows$y)
  rows$w <- ifelse(rows$s > 0.5, 1, one_in)
  rows[runif(nrow(rows)) < 1 / rows$w, ]
}

sampled <- function(rows, verb = auc_interval, ...) {
  verb(rows, "y", "s", weights = "w", weight_type = "sampling", ...)
}

unseen_of <- function(rows, ...) {
  unseen_shares(sampled(rows, study_of, ...)) # nolint: object_usage. It is in a helper.
}

test_that("a class with few heavy rows, or none, allows for one more", {
  rows <- two_phase_rows(100, 10)
  light <- rows[rows$y == 0 | rows$w == 1, ]
  heavy <- with(light[light$y == 0, ], sum(w^2) / sum(w))
  expect_equal(unseen_of(light), list(pos = heavy / (sum(light$y) + heavy), neg = 0))
  # The true AUC is 0.80, and the true sensitivity 0.76.
  expect_lt(expect_silent(sampled(light))$conf_low, 0.8)
  rates <- sampled(light, roc_metrics, threshold = 0.5, level = 0.95)
  expect_identical(rates$sensitivity, 1)
  expect_lt(rates$sensitivity_low, 0.76)
  table <- sampled(light, score_summary, threshold = 0.5, measures = "sensitivity")
  expect_equal(table$conf_low, rates$sensitivity_low)

  both <- rbind(cbind(light, arm = 1), cbind(two_phase_rows(2000, 10), arm = 2))
  expect_null(unseen_of(both))
  expect_identical(unseen_of(both, by = arm)$pos > 0, c(TRUE, FALSE))
  test <- sampled(both, auc_compare, between = arm)
  expect_gt(test$p_value, 10 * 2 * pnorm(-abs(test$difference) / test$std_error))
})

test_that("case-control weights, and weights that ignore the score, need none", {
  rows <- two_phase_rows(100, 1)
  withr::local_seed(2)
  expect_null(unseen_of(transform(rows, w = ifelse(y == 1, 1, 20))))
  expect_null(unseen_of(transform(rows, w = ifelse(y == 1, 1, rlnorm(500, 3)))))
  expect_null(unseen_of(transform(rows, w = sample(c(1, 10), 500, TRUE, c(0.95, 0.05)))))
  expect_null(unseen_of(transform(rows, w = rexp(500))))
})

test_that("a table that stays in its engine is refused there", {
  table <- local_sqlite()$load(subset(two_phase_rows(100, 10), y == 0 | w == 1))
  withr::local_options(exactroc.fetch = FALSE)
  expect_refused(sampled(table), "rows in memory")
})
