folded_rows <- function(seed, repeats = 3, folds = 4) {
  rows <- two_risk_rows(seed, 200) # nolint: object_usage. It is in a helper.
  withr::local_seed(seed)
  vctrs::list_unchop(lapply(seq_len(repeats), function(i) {
    vctrs::data_frame(rows, .row = 1:200, id = paste0("Repeat", i),
                      id2 = sample(rep_len(seq_len(folds), 200)))
  }))
}

test_that("folds get Nadeau and Bengio's variance", {
  rows <- folded_rows(1)
  each <- vapply(split(rows, rows[c("id", "id2")]), function(fold) {
    of <- function(p) oracle_measures(fold$y, p, rep(1, nrow(fold)), 0.4)
    cbind(of(fold$new), of(fold$new) - of(fold$old))
  }, matrix(0, 17, 2))
  run <- function(verb, ...) {
    expect_silent(verb(rows, y, ..., measures = rownames(each), threshold = 0.4, over = c(id, id2),
                       over_type = "folds"))
  }
  dimnames(each)[[1]] <- names(oracle_measures(rows$y, rows$new, rep(1, 600), 0.4))
  by_class <- vapply(all_measures()[rownames(each)], `[[`, NA, "by_class")
  # The repeats hold the same predictions, so each has the standard errors of the first.
  expected <- function(values, verb, ...) {
    stacked <- verb(rows[1:200, ], y, ..., measures = rownames(each), threshold = 0.4)
    nadeau <- sqrt(apply(values, 1, stats::var) * (1 / 12 + 1 / 3))
    unname(c(rowMeans(values), pmax(nadeau, stacked$std_error * !by_class), rep(11, 17)))
  }
  summary <- run(score_summary, new)
  expect_equal(numbers_of(summary, c("estimate", "std_error", "df")),
               expected(each[, 1, ], score_summary, new))
  expect_equal(summary$n_pos[[1]], sum(rows$y) / 3)
  got <- run(score_compare, c(old, new))
  expect_equal(numbers_of(got, c("difference", "std_error", "df")),
               expected(each[, 2, ], score_compare, c(old, new)))
  expect_equal(got$p_value, 2 * stats::pt(-abs(got$difference / got$std_error), 11))
})

test_that("regressions are fitted to a repeat's stacked rows", {
  rows <- folded_rows(3)
  rows$new <- stats::plogis(stats::qlogis(rows$new) * rep(c(1, 1.2, 0.7), each = 200))
  names <- c("intercept", "slope", "ici")
  each <- score_summary(rows, y, new, measures = names, by = id)
  got <- expect_silent(score_summary(rows, y, new, measures = names, over = c(id, id2),
                                     over_type = "folds"))
  for (column in limit_columns) {
    expect_equal(got[[column]], rowMeans(matrix(each[[column]], 3)))
  }
})

test_that("the subjects give the folds' sizes, however the resamples are named", {
  rows <- folded_rows(4)
  run <- function(rows, ...) {
    got <- score_summary(rows, y, new, measures = c("auc", "brier", "slope"), ...,
                         over_type = "folds")
    numbers_of(got, c(limit_columns, "std_error", "df", "n_pos"))
  }
  expected <- run(rows, over = c(id, id2))
  bare <- rows[c("y", "new")]
  label <- sprintf("Fold%d.Rep%d", rows$id2, rep(1:3, each = 200))
  number <- 4 * rep(0:2, each = 200) + rows$id2
  expect_equal(run(rows[600:1, ], over = c(id2, id)), expected)
  expect_equal(run(changed(bare, Resample = label, rowIndex = rows$.row), over = Resample),
               expected)
  expect_equal(run(changed(bare, Resample = label), over = Resample), expected)
  expect_equal(run(changed(bare, iteration = number, row_ids = rows$.row), over = iteration),
               expected)
  expect_equal(run(changed(bare, k = number, who = rows$.row), over = k, case = who), expected)
})

test_that("random splits and sliding windows have their own ratio", {
  one <- changed(two_risk_rows(5, 200), who = 1:200)
  check <- function(held, df) {
    rows <- changed(one[unlist(held), ], split = rep(seq_along(held), lengths(held)))
    got <- score_summary(rows, y, new, over = split, over_type = "folds", case = who,
                         measures = "auc")
    each <- vapply(held, function(at) oracle_auc(one$y[at], one$new[at]), 0)
    subjects <- unique(rows$who)
    expect_equal(numbers_of(got, c("std_error", "df", "n_pos")), c(
      sqrt(stats::var(each) * (1 / length(held) + 50 / (length(subjects) - 50))), df,
      sum(one$y[subjects])
    ))
  }
  check(withr::with_seed(1, replicate(12, sample(200, 50), simplify = FALSE)), 11)
  check(lapply(10 * 0:15, `+`, 1:50), 3)
})

