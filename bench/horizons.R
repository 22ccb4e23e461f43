# AUCs at five horizons with standard errors, against riskRegression::Score(), with censoring by
# Kaplan-Meier and by a Cox model on two covariates.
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
  data.frame(time = if (tied) ceiling(time) else time, status = as.integer(ends <= lost), s,
             age = stats::rnorm(n))
}

ours <- function(rows, cox) {
  rows$surv <- survival::Surv(rows$time, rows$status)
  function() {
    outcome <- event_by(rows$surv, horizons, censoring = if (cox) rows[c("s", "age")])
    auc_interval(rows, outcome, "s")$auc
  }
}

theirs <- function(rows, cox) {
  formula <- stats::as.formula(paste("Hist(time, status) ~", if (cox) "s + age" else "1"),
                               asNamespace("riskRegression"))
  # Its standard errors overflow from 46,341 rows, with a warning, so only the areas are compared.
  function() {
    suppressWarnings(riskRegression::Score(
      list(rows$s), formula, rows, times = horizons, metrics = "auc", null.model = FALSE
    ))$AUC$score$AUC
  }
}

# The time, answer and growth of peak memory of one call, in a process of its own. Linux only.
measure <- function(prepare, case, repeats) {
  callr::r(function(prepare, case, repeats, shared) {
    library(exactroc)
    list2env(shared, globalenv())
    bench <- new.env()
    source("bench/timing.R", bench)
    kilobytes <- function(field) {
      as.double(gsub("\\D", "", grep(field, readLines("/proc/self/status"), value = TRUE)))
    }
    options(exactroc.threads = 2)
    prepare(followed_rows(500, case$tied), case$cox)()
    run <- prepare(followed_rows(case$n, case$tied), case$cox)
    gc()
    writeLines("5", "/proc/self/clear_refs")
    before <- kilobytes("VmRSS")
    timed <- bench$time_median(run, repeats)
    c(timed, mb = (kilobytes("VmHWM") - before) / 1024)
  }, list(prepare, case, repeats, list(horizons = horizons, followed_rows = followed_rows)))
}

# With a Cox model the peer needs a gigabyte for a few thousand rows, so it is run on no more.
cases <- data.frame(
  n = c(1e3, 1e6, 1e6, 1e7, 2e3, 1e6), tied = c(TRUE, FALSE, TRUE, FALSE, FALSE, FALSE),
  cox = rep(c(FALSE, TRUE), c(4, 2)), with_peer = c(TRUE, TRUE, TRUE, FALSE, TRUE, FALSE)
)
table <- do.call(rbind, lapply(split(cases, seq_len(nrow(cases))), function(case) {
  own <- measure(ours, case, if (case$n > 1e6) 1 else 3)
  peer <- if (case$with_peer) measure(theirs, case, 3) else list(seconds = NA, answer = NA, mb = NA)
  data.frame(
    work = sprintf("Five horizons, %s rows, %s times%s",
                   format(case$n, big.mark = ",", scientific = FALSE),
                   if (case$tied) "tied" else "distinct", if (case$cox) ", Cox model" else ""),
    peer = paste("riskRegression", utils::packageVersion("riskRegression")),
    # Among distinct times, a few of a million are near ties, which the peer keeps apart.
    agrees = max(abs(own$answer - peer$answer)) < 1e-6, ratio = peer$seconds / own$seconds,
    peer_s = peer$seconds, two_threads_s = own$seconds, peer_mb = peer$mb, ours_mb = own$mb
  )
}))
save_figures(table, "horizons.csv")
