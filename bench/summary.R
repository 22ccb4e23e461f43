# score_compare() against riskRegression::Score() and against score_summary(), and score_summary()
# against its slowest measure.
# Usage, from the top of the checkout: Rscript bench/summary.R
library(exactroc)
bench <- new.env()
source("bench/timing.R", bench)
options(exactroc.threads = 2, cli.progress_show_after = Inf)

# Two models' risks by day 1,825. A third of the rows are censored, at whole days.
risk_rows <- function(n) {
  set.seed(1)
  x <- stats::rnorm(n)
  ends <- stats::rexp(n, exp(x) / 3000)
  lost <- stats::runif(n, 0, 8000)
  risk <- function(x) pmin(1 - exp(-1825 / 3000 * exp(x)), 1 - 1e-9)
  data.frame(time = ceiling(pmin(ends, lost)), status = as.integer(ends <= lost), y = ends <= 1825,
             old = risk(0.6 * x + stats::rnorm(n, sd = 0.5)), new = risk(x))
}

against_score <- function(n) {
  rows <- risk_rows(n)
  # Score() makes a data.table of what it is given, in place.
  theirs <- data.table::as.data.table(rows)
  formula <- stats::as.formula("Hist(time, status) ~ 1", asNamespace("riskRegression"))
  timed <- bench$time_in_turns(repeats = c(3, 1), turns = 3, list(
    ours = function() {
      event <- event_by(survival::Surv(rows$time, rows$status), 1825, censoring = "independent")
      score_compare(rows, event, c("old", "new"), measures = c("auc", "brier"))$difference
    },
    # Its standard errors overflow from 46,341 rows, so only the differences are compared.
    peer = function() {
      found <- suppressWarnings(riskRegression::Score(
        as.list(rows[c("old", "new")]), formula, theirs, times = 1825, null.model = FALSE
      ))
      c(found$AUC$contrasts$delta.AUC, found$Brier$contrasts$delta.Brier)
    }
  ))
  data.frame(
    work = sprintf("AUC and Brier score of two models compared, %s censored rows",
                   format(n, big.mark = ",", scientific = FALSE)),
    peer = paste("riskRegression", utils::packageVersion("riskRegression")),
    agrees = max(abs(timed$ours$answer - timed$peer$answer)) < 1e-8,
    ratio = timed$peer$seconds / timed$ours$seconds, peer_s = timed$peer$seconds,
    two_threads_s = timed$ours$seconds
  )
}
bench$save_figures(do.call(rbind, lapply(c(1e3, 2e5), against_score)), "summary-speed.csv")

with_truth <- function(rows, censored) {
  rows$truth <- if (censored) event_by(survival::Surv(rows$time, rows$status), 1825) else rows$y
  rows
}

against_summary <- function(censored, n) {
  rows <- with_truth(risk_rows(n), censored)
  timed <- bench$time_in_turns(repeats = 1, turns = 3, list(
    compare = function() score_compare(rows, "truth", c("old", "new")),
    summary = function() score_summary(rows, "truth", c("old", "new"))
  ))
  paired <- timed$compare$answer
  each <- split(timed$summary$answer$estimate, timed$summary$answer$predictor)
  # Scores that are compared share one model of censoring, which moves the estimates by a fraction
  # of their errors.
  gap <- abs(paired$difference - (each$new - each$old))
  data.frame(
    outcome = if (censored) "censored" else "two classes", rows = n, measures = nrow(paired),
    compare_s = timed$compare$seconds, ratio = timed$compare$seconds / timed$summary$seconds,
    agrees = max(gap) < if (censored) 0.02 else 1e-12
  )
}
bench$save_figures(do.call(rbind, lapply(c(FALSE, TRUE), against_summary, 1e6)),
                   "summary-paired.csv")

against_slowest <- function(censored, n) {
  rows <- with_truth(risk_rows(n), censored)
  run <- function(measures) {
    function() score_summary(rows, "truth", "new", measures = measures, threshold = 0.3)
  }
  measures <- run(NULL)()$measure
  runs <- lapply(c(list(all = NULL), stats::setNames(as.list(measures), measures)), run)
  seconds <- vapply(bench$time_in_turns(runs, 1, 3), `[[`, 0, "seconds")
  slowest <- which.max(seconds[-1]) + 1
  data.frame(
    outcome = if (censored) "censored" else "two classes", rows = n, measures = length(measures),
    table_s = seconds[[1]], slowest = names(slowest), slowest_s = seconds[[slowest]],
    ratio = seconds[[1]] / seconds[[slowest]]
  )
}
bench$save_figures(do.call(rbind, lapply(c(FALSE, TRUE), against_slowest, 1e6)),
                   "summary-table.csv")
