# Each of these runs in an R process of its own, so that a failure cannot take the tests with it.
skip_on_cran()
skip_on_os("windows")
skip_if_not_installed("callr")

backends <- c("tbb", "tinythread")
with_backend <- function(backend) c(callr::rcmd_safe_env(), RCPP_PARALLEL_BACKEND = backend)

test_that("an interrupt stops a call that would take hours, leaks nothing and spares the next", {
  skip_if_not(file.exists("/proc/self/statm"))
  for (backend in backends) {
    # With a fixed threshold glibc returns large freed blocks, so what stays resident is in use.
    env <- c(with_backend(backend), MALLOC_MMAP_THRESHOLD_ = "131072")
    session <- callr::r_session$new(callr::r_session_options(env = env))
    withr::defer(session$close())
    session$run(function() {
      options(exactroc.threads = 2)
      assign("rows", data.frame(y = 0:1, s = stats::runif(2e6)), globalenv())
    })
    started <- withr::local_tempfile()
    resident <- vapply(1:4, function(round) {
      unlink(started)
      session$call(function(started) {
        # The progress bar's first sign of life shows that the C++ loop is under way.
        options(cli.progress_show_after = 0, cli.progress_handlers_only = "logger")
        sink(started)
        on.exit(sink())
        tryCatch(
          exactroc::auc_interval(get("rows"), "y", "s", method = "bootstrap", times = 1e6),
          interrupt = function(condition) "interrupted"
        )
      }, list(started))
      while (!isTRUE(file.size(started) > 0) && session$poll_process(20) == "timeout") next
      # The bar's first update runs much R code, and R drops an interrupt that meets a finalizer.
      session$poll_process(750)
      session$interrupt()
      session$poll_process(60000)
      expect_identical(session$read()$result, "interrupted")
      session$run(function() {
        gc()
        scan("/proc/self/statm", quiet = TRUE)[[2]] * 4096
      })
    }, 0)
    # One leaked call would hold over 60 MB.
    expect_lt(min(resident[3:4]) - max(resident[1:2]), 4e7)
    expect_identical(session$run(function() exactroc::auc_exact(get("rows"), "y", "y")$auc), 1)
  }
})

test_that("running out of memory is an R error, in a worker or not, and the next call works", {
  skip_if_not(file.exists("/proc/self/statm") && nzchar(Sys.which("prlimit")))
  for (backend in backends) {
    outcome <- callr::r(env = with_backend(backend), function() {
      options(exactroc.threads = 2)
      rows <- data.frame(y = 0:1, s = stats::runif(8e6), g = rep(1:16, each = 5e5))
      # Starts the threads, and loads what an error message needs.
      exactroc::roc_points(rows[1:2e5, ], "y", "s")
      tryCatch(exactroc::auc_exact(rows, "none", "s"), error = conditionMessage)
      gc()
      # The limit of `ulimit -v`, set a little above what is already in use.
      limit <- scan("/proc/self/statm", quiet = TRUE)[[1]] * 4096 + 1.2e8
      system2("prlimit", c("--pid", Sys.getpid(), sprintf("--as=%.0f", limit)))
      attempt <- function(...) tryCatch(exactroc::roc_points(rows, "y", "s", ...), error = identity)
      list(attempt(), attempt(by = "g"), exactroc::auc_exact(rows[1:2e5, ], "y", "y")$auc)
    })
    for (error in outcome[1:2]) {
      expect_s3_class(error, "exactroc_error")
      expect_match(conditionMessage(error), "not enough memory")
    }
    expect_identical(outcome[[3]], 1)
  }
})

test_that("forked children work after the parent has used threads", {
  for (backend in backends) {
    aucs <- callr::r(env = with_backend(backend), timeout = 300, function() {
      options(exactroc.threads = 2)
      rows <- data.frame(y = 0:1, s = stats::runif(2e5))
      auc <- function(i) exactroc::auc_exact(rows, "y", "s")$auc
      c(auc(), unlist(parallel::mclapply(1:2, auc, mc.cores = 2)))
    })
    expect_identical(aucs, rep(aucs[[1]], 3))
  }
})