test_that("what is not a cross-validation is refused", {
  rows <- folded_rows(2)
  run <- function(rows, ...) score_summary(rows, y, s, ..., over_type = "folds")
  unnumbered <- rows[names(rows) != ".row"]
  expect_refused(score_summary(rows, y, s, over = id2), "over_type")
  expect_refused(run(rows), "without `over`")
  expect_refused(run(rows, over = id2), "over = c\\(id, id2\\)")
  expect_refused(run(rows, over = id), "none to train on")
  expect_refused(run(unnumbered, over = c(id2, id)), "holds repeats")
  expect_refused(run(unnumbered, over = paste0("Bootstrap", id2)), "`case`")
  expect_refused(run(rows[rows$id2 > 1 | rows$y == 0, ], over = c(id, id2)), "only one class")
  expect_refused(run(unnumbered[rows$id2 == 1, ], over = c(id, id2)), "one fold holds all")
  expect_refused(run(rows, over = c(id, id2), by = id), "both `over` and a group")
  expect_refused(run(changed(rows, id2 = replace(rows$id2, 5, NA)), over = c(id, id2)), "row 5")
  expect_refused(score_compare(rows, y, c(s, z), over = c(id, id2), over_type = "folds",
                               contrast = "omnibus"), "no omnibus")
})

# Obuchowski and Rockette's formula, from each reader's estimate and influence by case.
oracle_readers <- function(estimates, influence, strata) {
  covariance <- Reduce(`+`, lapply(split(seq_along(strata), strata), function(at) {
    crossprod(influence[at, ]) * length(at) / (length(at) - 1)
  }))
  between <- stats::var(estimates) / length(estimates)
  variance <- between + max(mean(covariance[upper.tri(covariance)]), 0)
  c(mean(estimates), sqrt(variance), (length(estimates) - 1) * (variance / between)^2)
}

test_that("readers share the variance of their cases, whichever each one read", {
  all <- read_cases(1, 30, 4)
  for (rows in list(all, all[-c(1:4, 35:37, 80), ])) {
    each <- lapply(split(rows, rows$reader), function(own) {
      gain <- function(w) {
        oracle_measures(own$y, own$new, w, 0.5) - oracle_measures(own$y, own$old, w, 0.5)
      }
      influence <- matrix(0, 30, 17)
      influence[own$case, ] <- oracle_influences(gain, rep(1, nrow(own)))
      list(estimate = gain(rep(1, nrow(own))), influence = influence)
    })
    names <- names(each[[1]]$estimate)
    got <- unwarned(score_compare(rows[rev(seq_len(nrow(rows))), ], y, c(old, new),
                                  measures = names,
                                  threshold = 0.5, over = reader, over_type = "readers",
                                  case = case))
    # Likelihood ratios have no test at counts as small as these.
    expect_true(all(is.na(got$p_value[startsWith(names, "lr_")])))
    for (i in which(!startsWith(names, "lr_"))) {
      expected <- oracle_readers(
        vapply(each, function(one) one$estimate[[i]], 0),
        vapply(each, function(one) one$influence[, i], double(30)),
        all$y[1:30] * find_measure(names[[i]])$by_class
      )
      expect_equal(numbers_of(got[i, ], c("difference", "std_error", "df")), expected,
                   tolerance = 1e-6)
    }
    expect_equal(c(got$n_pos[[1]], got$n_neg[[1]]), c(15, 15))
    expect_equal(got$parts[[1]]$part, c("a", "b", "c", "d"))
  }
})

test_that("readers who agree on every case add nothing to one reader", {
  one <- two_risk_rows(2, 150)
  one$event <- event_by(one$surv, 6, cause = "ill")
  rows <- vctrs::data_frame(vctrs::vec_rep(one, 3), case = rep(1:150, 3),
                            reader = rep(1:3, each = 150))
  names <- c("auc", "brier", "slope", "ppv", "net_benefit", "average_precision")
  designs <- list(
    rlang::exprs(event), rlang::exprs(y, cluster = patient),
    rlang::exprs(y, weights = count, weight_type = "frequency")
  )
  for (design in designs) {
    run <- function(verb, rows, ...) {
      unwarned(rlang::inject(verb(rows, !!!design, ..., measures = names,
                                  threshold = 0.4)))$std_error
    }
    expect_equal(run(score_summary, rows, score = new, over = reader, over_type = "readers",
                     case = case),
                 run(score_summary, one, score = new))
  }
  unpaired <- function(rows, ...) unwarned(score_compare(rows, y, s, between = site, ...))$std_error
  expect_equal(unpaired(rows, over = reader, over_type = "readers", case = case), unpaired(one),
               tolerance = 0.01)
  harrell <- function(rows, ...) {
    unwarned(score_summary(rows, event, s, measures = "harrell_c", ...))$std_error
  }
  expect_equal(harrell(rows, over = reader, over_type = "readers", case = case),
               harrell(one) * sqrt(150 / 149))
})

