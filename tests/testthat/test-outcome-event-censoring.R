skip_if_not_installed("survival")
surv <- survival::Surv

# The sick are lost sooner, until the study `closes` on rows at random.
lost_rows <- function(seed, n, closes = Inf) {
  withr::local_seed(seed)
  rows <- data.frame(s = stats::rnorm(n), w = stats::runif(n, 0.5, 2), count = sample(3, n, TRUE))
  ends <- stats::rexp(n, 0.07 * exp(rows$s))
  lost <- pmin(stats::rexp(n, 0.1 * 2^rows$s), closes * stats::runif(n, 1, 1.5))
  transform(rows, z = s + stats::rnorm(n), p = 1 - exp(-0.35 * exp(s)), site = 1:2, # nolint
            time = pmin(ends, lost), seen = ends <= lost)
}

normal_score <- function(score) {
  stats::qnorm(pmin(pmax((rank(score) - 0.5) / length(score), 0.01), 0.99))
}

score_terms <- function(score) {
  z <- normal_score(score)
  cbind(z, pmax(z + 1.28, 0)^3 - 2 * pmax(z, 0)^3 + pmax(z - 1.28, 0)^3)
}

by_five <- function(rows, ...) event_by(survival::Surv(rows$time, rows$seen), 5, ...)

expect_same_numbers <- function(found, wanted) {
  numbers <- function(result) unlist(Filter(is.double, as.list(result)), use.names = FALSE)
  testthat::expect_equal(numbers(found), numbers(wanted), tolerance = 1e-7)
}

test_that("the default is a Cox model of the normal score and its spline", {
  rows <- transform(lost_rows(1, 300), s = round(s, 1), time = ceiling(4 * time) / 4)
  terms <- score_terms(rows$s)
  expect_same_numbers(auc_interval(rows, by_five(rows), s),
                      auc_interval(rows, by_five(rows, censoring = terms), s))
  drawn <- function(...) {
    withr::with_seed(1, auc_interval(rows, by_five(rows, ...), s, method = "bootstrap", times = 99))
  }
  expect_same_numbers(drawn(), drawn(censoring = terms))
  uno <- function(verb, ...) verb(rows, surv(time, seen), ..., method = "uno", horizon = 5)
  expect_same_numbers(uno(c_index, s), uno(c_index, s, censoring = terms))

  both <- cbind(terms, score_terms(rows$z))
  expect_same_numbers(uno(c_compare, c(s, z)), uno(c_compare, c(s, z), censoring = both))
  compare <- function(...) {
    score_compare(rows, by_five(rows, ...), c(p = stats::plogis(s), q = stats::plogis(z)))
  }
  expect_same_numbers(compare(), compare(censoring = both))
  expect_match(format(uno(c_index, s)), "Censoring weights: may depend on the score", all = FALSE)
  expect_match(format(auc_exact(rows, by_five(rows, censoring = "independent"), round(w))),
               "Censoring weights: independent", all = FALSE)
  expect_no_match(format(c_index(rows, surv(time, seen), s)), "Censoring")
})

test_that("terms that the rows can't carry are dropped, quietly", {
  rows <- lost_rows(2, 200)
  with_censored <- function(count) rows[rows$seen | cumsum(!rows$seen) <= count, ]
  expect_model <- function(rows, terms, verb = auc_interval, scores = "s") {
    run <- function(...) verb(rows, by_five(rows, ...), all_of(scores))
    expect_same_numbers(expect_silent(run()), suppressWarnings(run(censoring = terms)))
  }
  expect_model(with_censored(9), "independent")
  few <- with_censored(19)
  expect_model(few, normal_score(few$s))
  expect_model(few, normal_score(few$s) + normal_score(few$z), auc_compare, c("s", "z"))
  few <- with_censored(39)
  expect_model(few, cbind(normal_score(few$s), normal_score(few$z)), auc_compare, c("s", "z"))
  expect_model(transform(rows, s = s > 0), as.double(rows$s > 0))
  expect_model(transform(rows, s = 1), "independent", auc_exact)
  closed <- transform(rows, time = ifelse(seen, time, 1000))
  expect_model(closed, "independent")
})

