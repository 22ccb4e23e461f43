# c_index() with its standard error beside survival::concordancefit(), and its growth with the rows
# and with the labels of `censoring`. Writes vignettes/figures/concordance.csv,
# concordance-growth.csv and concordance-labels.csv.
# Usage, from the top of the checkout, on an idle machine: Rscript bench/concordance.R [ROWS]
library(exactroc)
source("bench/timing.R")
options(exactroc.threads = 2)
set.seed(1)
n <- as.double(c(commandArgs(trailingOnly = TRUE), 1e6)[[1]])

# About 60% of the rows have an event. Tied times are whole days.
followed_rows <- function(n, times) {
  s <- stats::rnorm(n)
  end <- stats::rexp(n, exp(s))
  lost <- stats::rexp(n, 0.6)
  time <- 365 * pmin(end, lost)
  if (times == "tied") {
    time <- ceiling(time)
  }
  data.frame(s, outcome = survival::Surv(time, end <= lost))
}

horizons <- c(harrell = Inf, uno = 730)
ours <- function(rows, method) {
  function() {
    c_index(rows, "outcome", "s", method = method, horizon = horizons[[method]],
            censoring = if (method == "uno") "independent")
  }
}

# `timefix` would merge times that are nearly equal, and take longer.
peer <- function(rows, method) {
  uno <- method == "uno"
  function() {
    survival::concordancefit(rows$outcome, rows$s, ymax = if (uno) horizons[[method]],
                             timewt = if (uno) "n/G2" else "n", reverse = TRUE, timefix = FALSE)
  }
}

cases <- expand.grid(method = names(horizons), times = c("distinct", "tied"),
                     stringsAsFactors = FALSE)
ratios <- do.call(rbind, Map(function(method, times) {
  rows <- followed_rows(n, times)
  timed <- time_in_turns(list(ours = ours(rows, method), peer = peer(rows, method)), c(5, 1), 2)
  answer <- timed$peer$answer
  data.frame(
    method, times, rows = n, ratio = signif(timed$peer$seconds / timed$ours$seconds, 3),
    peer_s = signif(timed$peer$seconds, 3), two_threads_s = signif(timed$ours$seconds, 3),
    agrees = isTRUE(all.equal(unlist(timed$ours$answer[c("c_index", "std_error")]),
                              c(answer$concordance, sqrt(answer$var)), check.attributes = FALSE)),
    version = format(utils::packageVersion("survival"))
  )
}, cases$method, cases$times))
save_figures(ratios, "concordance.csv")

# The sizes take turns of three calls, so that both meet the same state of memory.
growth <- do.call(rbind, lapply(c("distinct", "tied"), function(times) {
  runs <- lapply(n * c(1, 10), function(size) ours(followed_rows(size, times), "harrell"))
  seconds <- vapply(time_in_turns(runs, c(3, 3), 5, patience = 40), `[[`, 0, "seconds")
  data.frame(rows = n * c(1, 10), times, seconds = signif(seconds, 3))
}))
save_figures(growth, "concordance-growth.csv")

# Ten times the rows with ten times the labels, each of which has a Kaplan-Meier curve.
labelled <- do.call(rbind, lapply(c(100, 1000), function(per_label) {
  sizes <- n / c(100, 10)
  runs <- lapply(sizes, function(size) {
    rows <- followed_rows(size, "distinct")
    rows$label <- factor(seq_len(size) %% (size / per_label))
    function() c_index(rows, "outcome", "s", method = "uno", horizon = 365, censoring = "label")
  })
  seconds <- vapply(time_in_turns(runs, c(3, 1), 5), `[[`, 0, "seconds")
  data.frame(rows = sizes, labels = sizes / per_label, seconds = signif(seconds, 3))
}))
save_figures(labelled, "concordance-labels.csv")
