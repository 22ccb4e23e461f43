# Calls whose cost could grow faster than their size, each against a smaller or plainer one, and
# requests past a limit in a process with little memory. Writes growth-shapes.csv
# in vignettes/figures.
# Usage, from the top of the checkout, on an idle Linux machine: Rscript bench/growth-shapes.R
library(exactroc)
source("bench/timing.R")
options(exactroc.threads = 2, cli.progress_show_after = Inf)
set.seed(1)

refusals <- quote({
  library(exactroc)
  rows <- data.frame(y = 0:1, s = runif(4e5), site = rep(1:1e5, each = 4))
  wide <- data.frame(y = 0:1, matrix(runif(8e4), 4))
  for (call in alist(
    auc_compare(rows, y, s, between = site), roc_compare(rows, y, s, threshold = 0, between = site),
    c_compare(rows, y, s, between = site), auc_compare(wide, y, -y, contrast = "omnibus"),
    auc_compare(rows, y, s, between = site, by = c(g = site), contrast = "reference"),
    score_compare(rows, y, s, between = site, measures = "ici"),
    roc_band(rows, y, s, by = site), pr_band(rows, y, s, by = site, n = 1e6),
    auc_interval(rows, y, s, by = site, method = "bootstrap", times = 1e6)
  )) {
    seconds <- system.time(found <- tryCatch(eval(call), exactroc_error_limit = identity))[[3]]
    stopifnot(inherits(found, "exactroc_error_limit"))
    cat(sprintf("Refused in %.2f s: %s\n", seconds, deparse1(call)))
  }
})
script <- tempfile()
writeLines(deparse(refusals), script)
stopifnot(system(paste("ulimit -v 2000000 && Rscript", shQuote(script))) == 0)

versus <- function(call, against, run, base) {
  timed <- time_in_turns(list(run, base), c(1, 1), 3) # nolint: object_usage. In timing.R.
  data.frame(call, against, seconds = signif(timed[[1]]$seconds, 3),
             ratio = signif(timed[[1]]$seconds / timed[[2]]$seconds, 3))
}

wide <- data.frame(y = 0:1, matrix(stats::runif(2e6), ncol = 1000))
reference <- function(scores) {
  function() auc_compare(wide, "y", 1 + seq_len(scores), contrast = "reference")
}

rows <- scored_rows(8000)
ends <- stats::rexp(8000, rows$s)
lost <- stats::rexp(8000, 0.5)
rows$surv <- survival::Surv(pmin(ends, lost), ends <= lost)
rows$site <- sample(100, 8000, replace = TRUE)
two_classes <- function() roc_metrics(rows, "y", "s", level = 0.95)

# The core's beta quantiles are R's.
million <- scored_rows(1e6)
table <- roc_metrics(million, y, s, level = 0.95)[seq(2, 1e6, by = 100), ]
stopifnot(all.equal(table$precision_low, stats::qbeta(0.025, table$tp, table$fp + 1), 1e-10))

save_figures(name = "growth-shapes.csv", rbind(
  versus("auc_compare() with a reference, 100 scores", "10 scores", reference(100), reference(10)),
  versus("auc_compare() with a reference, 1,000 scores", "100 scores", reference(1000),
         reference(100)),
  versus("roc_metrics() with intervals, 8,000 clustered rows", "independent rows",
         function() roc_metrics(rows, y, s, level = 0.95, cluster = site), two_classes),
  versus("roc_metrics() with intervals, 8,000 censored rows", "two classes",
         function() roc_metrics(rows, event_by(surv, 2), s, level = 0.95), two_classes),
  versus("roc_metrics() with intervals, 1e6 rows", "no intervals",
         function() roc_metrics(million, y, s, level = 0.95), function() roc_metrics(million, y, s))
))