test_that("Van Dyke's reader study gives MRMCaov's answer", {
  skip_if_not_installed("MRMCaov")
  rows <- get(utils::data("VanDyke", package = "MRMCaov", envir = environment()))
  got <- score_compare(rows, truth, rating, between = treatment, case = case, over = reader,
                       over_type = "readers")
  expect_equal(numbers_of(got,
                          c("estimate_second", "estimate_first", "std_error", "df", "p_value")),
               c(0.8970370370, 0.9408373591, 0.0206825048, 15.06610794, 0.0512330308))
  withr::local_package("MRMCaov")
  peer <- summary(rlang::inject(
    mrmc(empirical_auc(truth, rating), treatment, reader, case, data = !!rows, cov = DeLong)
  ))
  own <- score_summary(rows, truth, rating, by = treatment, case = case, over = reader,
                       over_type = "readers")
  expect_equal(numbers_of(own, c("estimate", "std_error")),
               numbers_of(peer$test_means, c("Estimate", "StdErr")))
})

test_that("readers who are only partly paired give MRMCaov's answer", {
  skip_if_not_installed("MRMCaov")
  withr::local_package("MRMCaov")
  data <- function(name) get(utils::data(list = name, package = "MRMCaov", envir = environment()))
  rows <- data("VanDyke")
  both <- function(column) factor(paste(rows$treatment, column))
  designs <- list(
    rows[-1, ], changed(rows, reader = both(rows$reader)), changed(rows, case = both(rows$case)),
    rows[(as.integer(rows$case) + as.integer(rows$reader) + as.integer(rows$treatment)) %% 2 == 0, ]
  )
  for (design in designs) {
    got <- expect_silent(score_compare(design, truth, rating, between = treatment, case = case,
                                       over = reader, over_type = "readers"))
    peer <- summary(rlang::inject(
      mrmc(empirical_auc(truth, rating), treatment, reader, case, data = !!design)
    ))$test_diffs
    expect_equal(got$difference, -peer$Estimate)
    # It takes the covariances from a jackknife.
    expect_equal(got$std_error / peer$StdErr, 1, tolerance = 0.03)
  }
})

test_that("an algorithm stacked as a reader is compared as if each reader had run it", {
  rows <- read_cases(6, 80)
  rows$old <- rep(rows$old[1:80], 4)
  wide <- score_compare(rows, y, c(old, new), measures = c("auc", "brier"), over = reader,
                        over_type = "readers", case = case)
  long <- vctrs::vec_rbind(changed(rows, by_hand = TRUE),
                           changed(rows, reader = "model", new = rows$old, by_hand = FALSE)[1:80, ])
  got <- expect_silent(score_compare(long, y, new, measures = c("auc", "brier"), between = by_hand,
                                     over = reader, over_type = "readers", case = case))
  columns <- c("difference", "std_error", "df", "estimate_first", "estimate_second", "n_pos")
  expect_equal(numbers_of(got, columns), numbers_of(wide, columns))
})

test_that("one score's interval takes a quantile for the readers and one for the cases", {
  got <- score_summary(read_cases(7, 200), y, new, measures = "auc", over = reader,
                       over_type = "readers", case = case)
  between <- stats::var(got$parts[[1]]$estimate) / 4
  margin <- sqrt(sum(stats::qt(0.975, c(3, 99))^2 * c(between, got$std_error^2 - between)))
  logit <- stats::qlogis(got$estimate)
  expect_equal(c(got$conf_low, got$conf_high), tolerance = 1e-6,
               stats::plogis(logit + c(-1, 1) * margin / stats::dlogis(logit)))
})

test_that("a reader study needs its cases, two readers and one truth for each case", {
  rows <- read_cases(3)
  run <- function(rows, ...) score_summary(rows, y, new, over = reader, over_type = "readers", ...)
  expect_silent(run(rows, case = case))
  expect_refused(run(rows), "`case`")
  expect_refused(run(rows[1:40, ], case = case), "only one reader")
  expect_refused(run(changed(rows, y = replace(rows$y, 41, 1)), case = case),
                 "two values of `truth`")
  expect_refused(run(rows[c(1:160, 7), ], case = case), "duplicated: case = 7")
})

