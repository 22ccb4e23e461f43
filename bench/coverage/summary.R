# score_summary() and score_compare(), where they have a method of their own.
# The shared functions are in bench/coverage.R, where lintr does not look.
# nolint start: object_usage_linter.

# Two equally good risks, `a` and `b`. The hazard is exp(x), and `risk` is that by time 1 at x = 0.
# With `censored`, about 40% of the rows are lost by then.
risk_studies <- function(studies, n, risk, censored = FALSE, noise = 0.6) {
  x <- stats::rnorm(studies * n)
  ends <- stats::rexp(length(x), -log(1 - risk) * exp(x))
  guess <- function() {
    stats::plogis(stats::qlogis(risk) + 0.9 * (x + stats::rnorm(length(x), sd = noise)))
  }
  rows <- data.frame(study = rep(seq_len(studies), each = n), a = guess(), b = guess(), x, ends)
  lost <- stats::rexp(length(x), 0.5)
  rows$y <- if (censored) event_by(survival::Surv(pmin(ends, lost), ends <= lost), 1) else ends <= 1
  rows
}

varying <- c(
  "auc", "average_precision", "brier", "scaled_brier", "log_loss", "observed_expected", "intercept",
  "slope", "sensitivity", "specificity", "ppv", "npv", "selection_rate", "net_benefit"
)

# A rate() for each measure of `call(measure)`. Each is a call of its own, to get its own warnings.
by_measure <- function(label, measures, call, judge) {
  rates <- lapply(measures, function(name) judge(noting_warnings(call(name)), name))
  stats::setNames(rates, paste0(label, ", ", measures))
}

tested <- function(label, rows, ..., measures = varying, score = c("a", "b")) {
  by_measure(label, measures, function(name) {
    score_compare(rows, "y", all_of(score), ..., measures = name, by = "study")
  }, function(result, name) rejects(result))
}

covered <- function(label, rows, truth, ..., measures = names(truth)) {
  by_measure(label, measures, function(name) {
    score_summary(rows, "y", "a", ..., measures = name, by = "study")
  }, function(result, name) covers(result, truth[[name]]))
}

# The measures in a population, which `rows` stand for.
true_values <- function(rows, threshold, measures = varying) {
  rows$half <- 1:2
  found <- score_summary(rows, "y", "a", measures = measures, threshold = threshold, over = "half",
                         over_type = "folds")
  stats::setNames(found$estimate, found$measure)
}

single <- measure_designs(
  crossing(n = c(150, 500), risk = c(0.1, 0.3), censored = c(FALSE, TRUE)),
  function(studies, n, risk, censored) {
    rows <- risk_studies(studies, n, risk, censored)
    rows$arm <- rep_len(c(1, 2, 2), nrow(rows))
    truth <- true_values(risk_studies(1, 1e6, risk), 1.5 * risk,
                         c("scaled_brier", "selection_rate"))
    c(
      covered("score_summary()", rows, truth, threshold = 1.5 * risk),
      tested("score_compare()", rows, threshold = 1.5 * risk),
      tested("score_compare(between =)", rows, threshold = 1.5 * risk, between = "arm", score = "a")
    )
  }, 1500
)

# An event by the last of three horizons, with a risk for each.
integrated <- measure_designs(crossing(n = c(150, 500), risk = 0.3), function(studies, n, risk) {
  at_horizons <- function(rows, lost) {
    rows$y <- event_by(survival::Surv(pmin(rows$ends, lost), rows$ends <= lost), c(0.25, 0.5, 1))
    rows[c("a", "b")] <- lapply(rows[c("a", "b")],
                                function(p) 1 - outer(1 - p, c(0.25, 0.5, 1), `^`))
    rows
  }
  measures <- c("integrated_auc", "integrated_brier")
  rows <- at_horizons(risk_studies(studies, n, risk), stats::rexp(studies * n, 0.5))
  truth <- true_values(at_horizons(risk_studies(1, 1e6, risk), Inf), NULL, measures)
  c(covered("score_summary()", rows, truth), tested("score_compare()", rows, measures = measures))
}, 1500)

pooled <- c("auc", "brier", "sensitivity", "net_benefit")

# Each part's estimate of these is unbiased, so their mean over all studies is the truth.
mean_values <- function(rows, over) {
  found <- suppressWarnings(score_summary(rows, "y", "a", measures = pooled, threshold = 0.5,
                                          by = all_of(c("study", over))))
  c(tapply(found$estimate, found$measure, mean))
}

# Two learners, each a linear discriminant on its own three equally good features.
folds <- measure_designs(
  crossing(n = c(120, 300), repeats = c(1, 5), folds = c(5, 10)),
  function(studies, n, repeats, folds) {
    y <- rep_len(c(TRUE, FALSE), studies * n)
    study <- rep(seq_len(studies), each = n)
    features <- replicate(2, matrix(stats::rnorm(3 * length(y), 0.5 * (y - 0.5)), ncol = 3), FALSE)
    rows <- vctrs::list_unchop(lapply(seq_len(repeats), function(repetition) {
      fold <- integer(length(y))
      fold[order(study, y, stats::runif(length(y)))] <- rep_len(seq_len(folds), length(y))
      part <- (study - 1) * folds + fold
      risks <- lapply(features, function(x) {
        signed <- x * (2 * y - 1)
        training <- rowsum(signed, study)[study, ] - rowsum(signed, part)[part, ]
        stats::plogis(rowSums(x * training) * 2 / (n - n / folds))
      })
      data.frame(study, repetition, fold, y, a = risks[[1]], b = risks[[2]])
    }))
    over <- c("repetition", "fold")
    c(covered("score_summary(), folds", rows, mean_values(rows, over), threshold = 0.5,
              over = c(repetition, fold), over_type = "folds"),
      tested("score_compare(), folds", rows, measures = pooled, threshold = 0.5,
             over = c(repetition, fold), over_type = "folds"))
  }, 600
)

