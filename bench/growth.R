# Time and peak memory of auc_exact() as the rows grow, one exact run past 2^53 pairs, and how soon
# an interrupt is obeyed. Writes vignettes/figures/growth.csv and interrupts.csv.
# Usage, from the top of the checkout, on an idle Linux machine with 16 GB: Rscript bench/growth.R
library(exactroc)
source("bench/timing.R")
options(exactroc.threads = 2)
set.seed(1)

status_bytes <- function(field) {
  1024 * as.double(gsub("\\D", "", grep(field, readLines("/proc/self/status"), value = TRUE)))
}

# In a fresh process, so that memory freed earlier cannot be reused unseen.
peak_bytes <- function(n) {
  callr::r(function(n, status_bytes) {
    options(exactroc.threads = 2)
    rows <- data.frame(y = sample(0:1, n, replace = TRUE), s = stats::rnorm(n))
    exactroc::auc_exact(rows[1:100, ], "y", "s")
    gc()
    writeLines("5", "/proc/self/clear_refs") # resets the high-water mark
    before <- status_bytes("VmRSS")
    exactroc::auc_exact(rows, "y", "s")
    status_bytes("VmHWM") - before
  }, list(n, status_bytes))
}

growth <- do.call(rbind, lapply(c(1e6, 1e7, 1e8), function(n) {
  rows <- scored_rows(n)
  seconds <- time_median(function() auc_exact(rows, "y", "s"), 9)$seconds
  data.frame(rows = n, seconds, ns_per_row = 1e9 * seconds / n, bytes_per_row = peak_bytes(n) / n)
}))

# The scores are 1 to 2k in a scrambled order, and the even ones are positive. The i-th positive
# beats i negatives, so k (k + 1) / 2 of the k^2 pairs are concordant and the AUC is (k + 1) / 2k.
k <- 1e8 + 1
s <- (seq_len(2 * k) * 1000003) %% (2 * k) + 1
rows <- data.frame(y = s %% 2 == 0, s = s)
past <- time_median(function() auc_exact(rows, "y", "s"), 1)
stopifnot(
  k^2 > 2^53, past$answer$auc == (k + 1) / (2 * k), past$answer$tied == 0,
  past$answer$concordant == k * ((k + 1) / 2)
)
growth[4, ] <- list(2 * k, past$seconds, 1e9 * past$seconds / (2 * k), NA)
growth[-1] <- signif(growth[-1], 3)
save_figures(growth, "growth.csv")

# The longest wait for an interrupt sent at several moments of a call.
interrupt_delay <- function(run, moments) {
  max(vapply(moments, function(moment) {
    gc()
    system2("sh", c("-c", shQuote(sprintf("sleep %g; kill -INT %d", moment, Sys.getpid()))),
            wait = FALSE)
    started <- Sys.time()
    tryCatch(repeat run(), interrupt = function(condition) NULL)
    as.double(Sys.time() - started, units = "secs") - moment
  }, 0))
}

rm(s)
rows <- scored_rows(5e7)
fewer <- rows[1:1e7, ]
fewer$z <- fewer$s + rnorm(1e7)
calls <- list(
  `auc_exact(), 5e7 rows` = function() auc_exact(rows, y, s),
  `roc_points(), 5e7 rows` = function() roc_points(rows, y, s),
  `auc_compare(), 1e7 rows` = function() auc_compare(fewer, y, c(s, z)),
  `Bootstrap, 1e7 rows` = function() auc_interval(fewer, y, s, method = "bootstrap")
)
delays <- vapply(calls, interrupt_delay, 0, moments = c(0.2, 0.6, 1, 1.5, 2.5))
save_figures(data.frame(call = names(calls), longest_wait_s = signif(delays, 2)), "interrupts.csv")