test_that("mice's long data pool by Rubin's rules", {
  skip_if_not_installed("mice")
  rows <- as.data.frame(two_risk_rows(4, 150)[c("y", "s", "z")])
  rows$z[1:50] <- NA
  imputed <- mice::mice(rows, m = 6, maxit = 1, seed = 1, printFlag = FALSE)
  long <- mice::complete(imputed, "long")
  run <- function(verb, rows, ...) verb(rows, y, ..., over = .imp, over_type = "imputations")
  each <- auc_interval(long, y, z, by = .imp)
  logit <- stats::qlogis(each$auc)
  peer <- mice::pool.scalar(logit, (each$std_error / stats::dlogis(logit))^2, n = 150, k = 1)
  got <- expect_silent(run(score_summary, long, z))
  expect_equal(numbers_of(got, c(limit_columns, "df")), c(
    stats::plogis(peer$qbar + c(0, -1, 1) * stats::qt(0.975, peer$df) * sqrt(peer$t)), peer$df
  ))
  gaps <- auc_compare(long, y, c(s, z), by = .imp)
  peer <- mice::pool.scalar(gaps$difference, gaps$std_error^2, n = 150, k = 1)
  expect_equal(numbers_of(run(score_compare, long, c(s, z)), c("difference", "std_error", "df")),
               c(peer$qbar, sqrt(peer$t), peer$df))
  expect_message(with_original <- run(score_summary,
                                      mice::complete(imputed, "long", include = TRUE), z),
                 "before imputation")
  expect_equal(with_original$conf_low, got$conf_low)
  expect_refused(auc_within(long, y, z, within = .imp, level = 0.95), "over = .imp")
})

centre_rows <- function(seed, aucs, n = 150) {
  withr::local_seed(seed)
  centre <- rep(seq_along(aucs), n * rep_len(1:3, length(aucs)))
  y <- stats::rbinom(length(centre), 1, 0.4)
  score <- function(auc) stats::plogis(stats::rnorm(length(y), y * sqrt(2) * stats::qnorm(auc)) - 1)
  tibble::tibble(centre, y, old = score(0.7), new = score(aucs[centre]))
}

test_that("centres pool as metafor's random effects do", {
  skip_if_not_installed("metafor")
  columns <- c("conf_low", "conf_high")
  peer_of <- function(estimate, std_error, back) {
    fit <- metafor::rma(estimate, sei = std_error, test = "adhoc",
                        control = list(threshold = 1e-12))
    c(back(c(fit$b, fit$ci.lb, fit$ci.ub)), fit$tau2, fit$I2 / 100)
  }
  for (aucs in list(c(0.6, 0.7, 0.8, 0.9, 0.75), rep(0.75, 7))) {
    rows <- centre_rows(1, aucs)
    run <- function(verb, ...) {
      expect_silent(verb(rows, y, ..., measures = "auc", over = centre, over_type = "centres"))
    }
    each <- auc_interval(rows, y, new, by = centre)
    got <- run(score_summary, new)
    expect_equal(numbers_of(got, c("estimate", columns, "tau2", "i2")), tolerance = 1e-6,
                 peer_of(stats::qlogis(each$auc), each$std_error / each$auc / (1 - each$auc),
                         stats::plogis))
    expect_equal(got$parts[[1]][interval_columns], tibble::as_tibble(each)[interval_columns],
                 ignore_attr = TRUE)
    gaps <- auc_compare(rows, y, c(old, new), by = centre)
    got <- run(score_compare, c(old, new))
    expect_equal(numbers_of(got, c("difference", columns, "tau2", "i2")), tolerance = 1e-6,
                 peer_of(gaps$difference, gaps$std_error, identity))
    expect_equal(got$estimate_first - got$estimate_second, got$difference)
  }
})

test_that("where centres are huge, the range for a new one is that of a normal sample", {
  rows <- changed(centre_rows(4, c(0.6, 0.7, 0.8, 0.9, 0.75)), count = 1e4)
  got <- score_summary(rows, y, new, measures = "auc", over = centre, over_type = "centres",
                       weights = count, weight_type = "frequency")
  logit <- stats::qlogis(got$parts[[1]]$estimate)
  expect_equal(stats::qlogis(c(got$pred_low, got$pred_high)), tolerance = 0.02,
               mean(logit) + stats::qt(c(0.025, 0.975), 4) * stats::sd(logit) * sqrt(1.2))
})