# Cases and readers each have an effect that both scores share, and one for each score.
readers <- measure_designs(
  crossing(cases = c(50, 120), readers = c(2, 3, 4, 8), skill = c(0.1, 0.3)),
  function(studies, cases, readers, skill) {
    rows <- crossing(case = seq_len(cases), reader = seq_len(readers), study = seq_len(studies))
    by_case <- function(sd) {
      stats::rnorm(studies * cases, sd = sd)[(rows$study - 1) * cases + rows$case]
    }
    rows$y <- by_case(1) > 0
    by_reader <- function() rep(stats::rnorm(studies * readers, sd = skill), each = cases)
    shared <- by_case(0.6) + rows$y * (1.3 + by_reader()) - 0.65
    rate <- function() {
      stats::plogis(shared + by_case(0.4) + rows$y * by_reader() + stats::rnorm(nrow(rows),
                                                                                sd = 0.7))
    }
    rows[c("a", "b")] <- list(rate(), rate())
    c(covered("score_summary(), readers", rows, mean_values(rows, "reader"), threshold = 0.5,
              over = "reader", over_type = "readers", case = "case"),
      tested("score_compare(), readers", rows, measures = pooled, threshold = 0.5, over = "reader",
             over_type = "readers", case = "case"))
  }, 800
)

# `a` is missing at random, and drawn from the posterior of its normal distribution in each class.
imputations <- measure_designs(
  crossing(n = c(80, 300), missing = c(0.2, 0.5), imputations = c(5, 20)),
  function(studies, n, missing, imputations) {
    draw <- function(studies, n) {
      y <- stats::runif(studies * n) < 0.4
      data.frame(study = rep(seq_len(studies), each = n), y,
                 a = stats::rnorm(length(y), 1.2 * y - 0.9),
                 b = stats::rnorm(length(y), 1.2 * y - 0.9))
    }
    as_risks <- function(rows) transform(rows, a = stats::plogis(a), b = stats::plogis(b))
    whole <- draw(studies, n)
    seen <- stats::runif(nrow(whole)) > missing
    class <- 2 * whole$study - whole$y
    count <- c(rowsum(seen + 0, class))
    centre <- c(rowsum(seen * whole$a, class)) / count
    squares <- c(rowsum(seen * (whole$a - centre[class])^2, class))
    rows <- as_risks(vctrs::list_unchop(lapply(seq_len(imputations), function(imputation) {
      sd <- sqrt(squares / stats::rchisq(length(count), count - 1))
      mean <- stats::rnorm(length(count), centre, sd / sqrt(count))
      cbind(transform(whole, a = ifelse(seen, a, stats::rnorm(length(a), mean[class], sd[class]))),
            imputation)
    })))
    truth <- true_values(as_risks(draw(1, 1e6)), 0.5, c(pooled, "slope"))
    c(covered("score_summary(), imputations", rows, truth, threshold = 0.5, over = "imputation",
              over_type = "imputations"),
      tested("score_compare(), imputations", rows, measures = pooled, threshold = 0.5,
             over = "imputation", over_type = "imputations"))
  }, 600
)

# The logit of each centre's AUC is normal, and its size is from a half to twice `n`.
centres <- measure_designs(
  rbind(crossing(centres = c(4, 20), n = c(50, 120, 300), tau = c(0, 0.4)), c(60, 120, 0.4)),
  function(studies, centres, n, tau) {
    size <- rep(round(n * 2^seq(-1, 1, length.out = centres)), studies)
    centre <- rep(seq_along(size), size)
    shifts <- function(normal) binormal_shift(stats::plogis(stats::qlogis(0.78) + tau * normal))
    y <- stats::runif(length(centre)) < 0.3
    risk <- function() {
      stats::plogis(stats::rnorm(length(y), y * shifts(stats::rnorm(length(size)))[centre]) - 1.3)
    }
    rows <- data.frame(study = (centre - 1) %/% centres + 1, centre, y, a = risk(), b = risk())
    sensitivity <-
      stats::pnorm(shifts(stats::qnorm(stats::ppoints(1000))) - 1.3 - stats::qlogis(0.3))
    truth <- c(auc = 0.78, sensitivity = stats::plogis(mean(stats::qlogis(sensitivity))))
    found <- noting_warnings(score_summary(rows, y, a, measures = "auc", over = centre,
                                           over_type = "centres", by = study))
    new <- stats::plogis(stats::rnorm(studies, stats::qlogis(0.78), tau))
    c(covered("score_summary(), centres", rows, truth, threshold = 0.3, over = "centre",
              over_type = "centres"),
      list(`score_summary(), a new centre, auc` = covers(found, new, "pred_low", "pred_high")),
      tested("score_compare(), centres", rows, measures = pooled, threshold = 0.3, over = "centre",
             over_type = "centres"))
  }, 600
)
rbind(single, integrated, folds, readers, imputations, centres)
# nolint end
