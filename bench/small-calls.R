# What a call on 200 rows costs, as in a loop of simulations or resamples.
# Usage, from the top of the checkout: Rscript bench/small-calls.R
library(exactroc)
bench <- new.env()
source("bench/timing.R", bench)

set.seed(1)
rows <- transform(bench$scored_rows(200), z = stats::rnorm(200) + y,
                  site = sample(c("north", "south"), 200, replace = TRUE))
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
against_proc <- function(work, run, other, against = "pROC's roc()") {
  compare(work, run, against, other, 200)
}
curve <- function(score, truth = y) pROC::roc(truth, score, levels = 0:1, direction = "<")

# One curve with its interval, whatever the `answer` that pROC gives to the same question.
against_interval <- function(work, run, answer) {
  against_proc(work, run, function() {
    pROC::ci.auc(curve(s))
    answer
  }, "pROC's roc() and ci.auc()")
}
by_site <- vapply(split(rows, rows$site), function(site) c(curve(site$s, site$y)$auc), 0)

bench$save_figures(rbind(
  against_bare("auc_exact_vec(), factor truth", function() auc_exact_vec(answer, s)),
  against_bare("auc_exact_vec(positive =)", function() auc_exact_vec(status, s, positive = "ill")),
  against_bare("auc_exact_vec(na_rm =)", function() auc_exact_vec(y, s, na_rm = TRUE)),
  against_bare("auc_exact_vec(direction =)",
               function() auc_exact_vec(y, negated, direction = "lower")),
  against_proc("auc_exact_vec()", function() auc_exact_vec(y, s), function() c(curve(s)$auc)),
  against_proc("auc_exact()", function() auc_exact(rows, y, s)$auc, function() c(curve(s)$auc)),
  against_interval("auc_exact(by =)", function() auc_exact(rows, y, s, by = site)$auc,
                   unname(by_site)),
  against_interval("auc_interval()", function() auc_interval(rows, y, s, method = "wald")$conf_low,
                   pROC::ci.auc(curve(s))[[1]]),
  against_interval("roc_cutoff()", function() roc_cutoff(rows, y, s)$sensitivity[[1]],
                   min(pROC::coords(curve(s), "best")$sensitivity)),
  against_proc("auc_compare()", function() auc_compare(rows, y, c(s, z))$std_error, function() {
    test <- pROC::roc.test(curve(s), curve(rows$z))
    unname(diff(rev(test$estimate)) / test$statistic)
  }, "pROC's roc() and roc.test()")
), "small-calls.csv")
