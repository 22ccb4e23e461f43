# What the benchmarks share.

# Logistic-normal scores with 30% positives.
scored_rows <- function(n) {
  y <- stats::rbinom(n, 1, 0.3)
  data.frame(y = y, s = stats::plogis(stats::rnorm(n) + y))
}

# The median time of `run()` in seconds, and its answer. A first call of over ten seconds is the
# only one.
time_median <- function(run, repeats) {
  seconds <- double()
  while (length(seconds) < repeats && !isTRUE(seconds[1] > 10)) {
    answer <- NULL
    gc()
    started <- Sys.time()
    answer <- run()
    seconds <- c(seconds, as.double(Sys.time() - started, units = "secs"))
  }
  list(seconds = stats::median(seconds), answer = answer)
}

with_threads <- function(threads, code) {
  old <- options(exactroc.threads = threads)
  on.exit(options(old))
  code
}

# The vignettes read their figures from here.
save_figures <- function(table, name) {
  print(table, digits = 3, row.names = FALSE)
  utils::write.csv(table, file.path("vignettes", "figures", name), row.names = FALSE)
}
