# What a call on 200 rows costs, as in a loop of simulations or resamples.
# Usage, from the top of the checkout: Rscript bench/small-calls.R
library(exactroc)
bench <- new.env()
source("bench/timing.R", bench)

set.seed(1)
rows <- transform(bench$scored_rows(200), z = stats::rnorm(200) + y)
y <- rows$y
s <- rows$s
negated <- -s
answer <- factor(y, 0:1, c("no", "yes"))
status <- factor(y, 0:1, c("well", "ill"))

# Each is run `calls` times in a row, since one call is too short for the clock.
compare <- function(work, run, against, other, calls) {
  looped <- function(once) {
    function() {
      for (i in seq_len(calls)) value <- once()
      value
    }
  }
  timed <- bench$time_in_turns(lapply(list(ours = run, other = other), looped), 1, 7)
  data.frame(
    work, against, agrees = isTRUE(all.equal(timed$ours$answer, timed$other$answer)),
    seconds = timed$ours$seconds / calls, against_seconds = timed$other$seconds / calls
  )
}

against_bare <- function(work, run) {
  compare(work, run, "the bare call", function() auc_exact_vec(y, s), 5000)
}
against_proc <- function(work, run, other) compare(work, run, "pROC", other, 200)
curve <- function(score) pROC::roc(y, score, levels = 0:1, direction = "<")

bench$save_figures(rbind(
  against_bare("auc_exact_vec(), factor truth", function() auc_exact_vec(answer, s)),
  against_bare("auc_exact_vec(positive =)", function() auc_exact_vec(status, s, positive = "ill")),
  against_bare("auc_exact_vec(na_rm =)", function() auc_exact_vec(y, s, na_rm = TRUE)),
  against_bare("auc_exact_vec(direction =)",
               function() auc_exact_vec(y, negated, direction = "lower")),
  against_proc("auc_exact_vec()", function() auc_exact_vec(y, s), function() c(curve(s)$auc)),
  against_proc("auc_exact()", function() auc_exact(rows, y, s)$auc, function() c(curve(s)$auc)),
  against_proc("auc_interval()", function() auc_interval(rows, y, s, method = "wald")$conf_low,
               function() pROC::ci.auc(curve(s))[[1]]),
  against_proc("auc_compare()", function() auc_compare(rows, y, c(s, z))$std_error, function() {
    test <- pROC::roc.test(curve(s), curve(rows$z))
    unname(diff(rev(test$estimate)) / test$statistic)
  })
), "small-calls.csv")
