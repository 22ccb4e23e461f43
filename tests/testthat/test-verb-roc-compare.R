test_that("paired cut-offs get McNemar's exact test", {
  rows <- example_rows(1, 150)
  cuts <- c(s = 0.5, z = 0)
  for (alternative in c("two.sided", "less", "greater")) {
    result <- roc_compare(rows, y, c(s, z), threshold = cuts, alternative = alternative)
    expect_identical(result$metric, c("sensitivity", "specificity"))
    for (class in 1:0) {
      gain <- with(rows[rows$y == class, ], ((z >= 0) == class) - ((s >= 0.5) == class))
      expect_equal(
        unlist(result[2 - class, c("difference", "std_error", "p_value")], use.names = FALSE),
        c(mean(gain), sd(gain) / sqrt(length(gain)),
          binom.test(sum(gain == 1), sum(gain != 0), alternative = alternative)$p.value)
      )
    }
  }
})

test_that("whole weights equal repeated rows, and groups are tested apart", {
  rows <- example_rows(2, 100)
  places <- list(list(threshold = 0.4), list(specificity = c(0.5, 0.8)), list(sensitivity = 0.7))
  for (at in places) {
    numbers <- function(rows, ...) {
      as.matrix(rlang::inject(roc_compare(rows, y, c(s, z), !!!at, ...))[c(
        "difference", "std_error", "conf_low", "p_value", "p_adjusted", "n_pos"
      )])
    }
    expect_equal(numbers(rows, weights = count, weight_type = "frequency"),
                 numbers(rows[rep(1:100, rows$count), ]))
    expect_equal(numbers(rows, by = site), do.call(rbind, lapply(split(rows, rows$site), numbers)))
  }
})

test_that("scores that agree on every row keep an interval", {
  rows <- transform(example_rows(3), z = s)
  result <- roc_compare(rows, y, c(s, z), threshold = 0.5)
  expect_identical(c(result$std_error, result$p_value), c(0, 0, 1, 1))
  expect_equal(result$conf_high, 1 / (1 + c(sum(rows$y), sum(1 - rows$y)) / qnorm(0.975)^2))
})

test_that("clusters and censoring enter the standard error", {
  rows <- example_rows(4, 80)
  gain <- (rows$z >= 0.5) - (rows$s >= 0.5)
  result <- roc_compare(rows, y, c(s, z), threshold = 0.5, cluster = patient, weights = w,
                        weight_type = "sampling")
  expect_equal(result$std_error[[1]]^2, tolerance = 1e-6, oracle_cluster_variance(
    function(w) weighted.mean(gain, w * rows$y), rows$w, rows$patient, rows$y == 1
  ))
  skip_if_not_installed("survival")
  rows <- followed_rows(4, 80)
  result <- roc_compare(rows, km_event_by(surv, 6, cause = "ill"), c(s, z), threshold = 0.5)
  expect_equal(result$std_error[[1]]^2, tolerance = 1e-6, oracle_cluster_variance(function(w) {
    with(oracle_classes(rows$time, rows$status, 6, w), weighted.mean(gain, w * y))
  }, rep(1, 80), 1:80))
})

test_that("at a fixed rate the standard error is that of a bootstrap which moves the threshold", {
  rows <- example_rows(5, 3000)
  result <- roc_compare(rows, y, c(z, sum = s + z), specificity = 0.8)
  rates <- roc_at(rows, y, c(z, sum = s + z), specificity = 0.8)$sensitivity
  expect_equal(c(result$rate_second, result$rate_first, result$specificity), c(rates, 0.8))
  withr::local_seed(1)
  drawn <- replicate(300, with(rows[oracle_resample(rows$y), ], {
    found <- function(score) mean(score[y == 1] > quantile(score[y == 0], 0.8))
    found(s + z) - found(z)
  }))
  expect_equal(result$std_error / sd(drawn), 1, tolerance = 0.2)
})

test_that("between compares independent sets of rows", {
  rows <- example_rows(6, 200)
  rows$site[1:3] <- NA
  result <- expect_warned(roc_compare(rows, y, c(s, z), threshold = 0.5, between = site), "Dropped")
  found <- with(rows[rows$y == 1, ], split(z >= 0.5, site))
  row <- result[result$predictor == "z" & result$metric == "sensitivity", ]
  expect_equal(c(row$difference, row$std_error^2),
               c(mean(found$south) - mean(found$north), sum(sapply(found, var) / lengths(found))))
})

test_that("contrasts, chosen cut-offs and mistakes are read as in the other verbs", {
  rows <- example_rows(7, 200)
  compare <- function(...) roc_compare(rows, y, c(s, z, w), ...)
  pairs <- compare(threshold = 1)
  expect_equal(pairs$p_adjusted[4:6], p.adjust(pairs$p_value[4:6]))
  expect_identical(compare(threshold = 1, contrast = "omnibus")$df, c(2, 2))
  chosen <- roc_cutoff(rows, y, c(s, z, w), method = "specificity", target = 0.8)
  expect_equal(compare(threshold = chosen)$rate_first[1:2], chosen$sensitivity[2:3])
  expect_identical(tidy(pairs)$estimate, pairs$difference)
  beyond <- expect_warned(compare(specificity = c(0.9, 0.999, 1)), "less than one row")
  expect_identical(is.na(beyond$p_value), beyond$specificity > 0.9)
  expect_refused(compare(), "exactly one")
  expect_refused(compare(threshold = 1:2), "one cut-off for each score")
  expect_refused(roc_compare(rows, y, s, threshold = 1), "nothing to compare")
  alone <- expect_warned(compare(specificity = 0.9, by = c(kind = y)), "both classes")
  expect_true(all(is.na(alone$p_value)))
})
