gap_columns <- c("difference", "std_error", "conf_low", "conf_high", "p_value", "p_adjusted")

test_that("a paired difference varies as its rows' influence does", {
  rows <- two_risk_rows(1, 60)
  rows$event <- km_event_by(rows$surv, 6, cause = "ill")
  gain <- list(
    y = function(w) {
      oracle_measures(rows$y, rows$new, w, 0.4) - oracle_measures(rows$y, rows$old, w, 0.4)
    },
    event = function(w) {
      oracle_event_measures(rows, rows$new, 6, 0.4, w) -
        oracle_event_measures(rows, rows$old, 6, 0.4, w)
    }
  )
  for (truth in names(gain)) {
    expected <- gain[[truth]](rows$w)
    # Two classes are strata for these, which the comparison with their own verbs covers.
    by_class <- if (truth == "y") c("auc", "gini", "sensitivity", "specificity")
    names <- setdiff(names(expected), c(by_class, "lr_pos", "lr_neg"))
    influence <- oracle_influences(gain[[truth]], rows$w)[, names]
    for (cluster in list(NULL, rows$patient)) {
      got <- unwarned(score_compare(rows, all_of(truth), c(old, new), measures = names,
                                    threshold = 0.4,
                                    weights = w, weight_type = "sampling", cluster = !!cluster))
      sums <- rowsum(influence, cluster %||% 1:60)
      expect_equal(got$difference, unname(expected[names]))
      expect_equal(got$std_error, unname(sqrt(colSums(sums^2) * nrow(sums) / (nrow(sums) - 1))),
                   tolerance = 1e-6)
    }
  }
})

test_that("a comparison that a verb has is that verb's", {
  rows <- two_risk_rows(2, 200)
  rows$event <- event_by(rows$surv, 6, cause = "ill")
  rows$arm <- rep(c("a", "b", "c"), length.out = 200)
  designs <- list(
    rlang::exprs(c(s, z, w)), rlang::exprs(c(s, z), between = arm, by = site),
    rlang::exprs(c(s, z), margin = -0.1, alternative = "greater", cluster = patient),
    rlang::exprs(c(s, z, w), contrast = "omnibus"),
    rlang::exprs(z, contrast = "omnibus", between = arm)
  )
  for (design in designs) {
    run <- function(verb, truth, ...) {
      unwarned(rlang::inject(verb(rows, {{ truth }}, !!!design, ...)))
    }
    all <- run(score_compare, y, threshold = 0.5, measures = c("auc", "sensitivity", "specificity"))
    counted <- c(gap_columns, "n_pos", "n_neg")
    expect_equal(numbers_of(all[all$measure == "auc", ], counted),
                 numbers_of(run(auc_compare, y), counted))
    rates <- run(roc_compare, y, threshold = 0.5)
    for (name in c("sensitivity", "specificity")) {
      expect_equal(numbers_of(all[all$measure == name, ], gap_columns),
                   numbers_of(rates[rates$metric == name, ], gap_columns))
    }
    expect_equal(
      numbers_of(run(score_compare, event, measures = "uno_c"), gap_columns),
      numbers_of(run(c_compare, surv, method = "uno", horizon = 6, cause = "ill"), gap_columns)
    )
  }
})

test_that("Gini's test is the AUC's at twice the margin", {
  run <- function(...) score_compare(two_risk_rows(3), y, c(s, z), alternative = "greater", ...)
  gini <- run(measures = "gini", margin = -0.2)
  auc <- run(measures = "auc", margin = -0.1)
  expect_equal(numbers_of(gini, c("conf_low", "p_value")), c(2 * auc$conf_low, auc$p_value))
  expect_equal(gini$estimate_first - gini$estimate_second, gini$difference)
})

test_that("independent levels add their variances, for every measure", {
  rows <- two_risk_rows(4, 400)
  rows$site[1:3] <- NA
  names <- setdiff(names(all_measures()), c("integrated_auc", "integrated_brier"))
  run <- function(verb, rows, ...) {
    verb(rows, y, new, measures = names, threshold = 0.4, na_rm = TRUE, ...)
  }
  got <- expect_silent(run(score_compare, rows, between = site))
  each <- split(run(score_summary, rows[-(1:3), ], by = site), ~site)
  expect_equal(got$difference, each$south$estimate - each$north$estimate)
  expect_equal(got$std_error^2, each$south$std_error^2 + each$north$std_error^2)
  expect_equal(got$n_pos, rep(sum(rows$y[-(1:3)]), length(names)))
  expect_equal(is.na(got$p_value), names == "ici")
})

