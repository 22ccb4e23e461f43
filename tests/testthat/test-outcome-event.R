skip_if_not_installed("survival")

test_that("areas and curves at each horizon follow the definition", {
  for (seed in 1:6) {
    rows <- followed_rows(seed)
    controls <- c("all", "event_free")[[seed %% 2 + 1]]
    rows$event <- km_event_by(rows$surv, c(6, 2, 3.5), "ill", controls)
    result <- auc_exact(rows, event, c(s, z), weights = w)
    expect_named(result[1:2], c("horizon", "predictor"))
    expect_equal(result$horizon, rep(c(2, 3.5, 6), each = 2))
    expect_equal(result$auc, mapply(function(horizon, score) {
      oracle_event_auc(rows, horizon, rows$w, controls, rows[[score]])
    }, result$horizon, as.character(result$predictor)))

    classes <- oracle_classes(rows$time, rows$status, 6, controls = controls)
    wanted <- oracle_curve(classes$y, rows$s, classes$w)
    points <- roc_points(rows, event, s)
    expect_equal(as.data.frame(points[points$horizon == 6, names(wanted)][-1, ]), wanted,
                 ignore_attr = TRUE)
    counts <- auc_exact(rows, event, s)[3, ]
    expect_equal(c(counts$n_cases, counts$n_controls),
                 c(sum(classes$y), sum(classes$y == 0 & classes$w > 0)))
    gains <- roc_gains(rows, event, s, bins = 3, weights = w)
    gains <- gains[gains$horizon == 6, ]
    called <- oracle_curve(classes$y, rows$s, sign(classes$w), gains$threshold)
    expect_equal(cumsum(gains$n_cases), called$tp)
    expect_equal(cumsum(gains$n_controls), called$fp)
  }
})

test_that("exactly independent censoring gives every verb its uncensored estimates", {
  rows <- example_rows(1, 50)
  rows$ends <- withr::with_seed(1, ceiling(stats::rexp(50, exp(rows$s / 2) / 6)))
  copies <- merge(rows, data.frame(lost = c(1, 2, 4, 20, 30, 40)))
  copies$event <- with(copies, km_event_by(survival::Surv(pmin(ends, lost), ends <= lost), 4))
  copies$y <- copies$ends <= 4
  verbs <- list(auc_exact, roc_points, pr_points, pr_area, roc_metrics, roc_summary, roc_cutoff,
                function(...) roc_gains(..., bins = 7))
  for (verb in verbs) {
    wanted <- verb(copies, y, z)
    wanted <- wanted[setdiff(names(wanted), c("std_error", "conf_low", "conf_high"))]
    expect_equal(as.list(verb(copies, event, z))[names(wanted)], as.list(wanted),
                 ignore_attr = TRUE)
  }
})

test_that("standard errors differentiate through the censoring distribution", {
  rows <- followed_rows(2, 50)
  rows$event <- km_event_by(rows$surv, 5, "ill")
  error <- function(influence) sqrt(sum(influence^2) * length(influence) / (length(influence) - 1))
  own <- function(w) oracle_event_auc(rows, 5, w)
  plain <- oracle_influence(own, rep(1, 50))
  expect_equal(auc_interval(rows, event, s)$std_error, error(plain), tolerance = 1e-6)
  expect_equal(auc_interval(rows, event, s, cluster = patient)$std_error,
               error(rowsum(plain, rows$patient)), tolerance = 1e-6)
  expect_equal(auc_interval(rows, event, s, weights = w, weight_type = "sampling")$std_error,
               error(oracle_influence(own, rows$w)), tolerance = 1e-6)
  other <- oracle_influence(function(w) oracle_event_auc(rows, 5, w, s = rows$z), rep(1, 50))
  expect_equal(auc_compare(rows, event, c(s, z))$std_error, error(plain - other), tolerance = 1e-6)
})

