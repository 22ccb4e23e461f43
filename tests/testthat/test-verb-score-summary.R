test_that("every measure is what its definition says, with weights", {
  rows <- two_risk_rows(1)
  expected <- oracle_measures(rows$y, rows$new, rows$w, 0.4)
  got <- unwarned(score_summary(rows, y, new, measures = names(expected), threshold = 0.4,
                                weights = w, weight_type = "sampling"))
  expect_equal(got$measure, names(expected))
  expect_equal(got$estimate, unname(expected))
  expect_equal(got$threshold, rep(c(NA, 0.4), c(7, 10)))
})

test_that("every measure is what its definition says, at each horizon", {
  rows <- two_risk_rows(2)
  expected <- lapply(c(4, 8), oracle_event_measures, rows = rows, p = rows$new, threshold = 0.4)
  got <- unwarned(score_summary(rows, km_event_by(surv, c(4, 8), cause = "ill"), cbind(new, new),
                                measures = names(expected[[1]]), threshold = 0.4))
  expect_equal(got$estimate, unname(unlist(expected)))
  expect_equal(got$horizon, rep(c(4, 8), each = 17))
})

test_that("a measure that a verb has gives that verb's estimate and interval", {
  rows <- two_risk_rows(3, 300)
  rows$event <- event_by(rows$surv, 6, cause = "ill")
  designs <- list(
    rlang::exprs(y), rlang::exprs(y, cluster = patient), rlang::exprs(event, by = site),
    rlang::exprs(y, weights = w, weight_type = "sampling"),
    rlang::exprs(y, weights = count, weight_type = "frequency")
  )
  for (design in designs) {
    run <- function(verb, ...) {
      withr::local_seed(1)
      unwarned(rlang::inject(verb(rows, !!!design, score = c(old, new), level = 0.9, ...)))
    }
    all <- run(score_summary, threshold = c(0.3, 0.5))
    of <- function(name) numbers_of(all[all$measure == name, ], limit_columns)
    bounded <- function(table, name) numbers_of(table, paste0(name, c("", "_low", "_high")))
    expect_equal(of("auc"), numbers_of(run(auc_interval), c("auc", limit_columns[-1])))
    calibration <- run(calibration_summary)
    for (name in c("brier", "observed_expected", "intercept", "slope")) {
      expect_equal(of(name), bounded(calibration, name))
    }
    metrics <- run(roc_metrics, threshold = c(0.3, 0.5))
    expect_equal(lapply(c("sensitivity", "specificity", "ppv", "npv"), of),
                 lapply(c("sensitivity", "specificity", "precision", "npv"), bounded,
                        table = metrics))
    expect_equal(of("net_benefit"), numbers_of(run(net_benefit, threshold = c(0.3, 0.5)),
                                               c("net_benefit", limit_columns[-1])))
  }
  expect_equal(
    numbers_of(withr::with_seed(1, score_summary(rows, y, new, measures = "average_precision")),
               limit_columns),
    bounded(withr::with_seed(1, pr_area(rows, y, new, level = 0.95)), "average_precision")
  )
})

test_that("the C-index counts the events up to each horizon", {
  rows <- two_risk_rows(4, 200)
  got <- unwarned(score_summary(rows, event_by(surv, c(4, 8), cause = "ill"), c(s, z), by = site))
  for (method in c("harrell", "uno")) {
    for (horizon in c(4, 8)) {
      own <- unwarned(c_index(rows, surv, c(s, z), method = method, horizon = horizon,
                              cause = "ill", by = site))
      expect_equal(
        numbers_of(got[got$measure == paste0(method, "_c") & got$horizon == horizon, ],
                   limit_columns),
        numbers_of(own, c("c_index", limit_columns[-1]))
      )
    }
  }
  two_classes <- score_summary(rows, y, s, measures = c("auc", "harrell_c", "uno_c"))
  expect_equal(two_classes$estimate, rep(oracle_auc(rows$y, rows$s), 3))
  rows$ended <- survival::Surv(rows$time, rows$status > 0)
  whole <- unwarned(score_summary(rows, ended, s))
  expect_equal(whole$measure, c("harrell_c", "uno_c"))
  expect_equal(whole$estimate[[1]], c_index(rows, ended, s)$c_index)
  expect_equal(whole$n_pos[[1]], sum(rows$status > 0))
  expect_refused(score_summary(rows, ended, s, measures = "auc"), "event_by")
})

