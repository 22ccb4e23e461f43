imputed_copies <- function(rows, times = 3) {
  vctrs::data_frame(vctrs::vec_rep(rows, times), .imp = rep(seq_len(times), each = nrow(rows)))
}

nested_rows <- function(seed, n = 400) {
  rows <- two_risk_rows(seed, n) # nolint: object_usage. It is in a helper.
  changed(rows, place = rep_len(1:4, n), who = seq_len(n))
}

test_that("imputations that agree give the answer of one, alone and with another kind", {
  for (type in c("folds", "centres", "readers", "none")) {
    one <- nested_rows(1)
    if (type == "readers") {
      one <- changed(read_cases(1, 60), who = rep(1:60, 4), place = rep(1:4, each = 60))
    }
    over <- if (type != "none") "place"
    types <- if (type != "none") type
    run <- function(verb, rows, score, over, types) {
      rlang::inject(verb(rows, y, all_of(score), over = !!over, over_type = types, case = who,
                         measures = c("auc", "brier", "slope", "sensitivity"), threshold = 0.3))
    }
    check <- function(verb, score, columns, tolerance) {
      got <- run(verb, imputed_copies(one), score, c(over, ".imp"), c(types, "imputations"))
      expect_equal(numbers_of(got, c(columns, "n_pos")), tolerance = tolerance,
                   numbers_of(run(verb, one, score, over, types), c(columns, "n_pos")))
    }
    check(score_summary, "new", limit_columns, 1e-8)
    check(score_compare, c("old", "new"), c("difference", "conf_low", "conf_high"),
          if (type == "none") 0.03 else 1e-8)
  }
})

test_that("what imputations disagree on adds to the variance of folds and of centres", {
  rows <- imputed_copies(nested_rows(2, 1200), 5)
  rows$new <- stats::plogis(stats::qlogis(rows$new) + rows$y * (rows$.imp - 3) / 10)
  for (type in c("folds", "centres")) {
    run <- function(...) score_summary(rows, y, new, measures = "auc", ...)
    each <- run(by = .imp, over = place, over_type = type)
    got <- run(over = c(.imp, place), over_type = c("imputations", type))
    expect_equal(got$estimate, mean(each$estimate), tolerance = 0.01)
    expect_equal(got$std_error / sqrt(mean(each$std_error^2) + 1.2 * stats::var(each$estimate)), 1,
                 tolerance = 0.1)
    expect_equal(stored_settings(got)$over_type, c("imputations", type))
  }
})

test_that("kinds that do not fit the columns are refused", {
  rows <- imputed_copies(nested_rows(3, 100))
  run <- function(...) score_summary(rows, y, s, ...)
  expect_refused(run(over = c(.imp, place), over_type = "centres"), '"imputations", "centres"')
  expect_refused(run(over = c(m = .imp, place), over_type = "centres", case = who), "more than one")
  expect_refused(run(over = c(site, place), over_type = c("folds", "centres")), "Only imputations")
  expect_refused(run(over = place, over_type = c("imputations", "folds")), "one for each")
})

test_that("Stata's complete subjects are added to each imputation", {
  full <- imputed_copies(nested_rows(4, 120))[c("y", "s", "who", ".imp")]
  full$s <- full$s + (full$who <= 30) * sin(seq_len(360))
  original <- changed(full[1:120, ], .imp = 0L, s = replace(full$s[1:120], 1:30, NA))
  short <- stats::setNames(rbind(original, full[full$who <= 30, ]), c("y", "s", "_mi_id", "_mi_m"))
  run <- function(rows, over) {
    numbers_of(score_summary(rows, y, s, over = all_of(over), over_type = "imputations"),
               c(limit_columns, "n_pos"))
  }
  expect_message(expect_equal(run(short, "_mi_m"), run(full, ".imp")), "before imputation")
  expect_refused(run(short[-3], "_mi_m"), "`case`")
  expect_equal(run(changed(full, m = full$.imp - 1), "m"), run(full, ".imp"))
})

test_that("a difference that is only rounding is none", {
  rows <- nested_rows(5)
  rows$shifted <- stats::plogis(stats::qlogis(rows$new) + 1)
  for (type in c("folds", "imputations", "centres")) {
    got <- score_compare(rows, y, c(new, shifted), measures = c("auc", "slope"), over = place,
                         over_type = type)
    expect_equal(numbers_of(got, c("difference", "p_value")), c(0, 0, 1, 1))
  }
})

test_that("pooling does not give nested models a test on their own rows", {
  rows <- nested_rows(11)
  for (at in split(seq_len(400), rows$place)) {
    rows$old[at] <- stats::fitted(stats::glm(y ~ s, "binomial", rows[at, ]))
    rows$new[at] <- stats::fitted(stats::glm(y ~ s + z, "binomial", rows[at, ]))
  }
  got <- expect_warned(score_compare(rows, y, c(old, new), measures = "auc", over = place,
                                     over_type = "centres"), "valid test")
  expect_equal(numbers_of(got, c("std_error", "conf_low", "pred_low", "p_value")), rep(NA_real_, 4))
})

test_that("the scale of a centre's sampling weights does not matter", {
  rows <- changed(nested_rows(12, 200), place = rep_len(1:10, 200))
  run <- function(scale) {
    got <- score_summary(rows, y, new, measures = c("auc", "brier"), weights = count * scale,
                         weight_type = "sampling", over = place, over_type = "centres")
    numbers_of(got, limit_columns)
  }
  expect_equal(run(rows$place), run(1))
})

