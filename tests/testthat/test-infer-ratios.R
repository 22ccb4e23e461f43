test_that("a loss that rests on a few errors allows for one more", {
  rows <- tibble::tibble(y = rep(0:1, each = 100),
                         p = rep(c(0.99, 0.01, 0.99, 0.01), c(2, 98, 98, 2)))
  got <- expect_silent(score_summary(rows, y, p, measures = c("brier", "scaled_brier", "log_loss")))
  limit <- function(i, largest) {
    mean <- got$estimate[[i]] + largest / 200
    variance <- got$std_error[[i]]^2 + (largest / 200)^2
    qgamma(0.975, mean^2 / variance, mean / variance)
  }
  expect_gte(got$conf_high[[1]], limit(1, 1) * 0.999)
  expect_gte(got$conf_high[[3]], limit(3, log(200)) * 0.999)
  # With no error at all, the Brier score could be that of about three in 200.
  nearly <- transform(rows[3:198, ], p = p + (1:196) / 1e5)
  nearly <- score_summary(nearly, y, p, measures = c("brier", "scaled_brier"))
  expect_equal(196 * nearly$conf_high[[1]], 3.7, tolerance = 0.02)
  expect_equal(nearly$conf_low[[2]], 1 - 4 * 3.7 / 196, tolerance = 0.002)
})

test_that("a likelihood ratio from a small count joins exact limits, and has no test", {
  rows <- data.frame(y = rep(1:0, c(3, 100)), a = 1:103 <= 40, b = 1:103 %in% 2:30)
  got <- score_summary(rows, y, a, measures = "lr_pos")
  expect_equal(got$estimate, 100 / 37)
  # Three hits of three leave a sensitivity as low as 0.29.
  expect_equal(got$conf_low, 0.292 / 0.37, tolerance = 0.05)
  expect_identical(got$conf_low, roc_metrics(rows, y, a, threshold = 1, level = 0.95)$lr_pos_low)
  test <- expect_warned(score_compare(rows, y, c(a, b), measures = "lr_pos"), "under five")
  expect_identical(test$p_value, NA_real_)
})

test_that("net benefit has one standard error, also where a group has one class", {
  rows <- transform(two_risk_rows(1), site = ifelse(y == 0 & seq_along(y) < 50, "none", "some"))
  verb <- suppressWarnings(net_benefit(rows, y, old, threshold = 0.3, level = 0.95, by = site))
  table <- suppressWarnings(
    score_summary(rows, y, old, threshold = 0.3, measures = "net_benefit", by = site)
  )
  gain <- with(rows[rows$site == "none", ], -(old >= 0.3) * 3 / 7)
  expect_equal(verb$std_error[[1]], sd(gain) / sqrt(length(gain)))
  expect_identical(numbers_of(table, interval_columns), numbers_of(verb, interval_columns))
})

test_that("two likelihood ratios are compared by their rows' influence", {
  rows <- two_risk_rows(1, 120)
  names <- c("lr_pos", "lr_neg")
  influence <- oracle_influences(function(w) {
    (oracle_measures(rows$y, rows$new, w, 0.4) - oracle_measures(rows$y, rows$old, w, 0.4))[names]
  }, rep(1, 120))
  sizes <- table(rows$y)[as.character(rows$y)]
  got <- score_compare(rows, y, c(old, new), measures = names, threshold = 0.4)
  expect_equal(got$std_error, unname(sqrt(colSums(influence^2 * c(sizes / (sizes - 1))))),
               tolerance = 1e-6)
})
