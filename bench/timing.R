# What the benchmarks share.

# Logistic-normal scores with 30% positives.
scored_rows <- function(n) {
  y <- stats::rbinom(n, 1, 0.3)
  data.frame(y = y, s = stats::plogis(stats::rnorm(n) + y))
}

time_once <- function(run) {
  gc()
  started <- Sys.time()
  answer <- run()
  list(seconds = as.double(Sys.time() - started, units = "secs"), answer = answer)
}

# For each of `runs`, its median time in `seconds`, that of `each` call, and its `answer`. They take
# `turns` of `repeats` calls each, so that all meet the same noise. A run stops once it has taken
# `patience` seconds.
time_in_turns <- function(runs, repeats, turns, patience = 10) {
  seconds <- answers <- vector("list", length(runs))
  for (i in rep(rep(seq_along(runs), repeats), turns)) {
    if (sum(seconds[[i]]) < patience) {
      timed <- time_once(runs[[i]])
      seconds[[i]] <- c(seconds[[i]], timed$seconds)
      answers[i] <- list(timed$answer)
    }
  }
  timed <- Map(list, seconds = lapply(seconds, stats::median), each = seconds, answer = answers)
  stats::setNames(timed, names(runs))
}

time_median <- function(run, repeats) {
  time_in_turns(list(run), repeats, 1)[[1]]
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
