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

# A rate() for each measure of a `result`.
by_measure <- function(label, result, judge) {
  each <- split(result, result$measure)
  stats::setNames(Map(judge, each, names(each)), paste0(label, ", ", names(each)))
}

tested <- function(label, rows, ..., measures = varying, score = c("a", "b")) {
  by_measure(label, noting_warnings(
    score_compare(rows, "y", all_of(score), ..., measures = measures, by = "study")
  ), function(result, name) rejects(result))
}

covered <- function(label, rows, truth, ...) {
  by_measure(label, noting_warnings(
    score_summary(rows, "y", "a", ..., measures = names(truth), by = "study")
  ), function(result, name) covers(result, truth[[name]]))
}

# The measures in a population, which `rows` stand for.
true_values <- function(rows, threshold, measures = varying) {
  found <- score_summary(rows, "y", "a", measures = measures, threshold = threshold, level = NULL)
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

rbind(single, integrated)
# nolint end