stacked_rows <- function(rows) {
  rows$id <- seq_len(nrow(rows))
  long <- vctrs::vec_rbind(vctrs::data_frame(rows, p = rows$old, model = "a"),
                           vctrs::data_frame(rows, p = rows$new, model = "b"))
  vctrs::vec_slice(long, withr::with_seed(1, sample(nrow(long))))
}

test_that("stacked rows are paired by case, in any order", {
  rows <- two_risk_rows(5, 200)
  rows$event <- event_by(rows$surv, 6, cause = "ill")
  long <- stacked_rows(rows)
  for (truth in c("y", "event")) {
    run <- function(...) {
      unwarned(score_compare(..., truth = all_of(truth), by = site, cluster = patient,
                             threshold = 0.4))
    }
    got <- run(long, score = p, between = model, case = id)
    expect_equal(numbers_of(got, gap_columns),
                 numbers_of(run(rows, score = c(old, new)), gap_columns))
    expect_equal(unique(paste(got$predictor, got$first, got$second)), "p b a")
  }
  both <- score_compare(long, y, c(p, q = -p), between = model, case = id,
                        direction = c(q = "lower"),
                        measures = "auc")
  expect_equal(both$difference,
               rep(oracle_auc(rows$y, rows$new) - oracle_auc(rows$y, rows$old), 2))
})

test_that("stacked models can each have a threshold", {
  rows <- two_risk_rows(6, 200)
  long <- stacked_rows(rows)
  cutoffs <- roc_cutoff(long, y, p, by = model)
  cutoffs <- cutoffs[!duplicated(cutoffs$model), ]
  run <- function(...) score_compare(..., truth = y, measures = "sensitivity")
  wide <- run(rows, score = c(a = old, b = new),
              threshold = setNames(cutoffs$threshold, c("a", "b")))
  for (threshold in list(cutoffs, setNames(cutoffs$threshold, c("a", "b")))) {
    got <- run(long, score = p, between = model, case = id, threshold = threshold)
    expect_equal(numbers_of(got, gap_columns), numbers_of(wide, gap_columns))
    expect_equal(c(got$threshold_second, got$threshold), cutoffs$threshold)
  }
  expect_refused(
    score_compare(rows, y, c(old, new), measures = "net_benefit",
                  threshold = c(old = 0.2, new = 0.3)),
    "at one `threshold`"
  )
  expect_refused(run(rows, score = c(old, new), threshold = list(old = 1:2 / 5, new = 0.3)),
                 "as many")
})

test_that("cases that do not pair are refused by name", {
  long <- stacked_rows(two_risk_rows(7, 30))
  run <- function(rows) score_compare(rows, y, p, between = model, case = id, measures = "auc")
  expect_refused(run(long[-1, ]), paste("unpaired: id =", long$id[[1]]))
  expect_refused(run(long[c(1, 1:60), ]), paste("duplicated: id =", long$id[[1]]))
  expect_refused(run(changed(long, y = replace(long$y, 1, 1 - long$y[[1]]))),
                 "two values of `truth`")
  expect_refused(run(changed(long, id = replace(long$id, 2, NA))), "missing in 1 row")
  expect_refused(score_summary(long, y, p, case = id), "duplicated")
})

test_that("a comparison prints both estimates, its side and its margin", {
  got <- score_compare(two_risk_rows(8, 200), y, c(old, new), measures = "auc", margin = -0.125,
                       alternative = "greater")
  expect_match(format(got), "-0.125", fixed = TRUE, all = FALSE)
  expect_match(format(got),
               sprintf("^AUC +%.3f +%.3f +%.3f ", got$estimate_second, got$estimate_first,
                                    got$difference), all = FALSE)
  expect_refused(score_compare(two_risk_rows(8, 200), y, c(s, z), margin = 0.1), "these measures")
})