test_that("no estimate depends on the other scores, horizons or groups of the call", {
  rows <- transform(lost_rows(3, 600, closes = 5), q = stats::plogis(z))
  rows$event <- by_five(rows)
  verbs <- list(
    auc_interval, roc_points, pr_area, function(...) score_summary(..., threshold = 0.3),
    function(...) calibration_summary(..., level = 0.95),
    function(...) calibration_points(..., level = 0.95),
    function(...) net_benefit(..., threshold = 0.3, level = 0.95),
    function(...) roc_metrics(..., threshold = 0.3, level = 0.95),
    function(...) roc_at(..., specificity = 0.8)
  )
  for (verb in verbs) {
    all <- verb(rows, event, c(p, q), by = site)
    expect_same_numbers(all[all$predictor == "q" & all$site == 2, ],
                        verb(rows[rows$site == 2, ], event, q))
  }
  two <- auc_interval(rows, event_by(surv(time, seen), c(2, 5)), cbind(p, q))
  expect_same_numbers(two[2, ], auc_interval(rows, event, q))
  expect_same_numbers(auc_interval(rows, event, exp(-s), direction = "lower"),
                      auc_interval(rows, event, s))
})

test_that("frequency weights equal repeated rows, with or without an interval", {
  rows <- lost_rows(4, 400, closes = 4)
  rows$event <- by_five(rows)
  copies <- rows[rep(1:400, rows$count), ]
  expect_same_numbers(score_summary(rows, event, p, weights = count, weight_type = "frequency"),
                      score_summary(copies, event, p))
  expect_same_numbers(auc_exact(rows, event, s, weights = count)["auc"],
                      auc_exact(copies, event, s)["auc"])
})

test_that("a closing after the horizon does not dilute what earlier losses show", {
  rows <- lost_rows(5, 2e4, closes = 5)
  risk <- 1 - exp(-0.35 * exp(stats::qnorm(stats::ppoints(1e5))))
  found <- score_summary(rows, by_five(rows), p, measures = "specificity", threshold = 0.3)
  expect_lt(abs(found$estimate - sum(1 - risk[risk < 0.3]) / sum(1 - risk)), 2.5 * found$std_error)
  one_period <- suppressWarnings(score_summary(rows, by_five(rows, censoring = score_terms(s)), p,
                                               measures = "specificity", threshold = 0.3))
  expect_gt(abs(one_period$estimate - found$estimate), 5 * found$std_error)
})

test_that("with several periods, the standard error is that of the derivatives and the bootstrap", {
  rows <- lost_rows(6, 400, closes = 3.5)
  rows$event <- event_by(surv(rows$time, rows$seen), 4)
  interval <- function(w, ...) {
    auc_interval(rows, event, s, weights = !!w, weight_type = "sampling", ...)
  }
  found <- interval(rows$w)
  one_period <- auc_exact(rows, event_by(surv(time, seen), 4, censoring = score_terms(s)), s)
  expect_gt(abs(suppressWarnings(one_period)$auc - auc_exact(rows, event, s)$auc), 1e-3)
  # By clusters of 20 rows, which needs fewer derivatives. The ranks' own change is not allowed for.
  cluster <- rep(1:20, each = 20)
  influence <- oracle_influence(function(by) interval(rows$w * by[cluster])$auc, rep(1, 20))
  expect_equal(interval(rows$w, cluster = !!cluster)$std_error, sqrt(sum(influence^2) * 20 / 19),
               tolerance = 0.02)
  drawn <- withr::with_seed(1, interval(rows$w, method = "bootstrap", times = 1000))
  expect_equal(drawn$std_error / found$std_error, 1, tolerance = 0.08)
})

test_that("Uno's C under many labels, or a long series, follows its definition", {
  rows <- transform(follow_up_rows(1, 400, 40), label = 1:400 %% 25 + 100 * (1:400 %% 2))
  rows$label <- as.character(ifelse(1:400 > 200, rows$label, "large"))
  found <- c_index(rows, surv(time, event), s, method = "uno", horizon = 12, censoring = label)
  curves <- with(rows, kaplan_meier_of(time, event, w^0, label))
  expect_c_index(found, with(rows, oracle_c_index(time, event, s, horizon = 12, uno = TRUE,
                                                  uncensored = curves)))
  rows <- lost_rows(7, 300)
  fit <- survival::coxph(surv(time, !seen) ~ score_terms(s), rows)
  baseline <- survival::basehaz(fit, centered = FALSE)
  hazard <- exp(drop(score_terms(rows$s) %*% stats::coef(fit)))
  chance <- function(at, own) exp(-hazard[own] * c(0, baseline$hazard)[sum(baseline$time < at) + 1])
  for (horizon in c(5, Inf)) {
    expect_c_index(c_index(rows, surv(time, seen), s, method = "uno", horizon = horizon),
                   with(rows, oracle_c_index(time, seen, s, horizon = horizon, uno = TRUE,
                                             uncensored = chance)), 1e-7)
  }
})

test_that("more models than memory would hold are refused", {
  expect_refused(check_model_count(list(by_score = TRUE, time = double(1e4)), 5000), "at a time")
  expect_silent(check_model_count(list(by_score = FALSE, time = double(1e4)), 5000))
})
