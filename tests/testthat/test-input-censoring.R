skip_if_not_installed("survival")

# G(t | x) from coxph(), with censoring a moment after the events of its time. The last rows of a
# stratum, all censored at once, are left out of the likelihood.
cox_uncensored <- function(rows, x, stratum, w) {
  lost <- rows$status == 0
  exit <- rows$time + lost / 1e4
  last <- rows$time == stats::ave(rows$time, stratum, FUN = max)
  fit <- survival::coxph.fit(
    x, survival::Surv(exit, lost & !last), as.integer(factor(stratum)), NULL, NULL,
    survival::coxph.control(eps = 1e-11), w, "efron", NULL, resid = FALSE
  )
  hazard <- exp(drop(x %*% fit$coefficients))
  step <- vapply(seq_along(exit), function(i) {
    tied <- exit == exit[[i]] & stratum == stratum[[i]]
    at_risk <- sum((w * hazard)[exit >= exit[[i]] & stratum == stratum[[i]]])
    gone <- (seq_len(sum(tied)) - 1) / sum(tied) * sum((w * hazard)[tied])
    lost[[i]] * w[[i]] * mean(1 / (at_risk - gone))
  }, 0)
  function(at, through) {
    passed <- outer(at, rows$time, if (through) ">=" else ">") & outer(stratum, stratum, "==")
    exp(-hazard * drop(passed %*% step))
  }
}

strata_uncensored <- function(rows, stratum, w) {
  function(at, through) {
    parts <- lapply(split(seq_along(at), stratum), function(i) {
      oracle_uncensored(at[i], rows$time[i], rows$status[i], w[i], through) # nolint: object_usage.
    })
    unsplit(parts, stratum)
  }
}

modelled_auc <- function(rows, horizon, w, uncensored) {
  classes <- oracle_classes(rows$time, rows$status, horizon, w, uncensored = uncensored) # nolint: object_usage, line_length.
  oracle_auc(classes$y, rows$s, classes$w) # nolint: object_usage. It is in another helper.
}

test_that("each model's estimate and standard error follow its definition", {
  rows <- followed_rows(2, 50)
  rows$arm <- rep_len(c("a", "b"), 50)
  x <- cbind(rows$s, rows$z)
  given <- 1 + rows$w
  models <- list(
    list(censoring = rows$arm, uncensored = function(w) strata_uncensored(rows, rows$arm, w)),
    list(censoring = x, uncensored = function(w) cox_uncensored(rows, x, rep(1, 50), w)),
    list(censoring = rows[c("s", "arm", "z")],
         uncensored = function(w) cox_uncensored(rows, x, rows$arm, w)),
    list(weights = given, uncensored = function(w) function(...) 1 / given)
  )
  for (model in models) {
    rows$event <- event_by(rows$surv, 4.5, "ill", "all", model$censoring, model$weights)
    estimate <- function(w) modelled_auc(rows, 4.5, w, model$uncensored(w))
    found <- auc_interval(rows, event, s, weights = w, weight_type = "sampling")
    expect_equal(found$auc, estimate(rows$w))
    expect_equal(found$std_error, sqrt(sum(oracle_influence(estimate, rows$w)^2) * 50 / 49),
                 tolerance = 1e-5)
  }
})

test_that("the Cox model agrees with riskRegression's figures for pbc", {
  pbc <- transform(survival::pbc, p = bili / 30)
  event <- with(pbc, event_by(survival::Surv(time, status == 2), 1825,
                              censoring = cbind(age, bili)))
  found <- auc_interval(pbc, event, p)
  expect_equal(c(found$auc, found$std_error), c(0.8585398, 0.021861), tolerance = 1e-4)
  # It divides by the number of rows, and not by the sum of their weights.
  brier <- calibration_summary(pbc, event, p)$brier * (found$n_pos + found$n_neg) / 418
  expect_equal(brier, 0.1986384, tolerance = 1e-4)
  expect_identical(result_settings(found)$censoring, "Cox model")
})

test_that("models are fitted in each group, and frequency weights equal repeated rows", {
  rows <- followed_rows(1, 400)
  rows$event <- with(rows, event_by(surv, c(3, 6), "ill", censoring = list(z, s > 0)))
  found <- auc_interval(rows, event, s, by = site, weights = count, weight_type = "frequency")
  copies <- rows[rep(seq_len(400), rows$count), ]
  alone <- auc_interval(copies[copies$site == found$site[[4]], ], event, s)
  expect_equal(as.list(found[3:4, names(alone)]), as.list(alone), ignore_attr = TRUE)
})

test_that("covariates that add nothing, or are on any scale, change nothing", {
  rows <- followed_rows(4, 200)
  interval <- function(x) auc_interval(rows, event_by(surv, 5, "ill", censoring = x), s)[3:4]
  wanted <- interval(rows$z)
  expect_equal(interval(cbind(rows$z, 7, 2 * rows$z + 1)), wanted)
  expect_equal(interval(rows$z * 1e300), wanted)
  expect_equal(interval(as.Date("2020-01-01") + rows$z), wanted)
  # Those who are never censored have a hazard of 0.
  never <- rows$status > 0 & rows$z > 0
  expect_equal(interval(as.double(never)), interval(never), tolerance = 1e-3, ignore_attr = TRUE)
})

