# Checks that some calls are as fast as in the last release, and give its answers. Each version has
# an R session of its own, and they take turns.
# Usage, from the top of the checkout, on an idle machine: Rscript bench/release.R [LIBRARY [ROWS]]
# LIBRARY holds the release. Without it the release is first built from git, which takes minutes.
source("bench/timing.R")
arguments <- commandArgs(trailingOnly = TRUE)
n <- as.double(c(arguments[-1], 1e7)[[1]])

build_release <- function(commit) {
  sources <- tempfile()
  library <- tempfile()
  dir.create(library)
  system2("git", c("archive", "--output", paste0(sources, ".tar"), commit))
  utils::untar(paste0(sources, ".tar"), exdir = sources)
  utils::install.packages(sources, library, repos = NULL, type = "source", quiet = TRUE)
  library
}

# `censoring` is how that version asks for Kaplan-Meier.
start_session <- function(libraries, censoring) {
  session <- callr::r_session$new(callr::r_session_options(libpath = libraries))
  session$run(function(n, censoring) {
    source("bench/timing.R")
    options(exactroc.threads = 2)
    set.seed(1)
    rows <- scored_rows(n) # nolint: object_usage_linter.
    groups <- data.frame(g = rep(seq_len(n / 100), each = 20), y = 0:1)
    groups$s <- stats::rnorm(nrow(groups), groups$y)
    groups <- vctrs::vec_slice(groups, sample(nrow(groups)))
    few <- rows[1:200, ]
    s <- stats::rnorm(n / 10)
    ends <- stats::rexp(n / 10, exp(s))
    lost <- stats::runif(n / 10, 0, 3)
    followed <- data.frame(s, surv = survival::Surv(pmin(ends, lost), ends <= lost))
    looped <- function(times, run) function() replicate(times, run(), FALSE)[[1]]
    assign("works", envir = globalenv(), list(
      function() exactroc::auc_exact(rows, "y", "s"),
      function() exactroc::roc_points(rows, "y", "s"),
      function() exactroc::auc_exact(groups, "y", "s", by = "g"),
      function() {
        event <- rlang::exec(exactroc::event_by, followed$surv, 1:5 / 4, censoring = censoring)
        round(exactroc::auc_interval(followed, event, "s")$auc, 6)
      },
      looped(2e4, function() exactroc::auc_exact_vec(few$y, few$s)), # nolint: object_usage_linter.
      looped(200, function() exactroc::auc_interval(few, "y", "s")$std_error)
    ))
    NULL
  }, list(n, censoring))
  session
}

# The median and the total of a few calls, and a digest of the numbers that the last gave.
take_turn <- function(session, work) {
  session$run(function(work) {
    timed <- time_median(works[[work]], 3) # nolint: object_usage_linter.
    list(seconds = timed$seconds, total = sum(timed$each),
         answer = rlang::hash(lapply(timed$answer, unclass)))
  }, list(work))
}

release <- if (length(arguments) > 0) arguments[[1]] else build_release("77cc885")
sessions <- list(release = start_session(c(release, .libPaths()), NULL),
                 now = start_session(.libPaths(), "independent"))
names <- c("AUC, 1e7 distinct scores", "ROC points, 1e7 rows", "1e5 groups of 20 rows, shuffled",
           "Five horizons, 1e6 rows, distinct times",
           "auc_exact_vec(), 200 rows, 20,000 calls", "auc_interval(), 200 rows, 200 calls")
compared <- do.call(rbind, lapply(seq_along(names), function(work) {
  turns <- replicate(5, lapply(sessions, take_turn, work))
  seconds <- apply(turns, 1, function(own) stats::median(vapply(own, `[[`, 0, "seconds")))
  # Only some calls meet a garbage collection, and a median may fall on either side of those.
  total <- apply(turns, 1, function(own) sum(vapply(own, `[[`, 0, "total")))
  data.frame(
    work = names[[work]], release_s = signif(seconds[["release"]], 3),
    two_threads_s = signif(seconds[["now"]], 3),
    ratio = signif(seconds[["release"]] / seconds[["now"]], 3),
    total_ratio = signif(total[["release"]] / total[["now"]], 3),
    agrees = identical(turns[["release", 1]]$answer, turns[["now", 1]]$answer)
  )
}))
print(compared, row.names = FALSE)
# Two runs of one version can differ by a fifth.
stopifnot(compared$agrees, pmax(compared$ratio, compared$total_ratio) > 0.8)
