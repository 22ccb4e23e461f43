rows <- withr::with_seed(1, {
  x <- matrix(stats::rnorm(480), 120)
  data.frame(x, y = stats::rbinom(120, 1, stats::plogis(x[, 1])),
             time = stats::rexp(120, exp(x[, 1])),
             seen = stats::runif(120) < 0.8, site = 1:2, patient = rep(1:40, each = 3))
})

# Harrell's definition: `judge(fit, rows)` for fits to the rows of `units` drawn with replacement.
optimism_by_refits <- function(fit_to, judge, units = seq_len(nrow(rows)), times = 8) {
  withr::local_seed(2)
  rowMeans(matrix(ncol = times, replicate(times, {
    drawn <- rows[unlist(split(seq_along(units), units)[sample.int(max(units), replace = TRUE)]), ]
    fit <- fit_to(drawn)
    judge(fit, drawn) - judge(fit, rows)
  })))
}

optimism_of <- function(..., times = 8) {
  result <- withr::with_seed(2, score_summary(..., times = times))
  result$apparent - result$estimate
}

test_that("a glm's optimism is that of refits to the same samples", {
  measures <- c("auc", "brier", "slope", "sensitivity")
  for (formula in c(y ~ X1 + X2 + X3 + offset(X4 / 5), factor(y, 1:0) ~ X1 + X2 + I(2 * X2))) {
    fit_to <- function(rows) glm(formula, binomial, rows)
    judge <- function(fit, rows, ...) {
      suppressWarnings(score_summary(rows, y, fit, measures = measures, threshold = 0.4,
                                     ...))$estimate
    }
    fit <- fit_to(rows)
    expect_equal(optimism_of(fit, measures = measures, threshold = 0.4),
                 optimism_by_refits(fit_to, judge), tolerance = 1e-5)
  }
  expect_equal(optimism_of(fit, measures = measures, threshold = 0.4, cluster = patient, by = site),
               optimism_by_refits(fit_to, function(...) judge(..., by = site), rows$patient),
               tolerance = 1e-5)
})

test_that("so is a Cox model's, also at horizons", {
  skip_if_not_installed("survival")
  strata <- survival::strata
  fit_to <- function(rows) {
    survival::coxph(survival::Surv(time, seen) ~ X1 + X2 + strata(site), rows, ties = "breslow",
                    model = TRUE)
  }
  fit <- survival::coxph(survival::Surv(time, seen) ~ X1 + X2 + strata(site), rows,
                         ties = "breslow")
  expect_equal(optimism_of(fit, measures = "harrell_c"), tolerance = 1e-5, optimism_by_refits(
    fit_to, function(fit, rows) c_index(rows, survival::Surv(time, seen), fit)$c_index
  ))
  outcome <- quote(event_by(survival::Surv(time, seen), c(1, 0.5)))
  expect_equal(optimism_of(fit, !!outcome, measures = "brier"), tolerance = 1e-5,
               optimism_by_refits(
    fit_to, function(fit, rows) calibration_summary(rows, !!outcome, fit)$brier
  ))
})

test_that("the baseline hazard allows for late entry and weights", {
  skip_if_not_installed("survival")
  fit <- survival::coxph(survival::Surv(tstart, tstop, status) ~ age, survival::cgd,
                         ties = "breslow",
                         weights = 1 + id %% 3, robust = FALSE)
  curve <- summary(survival::survfit(fit, data.frame(age = 0)), times = c(100, 300))
  expect_equal(breslow_hazard(unclass(fit$y), fit$weights, exp(coef(fit) * survival::cgd$age),
                              c(100, 300)),
               curve$cumhaz)
})

test_that("counts are resampled as the subjects that they stand for", {
  cells <- stats::aggregate(cbind(y, n = 1) ~ I(X2 > 0) + I(X3 > 0) + I(X4 > 0) + site, rows, sum)
  names(cells)[1:3] <- c("a", "b", "c")
  counted <- glm(cbind(y, n - y) ~ ., binomial, cells)
  listed <- glm(y ~ I(X2 > 0) + I(X3 > 0) + I(X4 > 0) + site, binomial, rows)
  found <- vapply(list(counted, listed), optimism_of, 0, measures = "brier", times = 300)
  # Each is near -0.02, with a standard error of 0.001.
  expect_lt(abs(diff(found)), 0.004)
})

test_that("the corrected estimates are those of rms", {
  skip_if_not_installed("rms")
  formula <- y ~ X1 + X2 + X3 + X4
  theirs <- withr::with_seed(1, rms::validate(rms::lrm(formula, rows, x = TRUE, y = TRUE), B = 50))
  ours <- withr::with_seed(1, score_summary(glm(formula, binomial, rows), times = 50,
                                            measures = c("auc", "brier", "slope")))
  expect_equal(ours$estimate * c(2, 1, 1) - c(1, 0, 0),
               unname(theirs[c("Dxy", "B", "Slope"), "index.corrected"]), tolerance = 1e-3)
})

test_that("the result says what was done, and its interval holds the estimate", {
  fit <- glm(y ~ X1 + X2 + X3, binomial, rows)
  result <- expect_silent(withr::with_seed(1, score_summary(fit, times = 20)))
  expect_identical(result$apparent, score_summary(rows, y, fit)$estimate)
  expect_true(with(result, all(conf_low < estimate & estimate < conf_high, na.rm = TRUE)))
  expect_output(print(result), "selection")
  expect_null(stored_settings(result)$apparent)
  expect_output(print(auc_interval(fit)), "Apparent")
  expect_refused(score_summary(fit, weights = site, weight_type = "frequency"), "its own")
})