test_that("a centre at the edge stays in, and one without an estimate is named", {
  rows <- centre_rows(2, rep(0.8, 5))
  run <- function(rows, ...) score_summary(rows, y, new, ..., over = centre, over_type = "centres")
  perfect <- changed(rows, new = ifelse(rows$centre == 1, 0.1 + 0.8 * rows$y, rows$new))
  got <- unwarned(run(perfect, measures = "sensitivity", threshold = 0.3))
  expect_equal(c(got$df, got$parts[[1]]$estimate[[1]]), c(4, 1))
  everyone <- run(rows, measures = "sensitivity", threshold = 0)
  expect_equal(c(everyone$estimate, everyone$conf_high), c(1, 1))
  expect_lt(everyone$conf_low, 1)
  lacking <- rows[rows$centre > 1 | rows$y == 0, ]
  expect_warning(
    expect_warning(got <- run(lacking, measures = "auc"), "both classes"), "centre = 1"
  )
  expect_equal(got$estimate, run(rows[rows$centre > 1, ], measures = "auc")$estimate)
  expect_refused(run(rows, measures = "ici"), "no variance")
  expect_refused(score_compare(rows, y, new, between = centre > 2, over = centre,
                               over_type = "centres"),
                 "No centre has two levels")
  small <- centre_rows(3, rep(0.7, 20), 20)
  expect_true(is.na(expect_warned(run(small, measures = "lr_pos", threshold = 0.3),
                                  "too small")$estimate))
})

test_that("small centres that are alike give the share of all their rows", {
  hits <- rep(c(4, 5, 4, 3, 5, 4), 10)
  rows <- tibble::tibble(centre = rep(1:60, each = 10), y = rep(rep(1:0, each = 5), 60),
                         p = ifelse(y & rep(1:10, 60) <= hits[centre], 0.6, 0.1))
  got <- score_summary(rows, y, p, measures = "sensitivity", threshold = 0.5, over = centre,
                       over_type = "centres")
  expect_equal(c(got$estimate, got$tau2), c(mean(hits) / 5, 0))
  rows$y <- rows$centre %% 3 > 0 & rep(1:10, 60) == 1
  got <- suppressWarnings(classes = "exactroc_warning_undefined", score_summary(
    rows, y, p / 5, measures = "observed_expected", over = centre, over_type = "centres"
  ))
  expect_equal(c(got$estimate, got$df), c(sum(rows$y) / sum(rows$p / 5), 59))
})

test_that("small centres that differ agree with a binomial mixed model", {
  withr::local_seed(1)
  hits <- stats::rbinom(80, 12, stats::plogis(stats::rnorm(80, 1.2, 0.7)))
  rows <- tibble::tibble(centre = rep(1:80, each = 15), y = rep(1:15, 80) <= 12,
                         s = as.double(rep(1:15, 80) <= hits[centre]))
  got <- score_summary(rows, y, s, measures = "sensitivity", threshold = 1, over = centre,
                       over_type = "centres")
  normal <- stats::qnorm(stats::ppoints(200))
  best <- stats::optim(c(1, 0.5), function(model) {
    chances <- stats::plogis(model[[1]] + model[[2]] * normal)
    -sum(log(vapply(hits, function(k) mean(stats::dbinom(k, 12, chances)), 0)))
  })$par
  expect_equal(stats::qlogis(got$estimate), best[[1]], tolerance = 0.02)
  expect_equal(sqrt(got$tau2), best[[2]], tolerance = 0.1)
})

test_that("every type works with every measure that has a variance, under censoring", {
  one <- two_risk_rows(5, 240)
  rows <- vctrs::vec_rbind(one, changed(one, new = sqrt(one$new * one$old)),
                           changed(one, old = one$old^1.1))
  rows[c("part", "case")] <- list(rep(1:3, each = 240), rep(1:240, 3))
  rows$a <- cbind(rows$old / 2, rows$old)
  rows$b <- cbind(rows$new / 2, rows$new)
  names <- setdiff(names(all_measures()), c("ici", "average_precision", "lr_pos", "lr_neg"))
  for (type in names(over_types())) {
    run <- function(verb, ...) {
      unwarned(rlang::inject(verb(
        rows, event_by(surv, c(3, 6), cause = "ill"), ..., measures = names, threshold = 0.2,
        over = part, over_type = type, case = !!if (type == "readers") quote(case)
      )))
    }
    for (got in list(run(score_summary, b), run(score_compare, c(a, b)))) {
      expect_setequal(got$measure, names)
      estimate <- got[["estimate"]] %||% got$difference
      expect_true(all(got$conf_low <= estimate & estimate <= got$conf_high))
    }
  }
})
