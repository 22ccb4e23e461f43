# The verbs that follow each row, beside auc_exact(). Writes vignettes/figures/verbs.csv.
# Usage, from the top of the checkout, on an idle machine: Rscript bench/verbs.R [ROWS]
library(exactroc)
source("bench/timing.R")
options(exactroc.threads = 2)
set.seed(1)
n <- as.double(c(commandArgs(trailingOnly = TRUE), 1e7)[[1]])

rows <- scored_rows(n)
rows <- cbind(rows, z = rows$s + runif(n), w = runif(n), user = sample.int(n / 10, n, TRUE))
verbs <- list(
  `auc_exact()` = function() auc_exact(rows, y, s),
  `auc_interval()` = function() auc_interval(rows, y, s),
  `auc_interval(), sampling weights` = function() {
    auc_interval(rows, y, s, weights = w, weight_type = "sampling")
  },
  `auc_interval(), shuffled clusters of 10` = function() auc_interval(rows, y, s, cluster = user),
  `auc_compare(), two paired scores` = function() auc_compare(rows, y, c(s, z)),
  `auc_influence()` = function() nrow(auc_influence(rows, y, s)),
  `auc_within(), shuffled groups of 10` = function() auc_within(rows, y, s, within = user),
  `roc_smooth()` = function() roc_smooth(rows, y, s)
)
timed <- time_in_turns(verbs, c(3, rep(1, length(verbs) - 1)), 3)
seconds <- vapply(timed, `[[`, 0, "seconds")
save_figures(data.frame(
  call = names(verbs), rows = n, two_threads_s = signif(seconds, 3),
  times_auc_exact = signif(seconds / seconds[[1]], 3)
), "verbs.csv")
