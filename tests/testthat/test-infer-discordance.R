# A group for each row of `counts`: cases that only the new test finds, only the old, and both.
paired_cases <- function(counts, controls = 2) {
  kinds <- data.frame(y = c(1, 1, 1, 0), new = c(1, 0, 1, 0), old = c(0, 1, 1, 0))
  times <- rbind(t(counts), controls)
  cbind(kinds[rep(row(times), times), ], study = rep(col(times), times))
}

sensitivities <- function(rows, ...) {
  result <- roc_compare(rows, "y", c("old", "new"), threshold = 1, by = "study", ...)
  result[result$metric == "sensitivity", ]
}

test_that("a margin is tested by the score of the likeliest table that has it", {
  counts <- cbind(c(0, 3, 9, 0), c(4, 0, 5, 0), 40)
  oracle <- function(count, null) {
    likelihood <- function(lost) dmultinom(count, prob = c(lost + null, lost, 1 - 2 * lost - null))
    lost <- optimize(likelihood, c(max(0, -null), (1 - null) / 2), maximum = TRUE, tol = 1e-10)
    (count[[1]] - count[[2]] - sum(count) * null) /
      sqrt(sum(count) * (2 * lost$maximum + null - null^2))
  }
  result <- sensitivities(paired_cases(counts), margin = -0.05, alternative = "greater")
  for (i in 1:4) {
    expect_equal(result$p_value[[i]], pnorm(-oracle(counts[i, ], -0.05)), tolerance = 1e-6)
    expect_equal(oracle(counts[i, ], result$conf_low[[i]]), qnorm(0.95), tolerance = 1e-6)
  }
})

test_that("an interval excludes the margin just where the test rejects it", {
  rows <- paired_cases(as.matrix(expand.grid(0:14, 0:8, 20)))
  settings <- expand.grid(alternative = c("two.sided", "less", "greater"), margin = c(0, -0.1),
                          level = c(0.8, 0.95), stringsAsFactors = FALSE)
  for (i in seq_len(nrow(settings))) {
    result <- do.call(sensitivities, c(list(rows), settings[i, ]))
    margin <- settings$margin[[i]]
    expect_identical(result$conf_low > margin | result$conf_high < margin,
                     result$p_value < 1 - settings$level[[i]])
  }
  result <- sensitivities(rows)
  expect_equal(result$p_value, 2 * pnorm(-abs(result$statistic)))
})

test_that("copies of a case within its cluster add nothing", {
  rows <- transform(paired_cases(cbind(c(0, 6), c(0, 9), 200), 200), id = seq_along(y))
  columns <- c("conf_low", "conf_high", "p_value")
  copies <- rbind(rows, rows, rows)
  expect_equal(as.list(sensitivities(copies, cluster = id, margin = -0.05))[columns],
               as.list(sensitivities(rows, margin = -0.05))[columns], tolerance = 0.06)
})
