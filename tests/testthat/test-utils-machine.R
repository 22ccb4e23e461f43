# Lifts the two-thread cap of R CMD check, to see what else decides.
local_uncapped <- function(..., .envir = parent.frame()) {
  withr::local_envvar(
    `_R_CHECK_LIMIT_CORES_` = NA, `_R_CHECK_PACKAGE_NAME_` = NA, OMP_THREAD_LIMIT = NA,
    RCPP_PARALLEL_NUM_THREADS = NA, ..., .local_envir = .envir
  )
}

test_that("the thread count follows the option, RcppParallel and the limits, in that order", {
  local_uncapped()
  withr::local_options(exactroc.threads = NULL)
  expect_identical(thread_count(), usable_cores())
  RcppParallel::setThreadOptions(numThreads = 5)
  expect_equal(thread_count(), 5)
  withr::local_options(exactroc.threads = 7)
  expect_equal(thread_count(), 7)
  expect_equal(withr::with_envvar(c(OMP_THREAD_LIMIT = 3), thread_count()), 3)
  expect_equal(withr::with_envvar(c(`_R_CHECK_LIMIT_CORES_` = "TRUE"), thread_count()), 2)
  withr::local_options(exactroc.threads = 0)
  expect_refused(auc_exact(example_rows(1), y, s), "exactroc.threads")
})

test_that("a container's CPU quota is read", {
  expect_identical(cpu_quota(withr::local_tempfile(lines = "250000 100000")), 3)
  expect_identical(cpu_quota(withr::local_tempfile(lines = "max 100000")), Inf)
  expect_identical(cpu_quota(tempfile()), Inf)
})

test_that("results are the same to the bit on 1, 2, 3 and 16 workers", {
  skip_on_cran()
  local_uncapped()
  rows <- example_rows(1, 150000)
  run <- function(threads, backend = "tbb") {
    withr::local_options(exactroc.threads = threads)
    withr::local_envvar(RCPP_PARALLEL_BACKEND = backend)
    withr::local_seed(1)
    sampled <- function(verb, ...) {
      verb(rows, y, c(s, z), weights = w, weight_type = "sampling", ...)
    }
    list(
      auc_exact(rows, y, c(s, z), weights = w, by = count), roc_points(rows, y, z, weights = w),
      sampled(roc_summary, by = site), sampled(auc_compare, cluster = patient),
      sampled(roc_cutoff, times = 8), sampled(auc_partial, fpr = c(0, 0.3), level = 0.9, times = 8),
      auc_interval(rows[1:500, ], y, z, method = "bootstrap", weights = count,
                   weight_type = "frequency")
    )
  }
  expected <- run(1)
  for (threads in c(2, 3, 16)) {
    expect_true(identical(run(threads), expected), info = threads)
  }
  expect_true(identical(run(3, "tinythread"), expected))
})
