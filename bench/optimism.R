# score_summary(fit) against rms::validate(), at 2,000 rows, ten terms and 200 refits. Each draws
# its own samples, so the corrected estimates agree only to within the bootstrap's noise.
# Usage, from the top of the checkout: Rscript bench/optimism.R
library(exactroc)
library(survival)
source("bench/timing.R")

set.seed(1)
x <- matrix(stats::rnorm(2e4), 2000)
linear <- 0.5 * rowSums(x[, 1:3])
event <- stats::rexp(2000, exp(linear))
rows <- data.frame(x, y = stats::rbinom(2000, 1, stats::plogis(linear - 1)), time = pmin(event, 1),
                   seen = event < 1)
terms <- paste0("X", 1:10)
binary <- stats::reformulate(terms, "y")
timed <- stats::reformulate(terms, quote(Surv(time, seen)))

# `shared` names rms's indexes after our measures.
tasks <- list(
  `Optimism of a logistic model` = list(
    ours = stats::glm(binary, stats::binomial, rows),
    theirs = rms::lrm(binary, rows, x = TRUE, y = TRUE),
    shared = c(auc = "Dxy", brier = "B", slope = "Slope")
  ),
  `Optimism of a Cox model` = list(
    ours = coxph(timed, rows), theirs = rms::cph(timed, rows, x = TRUE, y = TRUE),
    shared = c(harrell_c = "Dxy")
  )
)

timings <- Map(tasks, names(tasks), f = function(task, label) {
  ours <- function() score_summary(task$ours)
  runs <- list(ours = ours, one = function() with_threads(1, ours()),
               peer = function() rms::validate(task$theirs, B = 200))
  timed <- time_in_turns(runs, repeats = 1, turns = 3)
  theirs <- timed$peer$answer[task$shared, "index.corrected"]
  theirs <- ifelse(task$shared == "Dxy", (theirs + 1) / 2, theirs)
  found <- with(timed$ours$answer, estimate[match(names(task$shared), measure)])
  stopifnot(abs(found / theirs - 1) < 0.03)
  data.frame(
    task = label, rows = nrow(rows), peer = "rms", peer_seconds = timed$peer$seconds,
    seconds = timed$ours$seconds, one_thread_seconds = timed$one$seconds,
    ratio = timed$peer$seconds / timed$ours$seconds,
    one_thread_ratio = timed$peer$seconds / timed$one$seconds
  )
})

save_figures(do.call(rbind, timings), "optimism-speed.csv")
