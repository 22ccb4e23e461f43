# The intervals of areas and bands, beside auc_interval(), their own bootstrap and fbroc's.
# Writes vignettes/figures/intervals.csv and intervals-peer.csv.
# Usage, from the top of the checkout, on an idle machine: Rscript bench/intervals.R
# Needs fbroc.
library(exactroc)
bench <- new.env()
source("bench/timing.R", bench)
options(exactroc.threads = 2, cli.progress_show_after = Inf)
set.seed(1)

rows <- bench$scored_rows(1e6)
rows$z <- rows$s + stats::runif(nrow(rows))
few <- rows[1:2e4, ]

limits_of <- function(result) {
  ends <- function(end) unlist(result[endsWith(names(result), end)])
  list(low = ends("_low"), high = ends("_high"))
}

# How far two sets of limits are apart, as a share of their width. Noise alone puts those of 2,000
# bootstrap samples some 2% of a width from where they belong.
gap_between <- function(ours, theirs) {
  sum(abs(ours$low - theirs$low), abs(ours$high - theirs$high)) / 2 / sum(theirs$high - theirs$low)
}

calls <- list(
  `pr_area()` = function(rows, ...) pr_area(rows, "y", "s", level = 0.95, ...),
  `pr_area(prevalence =)` = function(rows, ...) {
    pr_area(rows, "y", "s", prevalence = 0.05, level = 0.95, ...)
  },
  `auc_partial()` = function(rows, ...) {
    auc_partial(rows, "y", "s", fpr = c(0, 0.1), level = 0.95, ...)
  },
  `score_summary(measures = "average_precision")` = function(rows, ...) {
    score_summary(rows, "y", "s", measures = "average_precision", ...)
  },
  `roc_band()` = function(rows, ...) roc_band(rows, "y", "s", ...),
  `auc_compare(fpr =)` = function(rows, ...) {
    auc_compare(rows, "y", c("s", "z"), fpr = c(0, 0.1), ...)
  }
)
runs <- lapply(calls, function(call) function() call(rows))
timed <- bench$time_in_turns(c(list(function() auc_interval(rows, "y", "s")), runs), 2, 4)
seconds <- vapply(timed, `[[`, 0, "seconds")
gaps <- vapply(calls, function(call) {
  gap_between(limits_of(call(few)), limits_of(call(few, times = 2000)))
}, 0)
bench$save_figures(data.frame(
  call = names(calls), rows = nrow(rows), two_threads_s = signif(seconds[-1], 3),
  times_auc_interval = signif(seconds[-1] / seconds[[1]], 3), gap = signif(gaps, 2),
  agrees = gaps < 0.1
), "intervals.csv")

timed <- bench$time_in_turns(repeats = c(5, 1), turns = 3, list(
  ours = function() {
    found <- calls$`auc_partial()`(few)
    list(low = found$pauc_low, high = found$pauc_high)
  },
  peer = function() {
    drawn <- fbroc::boot.roc(few$s, few$y == 1, n.boot = 2000)
    found <- fbroc::perf(drawn, "partial.auc", fpr = c(0, 0.1), correct.partial.auc = FALSE)
    list(low = found$CI.Performance[[1]], high = found$CI.Performance[[2]])
  }
))
bench$save_figures(data.frame(
  rows = nrow(few), peer = paste("fbroc", utils::packageVersion("fbroc")),
  two_threads_s = signif(timed$ours$seconds, 3), peer_s = signif(timed$peer$seconds, 3),
  ratio = signif(timed$peer$seconds / timed$ours$seconds, 3),
  agrees = gap_between(timed$ours$answer, timed$peer$answer) < 0.1
), "intervals-peer.csv")
