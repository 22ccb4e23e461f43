# Time and peak memory of auc_exact() as the rows grow, one exact run past 2^53 pairs, the time of
# auc_compare() as the groups grow, and how soon an interrupt is obeyed. Writes growth.csv,
# growth-groups.csv and interrupts.csv in vignettes/figures.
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
    rows <- data.frame(y = rep_len(0:1, n), s = stats::runif(n))
    exactroc::auc_exact(rows[1:100, ], "y", "s")
    gc()
    writeLines("5", "/proc/self/clear_refs") # resets the high-water mark
    before <- status_bytes("VmRSS")
    exactroc::auc_exact(rows, "y", "s")
    status_bytes("VmHWM") - before
  }, list(n, status_bytes))
}

first_rows <- function(n) vctrs::vec_slice(rows, seq_len(n))
rows <- scored_rows(1e8)
growth <- do.call(rbind, lapply(c(1e6, 1e7, 1e8), function(n) {
  some <- first_rows(n)
  seconds <- time_median(function() auc_exact(some, "y", "s"), 5)$seconds
  data.frame(rows = n, seconds, ns_per_row = 1e9 * seconds / n, bytes_per_row = peak_bytes(n) / n)
}))

# The scores are 1 to 2k in a scrambled order, and the even ones are positive. The i-th positive
# beats i negatives, so k (k + 1) / 2 of the k^2 pairs are concordant and the AUC is (k + 1) / 2k.
k <- 1e8 + 1
scrambled <- data.frame(y = rep_len(c(TRUE, FALSE), 2 * k),
                        s = (seq_len(2 * k) * 1000003) %% (2 * k) + 1)
past <- time_median(function() auc_exact(scrambled, "y", "s"), 1)
rm(scrambled)
stopifnot(
  k^2 > 2^53, past$answer$auc == (k + 1) / (2 * k), past$answer$tied == 0,
  past$answer$concordant == k * ((k + 1) / 2)
)
growth[4, ] <- list(2 * k, past$seconds, 1e9 * past$seconds / (2 * k), NA)
growth[-1] <- signif(growth[-1], 3)
save_figures(growth, "growth.csv")

groups <- c(1e3, 1e4, 1e5)
seconds <- vapply(groups, function(count) {
  sites <- cbind(first_rows(40 * count), site = rep(seq_len(count), each = 40))
  sites$y <- rep_len(0:1, nrow(sites))
  time_median(function() {
    auc_compare(sites, "y", "s", between = "site", contrast = "reference")
  }, 3)$seconds
}, 0)
save_figures(data.frame(groups, seconds = signif(seconds, 3)), "growth-groups.csv")

# The longest time for which `run()` would keep an interrupt waiting. It is sent one every 20 ms
# from start to end, and resumes after each.
longest_wait <- function(run) {
  gc()
  seen <- list()
  note <- function() seen[[length(seen) + 1]] <<- as.double(Sys.time())
  withCallingHandlers(
    {
      loop <- sprintf("while kill -INT %d; do sleep 0.02; done", Sys.getpid())
      sender <- callr::process$new("sh", c("-c", loop))
      note()
      tryCatch(run(), finally = sender$kill())
      Sys.sleep(0.01) # takes the last interrupt
      note()
    },
    interrupt = function(condition) {
      note()
      invokeRestart("resume")
    }
  )
  max(diff(unlist(seen)))
}

rows$z <- rows$s + runif(1e8)
fewer <- cbind(first_rows(1e7), user = sample.int(1e6, 1e7, replace = TRUE))
million <- first_rows(1e6)
options(cli.progress_show_after = Inf)
calls <- list(
  `auc_exact(), 1e8 rows` = function() auc_exact(rows, y, s),
  `roc_points(), 1e8 rows` = function() roc_points(rows, y, s),
  `auc_compare(), 1e8 rows` = function() auc_compare(rows, y, c(s, z)),
  `Bootstrap, 1e8 rows` = function() auc_interval(rows, y, s, method = "bootstrap", times = 5),
  `auc_within(), 1e7 rows, 1e6 groups` = function() auc_within(fewer, y, s, within = user),
  `roc_metrics() with intervals, 1e6 rows` = function() roc_metrics(million, y, s, level = 0.95)
)
waits <- vapply(calls, longest_wait, 0)
save_figures(data.frame(call = names(calls), longest_wait_s = signif(waits, 2)), "interrupts.csv")
