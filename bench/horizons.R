# AUCs at five horizons with standard errors, against riskRegression::Score().
# Usage, from the top of the checkout: Rscript bench/horizons.R
library(exactroc)
source("bench/timing.R")

horizons <- c(1, 2, 3, 4, 5) * 365

# A third of the rows are censored. Times are distinct, or whole days.
followed_rows <- function(n, tied) {
  set.seed(1)
  s <- stats::rnorm(n)
  ends <- stats::rexp(n, exp(s) / 1500)
  lost <- stats::runif(n, 0, 5000)
  time <- pmin(ends, lost)
  data.frame(time = if (tied) ceiling(time) else time, status = as.integer(ends <= lost), s)
}

ours <- function(rows) {
  rows$surv <- survival::Surv(rows$time, rows$status)
  function() auc_interval(rows, event_by(rows$surv, horizons), "s")$auc
}

theirs <- function(rows) {
  formula <- stats::as.formula("Hist(time, status) ~ 1", asNamespace("riskRegression"))
  # Its standard errors overflow from 46,341 rows, with a warning, so only the areas are compared.
  function() {
    suppressWarnings(riskRegression::Score(
      list(rows$s), formula, rows, times = horizons, metrics = "auc", null.model = FALSE
    ))$AUC$score$AUC
  }
}

# The time, answer and growth of peak memory of one call, in a process of its own. Linux only.
measure <- function(prepare, n, tied, repeats) {
  callr::r(function(prepare, n, tied, repeats, shared) {
    library(exactroc)
    list2env(shared, globalenv())
    bench <- new.env()
    source("bench/timing.R", bench)
    kilobytes <- function(field) {
      as.double(gsub("\\D", "", grep(field, readLines("/proc/self/status"), value = TRUE)))
    }
    options(exactroc.threads = 2)
    prepare(followed_rows(500, tied))()
    run <- prepare(followed_rows(n, tied))
    gc()
    writeLines("5", "/proc/self/clear_refs")
    before <- kilobytes("VmRSS")
    timed <- bench$time_median(run, repeats)
    c(timed, mb = (kilobytes("VmHWM") - before) / 1024)
  }, list(prepare, n, tied, repeats, list(horizons = horizons, followed_rows = followed_rows)))
}

cases <- data.frame(n = c(1e3, 1e6, 1e6, 1e7, 1e7), tied = c(TRUE, FALSE, TRUE, FALSE, TRUE))
table <- do.call(rbind, Map(function(n, tied) {
  own <- measure(ours, n, tied, if (n > 1e6) 1 else 5)
  peer <- if (n <= 1e6) measure(theirs, n, tied, 3) else list(seconds = NA, answer = NA, mb = NA)
  data.frame(
    work = sprintf("Five horizons, %s rows, %s times",
                   format(n, big.mark = ",", scientific = FALSE), if (tied) "tied" else "distinct"),
    peer = paste("riskRegression", utils::packageVersion("riskRegression")),
    agrees = max(abs(own$answer - peer$answer)) < 1e-8, ratio = peer$seconds / own$seconds,
    peer_s = peer$seconds, two_threads_s = own$seconds, peer_mb = peer$mb, ours_mb = own$mb
  )
}, cases$n, cases$tied))
save_figures(table, "horizons.csv")
