# Calibration and net benefit at a million rows, against the packages that give the same answers.
# Usage, from the top of the checkout: Rscript bench/calibration.R
library(exactroc)
source("bench/timing.R")

set.seed(1)
rows <- scored_rows(1e6)
threshold <- (1:99) / 100

# Each task has our call, the peer's, and for each a function that takes the numbers to compare.
tasks <- list(
  `Isotonic fit` = list(
    peer = "reliabilitydiag",
    ours = function() calibration_points(rows, y, s),
    theirs = function() reliabilitydiag::reliabilitydiag(x = rows$s, y = rows$y, region.level = NA),
    our_numbers = function(fit) rep(fit$observed, fit$n),
    their_numbers = function(fit) sort(fit$x$cases$CEP_pav)
  ),
  `Intercept and slope` = list(
    peer = "stats", name = "glm()",
    ours = function() calibration_summary(rows, y, s),
    # One of the two fits, so the ratio understates the gain.
    theirs = function() stats::glm(y ~ stats::qlogis(s), stats::binomial, rows),
    our_numbers = function(summary) summary$slope,
    their_numbers = function(fit) stats::coef(fit)[[2]]
  ),
  `Decision curve` = list(
    peer = "dcurves",
    ours = function() net_benefit(rows, y, s, threshold = threshold),
    theirs = function() dcurves::dca(y ~ s, rows, thresholds = threshold)$dca,
    our_numbers = function(curve) curve$net_benefit,
    their_numbers = function(curves) curves$net_benefit[curves$variable == "s"]
  )
)

timings <- Map(tasks, names(tasks), f = function(task, label) {
  if (!requireNamespace(task$peer, quietly = TRUE)) {
    message("Skipped, as ", task$peer, " is not installed: ", label)
    return(NULL)
  }
  runs <- list(ours = task$ours, one = function() with_threads(1, task$ours()), peer = task$theirs)
  timed <- time_in_turns(runs, repeats = c(3, 3, 1), turns = 3)
  stopifnot(all.equal(task$our_numbers(timed$ours$answer), task$their_numbers(timed$peer$answer),
                      tolerance = 1e-6))
  data.frame(
    task = label, rows = nrow(rows), peer = c(task$name, task$peer)[[1]],
    peer_seconds = timed$peer$seconds, seconds = timed$ours$seconds,
    one_thread_seconds = timed$one$seconds, ratio = timed$peer$seconds / timed$ours$seconds,
    one_thread_ratio = timed$peer$seconds / timed$one$seconds
  )
})

save_figures(do.call(rbind, timings), "calibration-speed.csv")
