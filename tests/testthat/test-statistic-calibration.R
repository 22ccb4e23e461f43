# Calibration and net benefit for an event by a horizon.
skip_if_not_installed("survival")

with_risks <- function(rows) {
  rows$p <- stats::plogis(rows$z / 2 - 0.5)
  rows
}

test_that("rows count with their censoring weights, at each horizon", {
  rows <- with_risks(followed_rows(1, 300))
  for (verb in validation_verbs()) {
    found <- verb(rows, km_event_by(surv, c(3, 6), cause = "ill"), cbind(p / 2, p), weights = w)
    known <- oracle_classes(rows$time, rows$status, 6, rows$w)
    alone <- verb(tibble::tibble(!!!known, p = rows$p), y, p, weights = w)
    shared <- setdiff(names(result_numbers(alone)), "observed_expected")
    expect_equal(result_numbers(found[found$horizon == 6, ])[shared], result_numbers(alone)[shared])
  }
})

test_that("treating all is worth the Aalen-Johansen risk", {
  rows <- with_risks(followed_rows(1, 300))
  risk <- summary(survival::survfit(surv ~ 1, rows), times = 6)$pstate[[2]]
  found <- net_benefit(rows, km_event_by(surv, 6, cause = "ill"), p, threshold = 0.2)
  expect_equal(found$treat_all, risk - (1 - risk) / 4)
})

test_that("intervals allow for the estimated censoring", {
  rows <- with_risks(followed_rows(1, 250))
  std_error <- function(estimate) {
    influence <- oracle_influence(function(w) {
      known <- oracle_classes(rows$time, rows$status, 6, w)
      estimate(known$y, known$w, w)
    }, rep(1, 250))
    sqrt(sum(influence^2))
  }
  outcome <- event_by(rows$surv, 6, cause = "ill")
  found <- calibration_summary(rows, outcome, p, level = 0.95)
  wanted <- std_error(function(y, w, sampled) log(sum(w * y) / sum(sampled * rows$p)))
  expect_equal(log(found$observed_expected_high / found$observed_expected) / wanted, 1.98,
               tolerance = 0.01)
  found <- net_benefit(rows, outcome, p, threshold = 0.3, level = 0.95)
  wanted <- std_error(function(y, w, sampled) oracle_net_benefit(y, rows$p, 0.3, w))
  expect_equal((found$conf_high - found$conf_low) / 2 / wanted, 1.96, tolerance = 0.025)
})

test_that("whole weights equal repeated rows under censoring", {
  rows <- with_risks(followed_rows(1, 250))
  for (verb in validation_verbs()) {
    of <- function(data, ...) {
      result_numbers(verb(data, event_by(surv, 6, cause = "ill"), p, level = 0.9, ...))
    }
    expect_equal(of(rows, weights = count, weight_type = "frequency"),
                 of(rows[rep(1:250, rows$count), ]))
  }
})

test_that("the Brier score and its standard error agree with riskRegression", {
  skip_if_not_installed("riskRegression")
  rows <- as.data.frame(with_risks(followed_rows(1, 400))[c("time", "status", "p")])
  formula <- stats::as.formula("Hist(time, status) ~ 1", asNamespace("riskRegression"))
  peer <- riskRegression::Score(list(rows$p), formula, rows, metrics = "brier", times = 5.5,
                                cause = 1, null.model = FALSE)$Brier$score
  rows$surv <- survival::Surv(rows$time, factor(rows$status))
  found <- calibration_summary(rows, km_event_by(surv, 5.5, cause = "1"), p, level = 0.95)
  expect_equal(found$brier, peer$Brier)
  expect_equal((found$brier_high - found$brier_low) / 2 / peer$se, 1.97, tolerance = 0.02)
})

test_that("no risk is given beyond follow-up, or without the competing events", {
  rows <- with_risks(followed_rows(1, 60))
  rows$surv <- survival::Surv(c(20, rows$time[-1]), c(FALSE, rows$status[-1] == 1))
  for (verb in validation_verbs()) {
    expect_warning(late <- verb(rows, event_by(surv, 50), p, level = 0.9), "no controls")
    expect_true(all(is.na(late[intersect(names(late), c("observed", "brier", "net_benefit"))])))
  }
  rows <- with_risks(followed_rows(1, 60))
  expect_error(
    net_benefit(rows, event_by(surv, 6, cause = "ill", controls = "event_free"), p),
    "competing event", class = "exactroc_error_outcome"
  )
})

test_that("one risk at several horizons is refused", {
  rows <- with_risks(followed_rows(1, 300))
  for (verb in validation_verbs()) {
    expect_refused(verb(rows, event_by(surv, c(3, 6), cause = "ill"), p), "for one horizon")
  }
})

test_that("where every outcome is known and all are events, risks can be checked", {
  rows <- tibble::tibble(time = 1:4, p = 9:6 / 10, seen = TRUE)
  of <- function(verb, ...) {
    expect_warned(verb(rows, event_by(survival::Surv(time, seen), 5), p, ...), "no controls")
  }
  expect_equal(of(calibration_summary)$brier, 0.075)
  expect_equal(of(net_benefit, threshold = 0.75)$net_benefit, 0.5)
  expect_equal(of(calibration_points)$observed, 1)
  rows$seen[[2]] <- FALSE
  expect_identical(of(calibration_summary)$brier, NA_real_)
})
