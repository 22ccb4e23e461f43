# The share of a call's work that only one thread can do. Writes vignettes/figures/serial.csv.
# Usage, from the top of the checkout, on Linux: Rscript bench/serial.R
#
# Under RcppParallel's tinythread back end, R's thread sleeps while the workers run. Its processor
# time is then that share, whatever else the machine is doing.
Sys.setenv(RCPP_PARALLEL_BACKEND = "tinythread")
library(exactroc)
bench <- new.env()
source("bench/timing.R", bench)
options(exactroc.threads = 2, cli.progress_show_after = Inf)
set.seed(1)

processor_seconds <- function() {
  own <- scan("/proc/thread-self/schedstat", n = 1, quiet = TRUE) / 1e9
  c(all = sum(proc.time()[1:2]), own = own, collecting = sum(gc.time()[1:2]))
}

calls <- list(
  `auc_exact()` = function(rows) auc_exact(rows, "y", "s"),
  `auc_interval()` = function(rows) auc_interval(rows, "y", "s"),
  `roc_points()` = function(rows) nrow(roc_points(rows, "y", "s")),
  `c_index()` = function(rows) c_index(rows, "surv", "s", direction = "higher"),
  `score_summary()` = function(rows) score_summary(rows, "y", "s")
)

bench$save_figures(do.call(rbind, lapply(c(1e6, 1e7), function(n) {
  rows <- bench$scored_rows(n)
  rows$surv <- survival::Surv(ceiling(stats::rexp(n, rows$s / 500)), stats::runif(n) < 0.7)
  shares <- vapply(calls, function(call) {
    # A median leaves out the calls that wait for the system to hand out fresh memory.
    used <- as.data.frame(t(replicate(9, {
      started <- processor_seconds()
      while ((used <- processor_seconds() - started)[["all"]] < 0.3) {
        call(rows)
      }
      used
    })))
    with(used, c(stats::median((own - collecting) / (all - collecting)),
                 sum(collecting) / sum(all)))
  }, double(2))
  data.frame(call = names(calls), rows = n, one_thread = round(shares[1, ], 3),
             collecting = round(shares[2, ], 3))
})), "serial.csv")