test_that("integrated measures and their variances follow their definitions", {
  rows <- two_risk_rows(5, 70)
  horizons <- c(2, 3, 7)
  risks <- outer(rows$new, c(0.4, 0.6, 1))
  integrated <- function(w) {
    each <- vapply(1:3, function(k) {
      classes <- oracle_classes(rows$time, rows$status, horizons[[k]], w)
      c(oracle_auc(classes$y, risks[, k], classes$w),
        stats::weighted.mean((classes$y - risks[, k])^2, classes$w), sum(classes$y * classes$w))
    }, double(3))
    c(stats::weighted.mean(each[1, ], diff(c(0, each[3, ]))), oracle_area(horizons, each[2, ]) / 5)
  }
  got <- unwarned(score_summary(rows, km_event_by(surv, horizons, cause = "ill"), risks,
                                measures = c("integrated_auc", "integrated_brier")))
  expect_equal(got$horizon, c(NA_real_, NA))
  expect_equal(got$estimate, integrated(rep(1, 70)))
  expect_equal(got$std_error, sqrt(colSums(oracle_influences(integrated, rep(1, 70))^2) * 70 / 69),
               tolerance = 1e-6)
  long <- vctrs::data_frame(vctrs::vec_rep(rows["surv"], 3), p = c(risks),
                            at = rep(horizons, each = 70),
                            id = rep(1:70, 3))[210:1, ]
  by_row <- function(rows, ...) {
    unwarned(score_summary(rows, km_event_by(surv, at, cause = "ill"), p,
                           measures = got$measure, ...))
  }
  expect_equal(numbers_of(by_row(long, case = id), limit_columns), numbers_of(got, limit_columns))
  expect_refused(by_row(long), "`case`")
  expect_refused(by_row(long[-1, ], case = id), "every horizon")
  expect_refused(score_summary(rows, y, new, measures = "integrated_auc"), "two or more horizons")
})

test_that("the default set follows the scores and the threshold", {
  rows <- two_risk_rows(6, 200)
  rates <- c("sensitivity", "specificity", "ppv", "npv")
  risks <- c("brier", "scaled_brier", "observed_expected", "intercept", "slope", "ici")
  measures <- function(...) unique(expect_silent(score_summary(rows, y, ...))$measure)
  expect_equal(measures(new), c("auc", risks))
  expect_equal(measures(new, threshold = 0.3), c("auc", risks, rates, "net_benefit"))
  expect_equal(measures(c(new, z), threshold = 0.3), c("auc", rates))
  expect_equal(measures(new, direction = "lower"), "auc")
  expect_equal(measures(z > 0, threshold = 1), c("auc", rates))
  expect_refused(score_summary(rows, y, z, measures = "brier"), "probability")
  expect_refused(score_summary(rows, y, new, measures = "ppv"), "threshold")
  expect_refused(score_summary(rows, y, new, measures = "breir"), "brier")
})

test_that("thresholds may differ in value and number between scores and groups", {
  rows <- two_risk_rows(7, 200)
  for (threshold in list(list(s = c(0, 1), z = 0.5), roc_cutoff(rows, y, c(s, z), by = site))) {
    got <- score_summary(rows, y, c(s, z), measures = "npv", threshold = threshold, by = site)
    own <- roc_metrics(rows, y, c(s, z), threshold = threshold, by = site)
    expect_equal(numbers_of(got, c("threshold", "estimate")),
                 numbers_of(own, c("threshold", "npv")))
  }
})

test_that("a threshold of an ordered score shows its level", {
  got <- score_summary(two_risk_rows(7), y, ordered(letters[count]), measures = "ppv",
                       threshold = "c")
  expect_equal(got$threshold_label, "c")
  expect_match(format(got), "^PPV at c ", all = FALSE)
})

test_that("each score keeps its own rows, and dropping some is said once", {
  rows <- two_risk_rows(8, 200)
  rows$old[1:9] <- NA
  got <- expect_warned(score_summary(rows, y, c(old, new), threshold = 0.3), "9 rows for `old`")
  apart <- rbind(score_summary(rows[-(1:9), ], y, old, threshold = 0.3),
                 score_summary(rows, y, new, threshold = 0.3))
  expect_equal(numbers_of(got, c(limit_columns, "n_pos")),
               numbers_of(apart, c(limit_columns, "n_pos")))
  expect_equal(nrow(expect_warned(score_summary(rows[0, ], y, new, by = site), "no rows")), 0)
})

test_that("a result prints as a paper's table, and as a tibble once it is changed", {
  rows <- two_risk_rows(9, 200)
  got <- score_summary(rows, y, c(old, new), threshold = 0.3)
  lines <- format(got)
  auc <- got[got$measure == "auc", ]
  cells <- sprintf("%.3f \\(%.3f to %.3f\\)", auc$estimate, auc$conf_low, auc$conf_high)
  expect_match(lines, paste0("^AUC +", cells[[1]], " +", cells[[2]], "$"), all = FALSE)
  expect_match(lines, "^Net benefit at 0.3 ", all = FALSE)
  expect_match(format(got, width = 50), "^Score +Measure", all = FALSE)
  expect_match(format(got, n = 2), "22 more rows", all = FALSE)
  got$note <- "kept"
  expect_match(format(got, width = 200), "kept", all = FALSE)
  expect_equal(fixed_text(c(-1e-5, 0.0458803), 3), c("0.000", "0.046"))
  expect_equal(interval_text(0.00042, 0.00031, 0.00055), "0.00042 (0.00031 to 0.00055)")
})

test_that("tidy() names the measure, and keeps the score and the error", {
  got <- tidy(score_summary(two_risk_rows(9), y, c(s, z)))
  expect_equal(got$term, c("auc", "auc"))
  expect_true(all(c("predictor", "estimate", "std.error", "conf.low") %in% names(got)))
})