test_that("frequency weights equal repeated rows", {
  rows <- followed_rows(3)
  rows$event <- event_by(rows$surv, c(3, 6), "ill")
  expect_equal(
    as.list(auc_interval(rows, event, s, weights = count, weight_type = "frequency")),
    as.list(auc_interval(rows[rep(seq_len(80), rows$count), ], event, s)),
    ignore_attr = TRUE
  )
})

test_that("censoring is estimated in each group, on the rows that have the score", {
  rows <- followed_rows(4, 160)
  rows$z[1:20] <- NA
  rows$event <- km_event_by(rows$surv, c(3, 6), "ill")
  result <- auc_exact(rows, event, c(s, z), by = site, na_rm = TRUE)
  expect_equal(result$auc, unname(mapply(function(site, horizon, score) {
    part <- rows[rows$site == site & !is.na(rows[[score]]), ]
    oracle_event_auc(part, horizon, s = part[[score]])
  }, result$site, result$horizon, as.character(result$predictor))))
  expect_warned(auc_exact(rows, event, z), "20 rows for `z`")

  between <- auc_compare(rows, event, s, between = site)
  areas <- matrix(result$auc[result$predictor == "s"], 2)
  expect_equal(between$n_cases, rowSums(matrix(result$n_cases[result$predictor == "s"], 2)))
  expect_equal(abs(between$difference), abs(areas[, 1] - areas[, 2]))
})

test_that("a bootstrap that estimates the weights again agrees with the formula", {
  rows <- followed_rows(5, 600)
  rows$event <- event_by(rows$surv, c(3, 7), "ill")
  drawn <- withr::with_seed(1, auc_interval(rows, event, s, method = "bootstrap"))
  expect_equal(drawn$std_error / auc_interval(rows, event, s)$std_error, c(1, 1), tolerance = 0.06)
})

test_that("large studies match each horizon alone, on any number of threads", {
  rows <- followed_rows(6, 7e4)
  rows$event <- event_by(rows$surv, c(3, 7), "ill", censoring = rows[c("z", "site")])
  on_threads <- function(threads) {
    withr::with_options(list(exactroc.threads = threads), auc_interval(rows, event, c(s, z)))
  }
  both <- on_threads(2)
  expect_identical(on_threads(1), both)
  alone <- auc_interval(rows, event_by(surv, 7, "ill", censoring = list(z, site)), c(s, z))
  expect_equal(both[3:4, c("auc", "std_error")], alone[c("auc", "std_error")], ignore_attr = TRUE)
})

test_that("areas and standard errors agree with riskRegression", {
  skip_if_not_installed("riskRegression")
  skip_on_cran()
  rows <- transform(survival::pbc, status = c(0, 2, 1)[status + 1])
  formula <- stats::as.formula("Hist(time, status) ~ 1", asNamespace("riskRegression"))
  theirs <- riskRegression::Score(list(rows$bili), formula, rows, times = c(1000, 1825), cause = 1,
                                  metrics = "auc", null.model = FALSE)$AUC$score
  rows$event <- with(rows, km_event_by(survival::Surv(time, factor(status)), c(1000, 1825), 1))
  ours <- auc_interval(rows, event, bili)
  expect_equal(ours$auc, theirs$AUC)
  expect_equal(ours$std_error, theirs$se, tolerance = 2e-3)
})

test_that("a study that ends at the horizon has its censored rows as controls", {
  rows <- data.frame(time = c(1, 2, 5, 5, 5, 5), event = rep(1:0, c(3, 3)), s = c(6, 2, 4, 5, 3, 1))
  expect_message(result <- auc_exact(rows, event_by(survival::Surv(time, event), 5), s),
                 "Nobody is followed past")
  expect_equal(result$auc, oracle_auc(rows$event, rows$s))
})