test_that("a bootstrap fits the model again", {
  rows <- withr::with_seed(1, data.frame(s = stats::rnorm(500), ends = stats::rexp(500),
                                         lost = stats::rexp(500)))
  rows <- transform(rows, ends = ends / exp(s), lost = 2 * lost / 1.5^s)
  for (x in list(rows$s, rows$s > 0)) {
    event <- with(rows, event_by(survival::Surv(pmin(ends, lost), ends < lost), 0.7, censoring = x))
    interval <- function(...) {
      suppressWarnings(auc_interval(rows, event, s, ...), classes = "exactroc_warning_censoring")
    }
    drawn <- withr::with_seed(1, interval(method = "bootstrap", times = 1000))
    expect_equal(drawn$std_error / interval()$std_error, 1, tolerance = 0.08)
  }
})

test_that("given weights have a column for each horizon, in the order given", {
  rows <- followed_rows(5)
  weights <- sapply(c(6.5, 2.5), function(t) oracle_classes(rows$time, rows$status, t)$w)
  weights[weights == 0] <- NA
  given <- auc_exact(rows, event_by(surv, c(6.5, 2.5), "ill", censoring_weights = weights), s)
  expect_equal(given, auc_exact(rows, km_event_by(surv, c(6.5, 2.5), "ill"), s), ignore_attr = TRUE)
  named <- function(names, horizon) {
    event_by(rows$surv, horizon, "ill", censoring_weights = `colnames<-`(weights, names))
  }
  expect_equal(auc_exact(rows, named(c("w6.5", "w2.5"), c(2.5, 6.5)), s)$auc, given$auc)
  expect_refused(named(c(6.5, 2.5), c(3, 7)), "made for each horizon")
  expect_refused(event_by(rows$surv, 2:3, "ill", censoring_weights = rows$w), "column for each")
  expect_refused(event_by(rows$surv, 2, "ill", censoring_weights = -rows$w), "non-negative")
  expect_refused(event_by(rows$surv, 2.5, "ill", censoring_weights = 1 / weights[, 2]), "inverse")
  expect_refused(auc_exact(rows, event_by(surv, 2, "ill", censoring_weights = weights[, 1]), s),
                 "is missing for")
})

test_that("what censoring cannot depend on is refused, and missing values drop their rows", {
  rows <- followed_rows(1)
  event <- function(...) event_by(rows$surv, 4, "ill", ...)
  for (bad in list("z", ~z, rows$surv, list(), rows$z[-1])) {
    expect_refused(event(censoring = bad), "80 rows")
  }
  expect_refused(event(censoring = rows$z / 0), "infinite")
  expect_refused(event(censoring = rows$z, censoring_weights = rows$w), "not both")
  gaps <- event(censoring = list(replace(rows$z, 1, NA), c("a", " ", rep("a", 78))))
  found <- expect_warned(auc_exact(rows, gaps, s), "`censoring`.*2 rows")
  expect_equal(found$auc, auc_exact(rows[-(1:2), ], event_by(surv, 4, "ill", censoring = z), s)$auc)
})

test_that("weights that can't be trusted give NA, at those horizons only", {
  rows <- transform(followed_rows(1, 200), p = stats::plogis(s))
  rows$event <- event_by(rows$surv, c(1.5, 4), "ill", censoring = rows$time < 3)
  found <- expect_warned(score_summary(rows, event, cbind(p, p), threshold = 0.5,
                                       measures = c("auc", "sensitivity", "observed_expected")),
                         "Under some label")
  expect_equal(is.na(found$estimate), found$horizon == 4)
  heavy <- replace(rep(1, 200), which(rows$time > 4)[[1]], 100)
  found <- expect_warned(auc_interval(rows, event_by(surv, 4, "ill", censoring_weights = heavy), s),
                         "weights dominate")
  expect_true(is.na(found$auc))
})

test_that("controls who are censored on the horizon need weights, or others must make up for it", {
  rows <- data.frame(time = rep(c(1, 5, 9), each = 20), seen = rep(1:0, c(20, 40)), p = 1 / 3)
  ratio <- function(...) {
    given <- rep(c(...), each = 20)
    outcome <- event_by(survival::Surv(rows$time, rows$seen), 5, censoring_weights = given)
    suppressWarnings(calibration_summary(rows, outcome, p)$observed_expected)
  }
  expect_refused(ratio(1, NA, 1), "20 controls censored on the horizon")
  expect_refused(ratio(1, 0, 1), "20 controls")
  expect_equal(c(ratio(1, 1, 1), ratio(1, NA, 2)), c(1, 1))
})

test_that("censoring that is clearly related to the score warns, and only that", {
  cohorts <- function(runs, n, ratio) {
    rows <- data.frame(run = rep(seq_len(runs), each = n), s = stats::rnorm(runs * n))
    ends <- stats::rexp(nrow(rows), 0.07 * exp(rows$s))
    lost <- stats::rexp(nrow(rows), 0.1 * ratio^rows$s)
    transform(rows, time = pmin(ends, lost), seen = ends <= lost)
  }
  auc <- function(rows, censoring = "independent") {
    outcome <- event_by(survival::Surv(rows$time, rows$seen), 5, censoring = censoring)
    auc_exact(rows, outcome, exp(3 * s), by = run)
  }
  withr::local_seed(1)
  related <- cohorts(30, 1000, 1.5)
  warning <- expect_warning(auc(related), "`censoring`", class = "exactroc_warning_censoring")
  expect_gte(nrow(warning$groups), 29)
  expect_silent(auc(related, censoring = related$s))
  expect_silent(auc(related, censoring = NULL))
  expect_silent(auc(cohorts(200, 300, 1)))
  expect_silent(auc(cohorts(1, 1e5, 1.05)))
})
