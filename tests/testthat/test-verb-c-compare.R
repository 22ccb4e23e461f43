skip_if_not_installed("survival")
surv <- survival::Surv

test_that("a paired difference has the variance of the difference in influence", {
  rows <- follow_up_rows(1, 90)
  rows$z[1:5] <- NA
  result <- expect_warned(
    c_compare(rows, surv(time, event), c(s, z), method = "uno", horizon = 4, within = site,
              weights = w, weight_type = "sampling", cluster = patient, censoring = "independent"),
    "5 rows for all the scores"
  )
  rows <- rows[-(1:5), ]
  each <- lapply(rows[c("z", "s")], function(score) {
    with(rows, oracle_c_index(time, event, score, w, 4, TRUE, stratum = site))
  })
  expect_equal(c(result$c_first, result$c_second), c(each$z$c_index, each$s$c_index))
  expect_equal(result$difference, each$z$c_index - each$s$c_index)
  expect_equal(result$std_error,
               sqrt(sum(rowsum(each$z$influence - each$s$influence, rows$patient)^2)))
  expect_equal(result$n, sum(rows$w))
})

test_that("survival's value for pbc is met", {
  result <- c_compare(survival::pbc, surv(time, status == 2), c(albumin, bili),
                      direction = c(albumin = "lower", bili = "higher"))
  expect_equal(c(result$difference, result$std_error), c(0.0849967952, 0.0246658816))
  expect_identical(tidy(result)$term, "bili - albumin")
  expect_text(autoplot(result), "Difference in C-index (95% CI)")
  expect_match(page_text(autoplot(result)), "Pairs: Harrell's.", all = FALSE)
})

test_that("independent sets add their variances, each with its own censoring and strata", {
  rows <- follow_up_rows(2, 240)
  rows$site[1:4] <- NA
  run <- function(verb, ...) {
    verb(rows, surv(time, event), c(s, z), method = "uno", horizon = 3, within = y, na_rm = TRUE,
         ...)
  }
  result <- run(c_compare, between = site)
  each <- suppressWarnings(run(c_index, by = site))
  north <- each[each$site %in% "north", ]
  south <- each[each$site %in% "south", ]
  expect_equal(result$difference, south$c_index - north$c_index)
  expect_equal(result$std_error, sqrt(south$std_error^2 + north$std_error^2))
  expect_identical(result$n, c(236, 236))
})

test_that("groups, contrasts and margins work as in auc_compare()", {
  rows <- transform(follow_up_rows(3, 200), same = exp(z))
  run <- function(...) c_compare(rows, surv(time, event), ...)
  grouped <- run(c(s, z, w), by = site)
  south <- c_compare(rows[rows$site == "south", ], surv(time, event), c(s, z, w))
  expect_equal(unlist(grouped[4:6, -(1:3)]), unlist(south[-(1:2)]))
  expect_identical(run(c(z, same))$p_value, 1)
  expect_equal(run(c(s, z), contrast = "omnibus")$p_value, run(c(s, z))$p_value)
  expect_identical(run(c(s, z, w), contrast = "reference")$second, c("s", "s"))
  expect_lt(run(c(s, z), margin = -0.1, alternative = "greater")$p_value,
            run(c(s, z), alternative = "greater")$p_value)
  expect_refused(run(s), "nothing to compare")
})

test_that("cohorts that were followed for different times need a horizon that both reach", {
  withr::local_seed(1)
  rows <- data.frame(s = stats::rnorm(1200), cohort = 1:2, id = 1:1200)
  rows$end <- stats::rexp(1200, exp(rows$s) / c(5, 10))
  run <- function(closes, ...) {
    c_compare(rows, surv(pmin(end, closes), end <= closes), s, between = cohort, ...)
  }
  unequal <- expect_warned(run(c(2, 30)), "`horizon` that every level reaches")
  expect_true(all(is.na(unequal[c("difference", "std_error", "conf_low", "p_value")])))
  expect_warned(run(c(2, 30), method = "uno"), "every level reaches")
  lost <- stats::rexp(1200, c(1 / 4, 1 / 100))
  expect_warned(run(lost, horizon = 6), "Compare Uno's C")
  expect_silent(run(lost, horizon = 6, method = "uno"))
  expect_warned(run(c(2, 30), horizon = 20), "every level reaches")
  expect_warned(run(stats::runif(1200) * c(4, 30)), "every level reaches")
  expect_silent(run(c(2, 30), horizon = 2))
  expect_silent(run(c(5, 5.2)))
  expect_silent(run(stats::runif(1200, 1, 9)))
  expect_silent(run(Inf))

  # Splitting one cohort's rows is no censoring.
  cut <- rows$cohort == 1 & rows$end > 2
  pieces <- rbind(transform(rows, start = 0, event = !cut, end = ifelse(cut, 2, end)),
                  transform(rows[cut, ], start = 2, event = TRUE))
  expect_silent(c_compare(pieces, surv(start, end, event), s, between = cohort, cluster = id))
})