test_that("labels are read as people type them", {
  rows <- changed(read_cases(6), case = paste0("P", rep(1:40, 4)))
  run <- function(rows) {
    score_summary(rows, y, new, measures = "auc", over = reader, over_type = "readers", case = case)
  }
  typed <- function(name, value, as = identity) {
    replace(rows, name, list(as(replace(rows[[name]], 1, value))))
  }
  for (as in list(identity, factor)) {
    expect_equal(run(typed("case", "P1\u00a0", as)), run(rows))
    expect_equal(run(typed("reader", " a", as)), run(rows))
    expect_refused(run(typed("reader", " ", as)), "`reader` is missing")
    expect_refused(run(typed("case", "p 1", as)), "only by case or spaces")
    expect_refused(auc_interval(typed("case", "", as), y, new, cluster = case), "is missing")
  }
  expect_silent(auc_interval(rows, y, new, cluster = rep(c("a 1 11", "a 11 1", "B"), 54)[1:160]))
})

test_that("repeated subjects are refused with this data's own columns", {
  one <- two_risk_rows(7, 120)[c("y", "old", "new")]
  rows <- vctrs::data_frame(
    y = rep(one$y, 4), p = rep(c(one$old, one$new), 2), rowIndex = rep(1:120, 4),
    mtry = rep(1:2, each = 120, times = 2),
    Resample = paste0("Fold", c(rep(1:3, 80), rep(1:3, each = 40, times = 2)), ".Rep",
                      rep(1:2, each = 240))
  )
  expect_refused(auc_interval(rows, y, p), "by = mtry")
  expect_refused(auc_interval(rows, y, p, by = mtry), "over = Resample")
  expect_refused(score_summary(rows, y, p, over = Resample, over_type = "folds", case = rowIndex),
                 "between = mtry")
  compare <- function(...) {
    score_compare(rows, y, p, between = mtry, over = Resample, over_type = "folds", ...)
  }
  expect_equal(compare(), compare(case = rowIndex))
  numbered <- changed(one, .row = 1:120)
  expect_silent(auc_interval(numbered[c(1:100, 1:20), ], y, new))
  expect_silent(auc_interval(changed(one, .row = rep(1:60, 2)), y, new))
  expect_refused(auc_interval(rbind(numbered, numbered), y, new), "repeats")
})

test_that("times to an event go with `case`, and centres show their observed events", {
  rows <- nested_rows(8)
  rows$time <- survival::Surv(rows$surv[, 1], rows$surv[, 2] > 0)
  run <- function(...) unwarned(score_summary(rows, ..., s, over = place, over_type = "centres"))
  expect_equal(run(time, case = who), run(time))
  got <- run(event_by(time, 6), measures = "auc")
  seen <- rows$time[, 1] <= 6 & rows$time[, 2] == 1
  expect_equal(got$parts[[1]]$n_cases, tabulate(rows$place[seen]))
})

test_that("a decision curve is pooled as the table's net benefit is", {
  rows <- imputed_copies(changed(read_cases(9, 80), place = rep(1:4, each = 80), who = 1:320))
  rows$new <- rows$new^(0.8 + rows$.imp / 10)
  for (type in c("folds", "centres", "readers")) {
    run <- function(verb, ...) {
      rlang::inject(verb(rows, y, c(old, new), ..., threshold = c(0.2, 0.5), over = c(.imp, place),
                         over_type = c("imputations", type),
                         case = !!if (type == "readers") quote(case)))
    }
    curve <- expect_silent(run(net_benefit, level = 0.95))
    expect_equal(numbers_of(curve, c("net_benefit", interval_columns)),
                 numbers_of(run(score_summary, measures = "net_benefit"),
                            c("estimate", interval_columns)))
    expect_equal(numbers_of(run(net_benefit), "net_benefit"), curve$net_benefit)
  }
})

test_that("curves over imputations that agree, or over one repeat of folds, are those of one", {
  one <- nested_rows(10)
  rows <- imputed_copies(one)
  for (method in c("isotonic", "bins", "logistic", "spline")) {
    run <- function(rows, ...) {
      got <- calibration_points(rows, y, c(old, new), method = method, level = 0.95, by = site, ...)
      tibble::as_tibble(got)[setdiff(names(got), "histogram")]
    }
    expect_equal(run(one, over = place, over_type = "folds"), run(one), ignore_attr = TRUE)
    expect_equal(run(rows, over = .imp, over_type = "imputations"), run(one), ignore_attr = TRUE,
                 tolerance = 0.02)
  }
  band <- function(rows, ...) withr::with_seed(1, roc_band(rows, y, new, n = 11, ...))
  got <- band(rows, over = .imp, over_type = "imputations")
  columns <- c("fpr", "tpr", "conf_low", "conf_high")
  expect_equal(numbers_of(got, columns), numbers_of(band(one), columns), tolerance = 0.02)
  expect_equal(numbers_of(got[1, ], c("auc", "auc_low", "auc_high")),
               numbers_of(score_summary(one, y, new, measures = "auc"), limit_columns))
  expect_refused(band(rows, over = .imp, over_type = "imputations", type = "simultaneous"),
                 "pointwise")
})
