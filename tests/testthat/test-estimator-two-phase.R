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

test_that("a two-phase sample with few heavy cases, or none, is warned about", {
  rows <- two_phase_rows(100, 10)
  expect_warned(sampled(rows), "heavy rows")
  expect_warned(sampled(rows[rows$y == 0 | rows$w == 1, ]), "heavy rows")
  expect_warned(sampled(rows, roc_metrics, threshold = 1, level = 0.9), "heavy rows")
  expect_silent(auc_exact(rows, y, s, weights = w))
  both <- rbind(cbind(rows, arm = 1), cbind(two_phase_rows(2000, 10), arm = 2))
  expect_silent(sampled(both))
  expect_warned(sampled(both, by = arm), "in 1 group")
  expect_warned(sampled(both, auc_compare, between = arm), "heavy rows")
})

test_that("case-control weights, and weights that ignore the score, are not", {
  rows <- two_phase_rows(100, 1)
  expect_silent(sampled(transform(rows, w = ifelse(y == 1, 1, 20))))
  withr::local_seed(1)
  expect_silent(sampled(transform(rows, w = sample(c(1, 10), 500, TRUE, c(0.95, 0.05)))))
  expect_silent(sampled(transform(rows, w = rexp(500))))
})

test_that("a large study is spared the full look only if both classes have heavy rows", {
  rows <- two_phase_rows(100, 10)
  controls <- vctrs::vec_rep(rows[rows$y == 0, ], 1000)
  expect_warned(sampled(rbind(rows[rows$y == 1, ], controls)), "heavy rows")
  expect_silent(sampled(vctrs::vec_rep(rows, 1000)))
})
