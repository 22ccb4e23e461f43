skip_if_not_installed("survival")

with_levels <- function(levels, ...) {
  event_by(survival::Surv(1:6, factor(rep_len(levels, 6), levels)), 3, ...)
}

test_that("the first level of a status must mean censored", {
  plain <- list(c("alive", "dead"), c("0:LIVING", "1:DECEASED"), 0:1, c(FALSE, TRUE),
                c("No", "Yes"), c("Event-free", "event"), c("censored", "discharged alive"),
                c("survivor", "non-survivor"), c("censored", "uncensored"))
  for (levels in plain) {
    expect_silent(with_levels(levels))
  }
  for (levels in lapply(plain[-7], rev)) {
    expect_refused(with_levels(levels), "wrong order")
  }
  expect_refused(with_levels(c("death", "transplant")), "wrong order")
  expect_refused(with_levels(1:2), "level \"1\" as censored")
  expect_refused(with_levels(c("D", "L")), "not plain")
  expect_silent(with_levels(c("discharged", "dead")))
  expect_refused(with_levels(c("alive", "censored", "dead"), "dead"), "counts \"censored\" as an")
  vital <- data.frame(t = 1:4, s = 4:1, state = factor(c("DECEASED", "LIVING")))
  expect_refused(c_index(vital, survival::Surv(t, state), s), "wrong order")
})

test_that("the header names the levels", {
  header <- format(auc_exact(followed_rows(1), event_by(surv, 4, "ill"), s))
  expect_match(header, "Competing events: +\"other\", controls", all = FALSE)
  expect_match(header, "Censored: +\"lost\"", all = FALSE)
})

test_that("statuses and times that Surv() cannot hold get their cure", {
  rows <- followed_rows(1)
  expect_refused(c_index(rows, survival::Surv(time, status), s), "factor")
  expect_refused(event_by(survival::Surv(rows$time, rows$status), 3), "status == 2")
  stored <- suppressWarnings(survival::Surv(rows$time, rows$status))
  expect_refused(event_by(stored, 3), "a time but no status")
  expect_refused(event_by(cbind(1:2, 0:1), 3), "Surv\\(time, event\\)")
  expect_refused(event_by(survival::Surv2(1:2, 0:1), 3), "next_time")
  skip_if_not_installed("lubridate")
  expect_refused(event_by(survival::Surv(lubridate::days(1:2), 0:1), 3), "time_length")
  expect_refused(event_by(rows$surv, lubridate::years(1), "ill"), "time_length")
  expect_refused(event_by(rows$surv, lubridate::dyears(1), "ill"), "time_length")
})

test_that("times and horizons that differ by rounding are tied", {
  rows <- followed_rows(2, 200)
  entry <- withr::with_seed(1, round(stats::runif(200, 40, 90), 1))
  rows$rounded <- (entry + rows$time / 10) - entry
  expect_gt(length(unique(rows$rounded)), length(unique(rows$time)))
  clean <- auc_interval(rows, event_by(survival::Surv(time, status == 1), c(3, 7)), s)
  found <- auc_interval(rows, event_by(survival::Surv(rounded, status == 1), c(3, 7) * 0.1), s)
  expect_equal(found[-1], clean[-1], ignore_attr = TRUE)
  expect_identical(found$horizon, c(3, 7) * 0.1)
  expect_equal(c_index(rows, survival::Surv(rounded, status == 1), s)$concordant,
               c_index(rows, survival::Surv(time, status == 1), s)$concordant)
  expect_identical(tie_times(c(1, 3, NA), c(3 - 1e-13, 2.5, Inf))$horizons, c(3, 2.5, Inf))
})

test_that("each chain of near ties takes its smallest time, in few rows or many", {
  withr::local_seed(1)
  for (n in c(20, 2e5)) {
    for (distinct in c(3, n / 4)) {
      # Neighbouring steps are within the tolerance, but not those two apart.
      times <- sample(1 + stats::runif(distinct), n, TRUE) + sample(0:3, n, TRUE) * 1e-10
      times[1:3] <- c(NA, Inf, 0)
      sorted <- sort(unique(times))
      starts <- sorted[c(TRUE, diff(sorted) > 1e-10 * max(times[is.finite(times)]))]
      expected <- starts[findInterval(times, starts)]
      found <- tie_times(times, times[2:20])
      expect_true(identical(found, list(times = expected, horizons = expected[2:20])))
    }
  }
})

test_that("times that really differ stay apart, however large the largest", {
  times <- c(1:9 + 0.5, 1.5 + 1e-5, 1e15, Inf, NA)
  expect_identical(tie_times(times, Inf), list(times = times, horizons = Inf))
})

test_that("rows are put in order of time as order() puts them", {
  withr::local_seed(1)
  for (n in c(0, 1, 50, 7e4)) {
    for (digits in c(1, 15)) {
      times <- round(stats::rexp(n), digits)
      odd <- sample(n, n %/% 10)
      times[odd] <- rep_len(c(NA, 0, Inf), length(odd))
      expect_identical(cpp_order_times(times, machine()), order(times))
    }
  }
  expect_identical(cpp_order_times(rep(NA_real_, 3), machine()), 1:3)
})

test_that("a row that lacks its start, its time or its status has no status", {
  parts <- cbind(start = c(0L, NA, 0L, 0L, 1L), stop = c(2L, 2L, NA, 2L, 3L),
                 status = c(1L, 1L, 1L, NA, 0L))
  found <- unpack_surv(structure(parts, class = "Surv", type = "counting"), "y")
  expect_identical(found$status, c(1L, NA, NA, NA, 0L))
  expect_identical(found[c("start", "time")], list(start = parts[, 1] + 0, time = parts[, 2] + 0))
  one_column <- structure(parts[, 1, drop = FALSE], class = "Surv", type = "right")
  expect_refused(unpack_surv(one_column, "y"), "two or three columns")
})