test_that("a horizon outside follow-up is NA", {
  rows <- followed_rows(1)
  result <- expect_warned(auc_exact(rows, event_by(surv, c(0.5, 4, 99), "ill"), s),
                          "Follow-up there runs from 1 to 1[0-4]")
  expect_equal(is.na(result$auc), c(TRUE, FALSE, TRUE))
  expect_silent(auc_exact(survival::pbc, km_event_by(survival::Surv(time, status == 2), 4500), age))
})

test_that("what cannot be read as an event is refused by name", {
  rows <- followed_rows(1)
  surv <- survival::Surv
  expect_refused(auc_exact(rows, surv, s), "event_by.*c_index|c_index.*event_by")
  expect_refused(event_by(rows$surv, 3), "cause")
  expect_refused(event_by(rows$surv, 3, "lost"), "first level")
  expect_refused(event_by(surv(1:2, 1:0), 3, "ill"), "only one kind")
  expect_refused(event_by(surv(1:2, 1:0, type = "left"), 1), "left censoring")
  expect_refused(event_by(surv(1:2, 3:4, type = "interval2"), 1), "interval censoring")
  expect_refused(event_by(surv(0:1, 2:3, 1:0), 1), "start and stop")
  expect_refused(event_by(surv(c(2, -1), 1:0), 1), "negative time")
  expect_refused(event_by(rows$time, 1), "Surv")
  for (horizon in list(NA, -1, "3", double(), Inf, Sys.Date())) {
    expect_refused(event_by(rows$surv, horizon, "ill"), "horizon")
  }
  rows$event <- event_by(rows$surv, 3, "ill")
  expect_refused(auc_exact(rows, event, s, positive = "ill"), "positive")
  expect_refused(auc_exact(transform(rows, horizon = site), event, s, by = horizon), "clash")
  expect_refused(auc_pairs(rows, event, s), "event_by")
  expect_refused(auc_influence(rows, event, s), "event_by")
  expect_refused(auc_multiclass(rows, event, c(s, z)), "event_by")
})

test_that("rows censored on the horizon are controls where they are over a tenth", {
  for (on_it in c(2, 3)) {
    rows <- followed_rows(7, 60)
    rows$time <- c(rep(5, on_it + 1), rep(6, 18), rep_len(1:4, 41 - on_it))
    rows$status[1:(on_it + 1)] <- c(1, rep(0, on_it))
    found <- expect_silent(auc_exact(rows, km_event_by(survival::Surv(time, status == 1), 5), s))
    expect_equal(found$n_controls, if (on_it == 2) 18 else 21)
    expect_equal(found$auc, oracle_event_auc(transform(rows, status = status == 1), 5))
  }
})

test_that("horizons that are classified a few at a time match each alone", {
  rows <- followed_rows(8, 3e4)
  rows$z[1:9] <- NA
  horizons <- seq(1.25, 10, by = 0.25)
  all <- auc_interval(rows, event_by(surv, horizons, "ill"), c(s, z), by = site, na_rm = TRUE)
  for (horizon in c(2, 6.5, 10)) {
    alone <- auc_interval(rows, event_by(surv, horizon, "ill"), c(s, z), by = site, na_rm = TRUE)
    expect_equal(all[all$horizon == horizon, ], alone, ignore_attr = TRUE)
  }
})

test_that("a cluster may be missing only on rows that are dropped anyway", {
  rows <- followed_rows(1)
  rows$patient[c(3, 9, 20)] <- NA
  rows$s[3] <- rows$surv[9] <- rows$y[9] <- NA
  rows$w[20] <- 0
  rows$event <- event_by(rows$surv, 4, "ill")
  interval <- function(rows, ...) {
    auc_interval(rows, ..., cluster = patient, weights = w, weight_type = "sampling", na_rm = TRUE)
  }
  expect_equal(interval(rows, event, s), interval(rows[-c(3, 9, 20), ], event, s))
  expect_equal(interval(rows, y, s), interval(rows[-c(3, 9, 20), ], y, s))
  expect_refused(interval(rows, event, c(s, z)), "missing in 1 row, first in row 3")
})
