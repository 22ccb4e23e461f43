# How the C++ core is to run, and the one door to it.

machine <- function() {
  simd <- getOption("exactroc.simd")
  list(threads = thread_count(), simd = is.null(simd) || check_flag(simd, "options(exactroc.simd)"))
}

thread_count <- function() {
  chosen <- getOption("exactroc.threads")
  if (!is.null(chosen)) {
    chosen <- check_count(chosen, 1, most_threads, arg = "options(exactroc.threads)")
  }
  values <- Sys.getenv(thread_variables, names = FALSE)
  asked <- if (any(nzchar(values))) threads_from_env(values)
  min(c(chosen, asked$wanted, usable_cores())[[1]], asked$most, most_threads)
}

most_threads <- 1024
thread_variables <- c(
  "RCPP_PARALLEL_NUM_THREADS", "OMP_THREAD_LIMIT", "_R_CHECK_LIMIT_CORES_", "_R_CHECK_PACKAGE_NAME_"
)

# From the `values` of those variables.
threads_from_env <- function(values) {
  counts <- lapply(strtoi(values[1:2], 10), function(count) if (isTRUE(count >= 1)) count)
  checking <- !tolower(values[[3]]) %in% c("", "false") || nzchar(values[[4]])
  list(wanted = counts[[1]], most = min(most_threads, counts[[2]], if (checking) 2))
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

# Evaluates a call to the C++ core, whose exceptions become errors of our class. So does R's failure
# to allocate its result.
native <- function(expr) {
  withCallingHandlers(expr, error = function(error) {
    if (inherits(error, "std::bad_alloc") || any(grepl("^cannot allocate", error$message))) {
      stop_computation(c(
        "There is not enough memory for this computation.",
        i = "Free some memory, or pass fewer rows or scores at a time."
      ))
    }
    if (inherits(error, "C++Error")) {
      stop_computation("The computation failed: {conditionMessage(error)}.")
    }
  })
}
