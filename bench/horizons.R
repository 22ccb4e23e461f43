# AUCs at five horizons with standard errors, against riskRegression::Score(): with independent
# censoring, with the default, and with a Cox model on two covariates. Then what the default costs
# in a whole table. Writes vignettes/figures/horizons.csv and horizons-table.csv.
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
  z <- stats::qnorm(pmin(pmax((rank(s) - 0.5) / n, 0.01), 0.99))
  data.frame(time = if (tied) ceiling(time) else time, status = as.integer(ends <= lost), s,
             age = stats::rnorm(n), z,
             spline = pmax(z + 1.28, 0)^3 - 2 * pmax(z, 0)^3 + pmax(z - 1.28, 0)^3)
}

ours <- function(rows, model) {
  rows$surv <- survival::Surv(rows$time, rows$status)
  function() {
    censoring <- switch(model, independent = model, covariates = rows[c("s", "age")])
    auc_interval(rows, event_by(rows$surv, horizons, censoring = censoring), "s")$auc
  }
}

# It is given the terms that the default makes for itself.
theirs <- function(rows, model) {
  terms <- c(independent = "1", default = "z + spline", covariates = "s + age")[[model]]
  formula <- stats::as.formula(paste("Hist(time, status) ~", terms), asNamespace("riskRegression"))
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
    prepare(followed_rows(500, case$tied), case$model)()
    run <- prepare(followed_rows(case$n, case$tied), case$model)
    gc()
    writeLines("5", "/proc/self/clear_refs")
    before <- kilobytes("VmRSS")
    timed <- bench$time_median(run, repeats)
    c(timed, mb = (kilobytes("VmHWM") - before) / 1024)
  }, list(prepare, case, repeats, list(horizons = horizons, followed_rows = followed_rows)))
}

# With a Cox model the peer needs a gigabyte for a few thousand rows, so it is run on no more.
cases <- data.frame(
  n = c(1e3, 1e6, 1e6, 1e7, 2e3, 1e6, 2e3, 1e6), tied = 1:8 %in% c(1, 3),
  model = rep(c("independent", "default", "covariates"), c(4, 2, 2)),
  with_peer = !1:8 %in% c(4, 6, 8)
)
described <- c(independent = "independent censoring", default = "censoring by the score (default)",
               covariates = "Cox model of two covariates")
table <- do.call(rbind, lapply(split(cases, seq_len(nrow(cases))), function(case) {
  own <- measure(ours, case, if (case$n > 1e6) 1 else 3)
  peer <- if (case$with_peer) measure(theirs, case, 3) else list(seconds = NA, answer = NA, mb = NA)
  data.frame(
    work = sprintf("Five horizons, %s rows, %s times, %s",
                   format(case$n, big.mark = ",", scientific = FALSE),
                   if (case$tied) "tied" else "distinct", described[[case$model]]),
    peer = paste("riskRegression", utils::packageVersion("riskRegression")),
    # Among distinct times, a few of a million are near ties, which the peer keeps apart.
    agrees = max(abs(own$answer - peer$answer)) < 1e-6, ratio = peer$seconds / own$seconds,
    peer_s = peer$seconds, two_threads_s = own$seconds, peer_mb = peer$mb, ours_mb = own$mb
  )
}))
save_figures(table, "horizons.csv")

options(exactroc.threads = 2)
costs <- do.call(rbind, lapply(c(1, 1.5), function(hazard_ratio) {
  set.seed(1)
  x <- stats::rnorm(1e6)
  ends <- stats::rexp(1e6, 0.07 * exp(x))
  lost <- stats::rexp(1e6, 0.1 * hazard_ratio^x)
  rows <- data.frame(risk = pmin(1 - exp(-0.35 * exp(x)), 1 - 1e-9))
  runs <- lapply(list(default = NULL, independent = "independent"), function(censoring) {
    event <- event_by(survival::Surv(pmin(ends, lost), ends <= lost), 5, censoring = censoring)
    function() suppressWarnings(score_summary(rows, event, "risk"), "exactroc_warning_censoring")
  })
  timed <- time_in_turns(runs, c(1, 1), 3)
  gaps <- timed$default$answer$estimate - timed$independent$answer$estimate
  data.frame(rows = 1e6, hazard_ratio, default_s = timed$default$seconds,
             independent_s = timed$independent$seconds,
             ratio = timed$default$seconds / timed$independent$seconds,
             largest_gap = max(abs(gaps)))
}))
save_figures(costs, "horizons-table.csv")
