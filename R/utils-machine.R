# How the C++ core is to run, and the one door to it.

machine <- function() {
  list(
    threads = thread_count(),
    simd = check_flag(getOption("exactroc.simd", TRUE), "options(exactroc.simd)")
  )
}

thread_count <- function() {
  most <- 1024
  chosen <- check_count(getOption("exactroc.threads"), 1, most, TRUE, "options(exactroc.threads)")
  chosen <- chosen %||% count_from_env("RCPP_PARALLEL_NUM_THREADS") %||% usable_cores()
  checking <- !tolower(Sys.getenv("_R_CHECK_LIMIT_CORES_")) %in% c("", "false") ||
    nzchar(Sys.getenv("_R_CHECK_PACKAGE_NAME_"))
  min(chosen, most, count_from_env("OMP_THREAD_LIMIT"), if (checking) 2)
}

count_from_env <- function(name) {
  count <- strtoi(Sys.getenv(name), 10)
  if (!is.na(count) && count >= 1) count
}

# TBB's count honours CPU affinity; a container's quota is read from its control group, once.
usable_cores <- local({
  cores <- NULL
  function() {
    cores <<- cores %||% max(1, min(RcppParallel::defaultNumThreads(), cpu_quota()))
    cores
  }
})

cpu_quota <- function(file = "/sys/fs/cgroup/cpu.max") {
  if (file.access(file, 4) != 0) {
    return(Inf)
  }
  quota_and_period <- strtoi(scan(file, "", quiet = TRUE), 10)
  min(ceiling(quota_and_period[1] / quota_and_period[2]), Inf, na.rm = TRUE)
}

# Evaluates a call to the C++ core, whose exceptions become errors of our class.
native <- function(expr) {
  withCallingHandlers(expr, `C++Error` = function(error) {
    if (inherits(error, "std::bad_alloc")) {
      stop_computation(c(
        "There is not enough memory for this computation.",
        i = "Free some memory, or pass fewer rows or scores at a time."
      ))
    }
    stop_computation("The computation failed: {conditionMessage(error)}.")
  })
}
