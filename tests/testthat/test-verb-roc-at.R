test_that("the rate read off is the height of the curve, with ties and weights", {
  values <- c(0, 0.1, 0.25, 1 / 3, 0.8, 0.9, 1)
  for (seed in 1:3) {
    rows <- example_rows(seed, 50)
    for (score in c("s", "z")) {
      expected <- function(given, w = rep(1, 50)) {
        vapply(values, oracle_rate_at, 0, y = rows$y, s = rows[[score]], given = given, w = w)
      }
      read <- function(...) roc_at(rows, y, all_of(score), ..., level = NULL)
      expect_equal(read(specificity = values)$sensitivity, expected("specificity"))
      expect_equal(read(sensitivity = values)$specificity, expected("sensitivity"))
      expect_equal(read(sensitivity = values, weights = w)$specificity,
                   expected("sensitivity", rows$w))
    }
  }
})

test_that("the threshold reaches the rate given, although 1 - 0.9 is below 0.1", {
  rows <- data.frame(y = rep(0:1, each = 10), s = c(1:10, 1:10 + 4.5))
  result <- roc_at(rows, y, s, specificity = 0.9)
  expect_named(result, c("predictor", "specificity", "sensitivity", "threshold", "conf_low",
                         "conf_high"))
  expect_identical(c(result$sensitivity, result$threshold), c(0.6, 9.5))
  expect_identical(roc_at(rows, y, s, sensitivity = c(0, 0.65))$threshold, c(Inf, 8.5))
  turned <- roc_at(transform(rows, s = -s), y, s, specificity = 0.9, direction = "lower")
  expect_equal(unlist(turned[-(1:4)]), unlist(result[-(1:4)]))
})

test_that("the interval joins Wilson's margin with the threshold's order statistics", {
  rows <- example_rows(1, 400)
  result <- roc_at(rows, y, z, specificity = 0.8, level = 0.9)
  cases <- rows$z[rows$y == 1]
  controls <- sort(rows$z[rows$y == 0], decreasing = TRUE)
  n <- length(controls)
  ranks <- vapply(c(0.95, 0.05), function(p) which.min(abs(pbeta(0.2, 1:n, n:1) - p)), 0)
  moved <- vapply(controls[ranks], function(cut) mean(cases > cut), 0)
  height <- result$sensitivity
  wilson <- prop.test(height * length(cases), length(cases), conf.level = 0.9, correct = FALSE)
  expect_equal(c(result$conf_low, result$conf_high),
               height + c(-1, 1) * sqrt((moved - height)^2 + (c(wilson$conf.int) - height)^2))
})

test_that("a threshold beyond every control has no lower limit, and the corner is certain", {
  result <- roc_at(example_rows(2), y, z, specificity = 0:1)
  expect_equal(c(result$conf_low, result$conf_high[[1]]), c(1, 0, 1))
})

test_that("weights, groups and clusters give what the same rows would", {
  rows <- example_rows(3, 120)
  at <- function(rows, ...) {
    as.matrix(roc_at(rows, y, c(s, z), specificity = c(0.6, 0.8), ...)[c(
      "sensitivity", "conf_low", "conf_high"
    )])
  }
  expect_equal(at(rows, weights = count, weight_type = "frequency"),
               at(rows[rep(1:120, rows$count), ]))
  expect_equal(at(rows, weights = 0 * w + 1e-3, weight_type = "sampling"), at(rows))
  expect_equal(at(rows, by = site, cluster = patient)[1:4, ],
               at(rows[rows$site == "north", ], cluster = patient))
  rows$id <- 1:120
  expect_equal(at(rows[rep(1:120, 5), ], cluster = id), at(rows), tolerance = 0.02)
})

test_that("an event by a horizon is read with its censoring weights", {
  skip_if_not_installed("survival")
  rows <- followed_rows(1, 150)
  result <- roc_at(rows, km_event_by(surv, c(4, 7), cause = "ill"), z, specificity = 0.7)
  classes <- oracle_classes(rows$time, rows$status, 7)
  expect_equal(result$sensitivity[[2]], oracle_rate_at(classes$y, rows$z, 0.7, w = classes$w))
  expect_true(all(result$conf_low < result$sensitivity & result$sensitivity < result$conf_high))
})

test_that("what cannot be read is NA or refused", {
  rows <- example_rows(4)
  one_class <- expect_warned(roc_at(rows, y, s, specificity = 0.9, by = c(kind = y)), "both")
  expect_true(all(is.na(one_class[c("sensitivity", "threshold", "conf_low", "conf_high")])))
  one_site <- expect_warned(roc_at(rows, y, s, specificity = 0.9, by = site, cluster = site), "two")
  expect_true(all(is.na(one_site$conf_low) & !is.na(one_site$sensitivity)))
  expect_identical(nrow(expect_warned(roc_at(rows[0, ], y, s, specificity = 0.9, by = site))), 0L)
  expect_refused(roc_at(rows, y, s), "exactly one")
  expect_refused(roc_at(rows, y, s, specificity = 0.9, sensitivity = 0.9), "exactly one")
  for (bad in list(90, NA, "high", double())) {
    expect_refused(roc_at(rows, y, s, specificity = bad), "from 0 to 1")
  }
})

test_that("tidy() makes the rate read off the estimate", {
  result <- roc_at(example_rows(5), y, c(s, z), sensitivity = 0.8)
  table <- tidy(result)
  expect_identical(table[c("estimate", "sensitivity", "conf.low")],
                   tibble::tibble(estimate = result$specificity, sensitivity = 0.8,
                                  conf.low = result$conf_low))
})
