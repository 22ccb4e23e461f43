# Installs exactroc and runs its tests. Those that need a further package skip without it.
# Usage, from the top of the checkout: Rscript tools/test.R [pattern of test files]
# If EXACTROC_TEST_LOG names a file, the outcome of each test is written there as CSV.
source("tools/setup.R")
install_exactroc(suggested = c("callr", "MASS", "testthat", "withr"))

# Keeps the worst outcome of each test. Code outside any test counts as its file's test "", since
# testthat's own list of results leaves out a file that skips as a whole.
outcome_reporter <- R6::R6Class(inherit = testthat::Reporter, public = list(
  file = NULL,
  worst = list(),
  start_file = function(filename) {
    self$file <- filename
    self$worst[[filename]] <- c(` ` = 1)
  },
  add_result = function(context, test, result) {
    outside <- is.null(test) || startsWith(test, "(code run outside")
    name <- paste0(" ", if (!outside) test)
    rank <- match(TRUE, inherits(result, c("expectation_success", "expectation_skip"), TRUE) > 0, 3)
    self$worst[[self$file]][name] <- max(self$worst[[self$file]][name], rank, na.rm = TRUE)
  },
  outcomes = function() {
    ranks <- unlist(unname(self$worst))
    data.frame(
      file = rep(names(self$worst), lengths(self$worst)), test = substring(names(ranks), 2),
      outcome = c("passed", "skipped", "failed")[ranks]
    )
  }
))

Sys.setenv(NOT_CRAN = "true")
pattern <- commandArgs(trailingOnly = TRUE)
recorder <- outcome_reporter$new()
progress <- testthat::ProgressReporter$new(
  show_praise = FALSE, max_failures = Inf, update_interval = if (isatty(stdout())) 0.1 else Inf
)
testthat::test_dir(
  "tests/testthat",
  filter = if (length(pattern) > 0) pattern[[1]], package = "exactroc", load_package = "installed",
  reporter = testthat::MultiReporter$new(list(progress, recorder)), stop_on_failure = FALSE
)

tests <- recorder$outcomes()
if (nzchar(Sys.getenv("EXACTROC_TEST_LOG"))) {
  utils::write.csv(tests, Sys.getenv("EXACTROC_TEST_LOG"), row.names = FALSE)
}
counted <- tests$outcome[nzchar(tests$test) | tests$outcome != "passed"]
tally <- table(factor(counted, c("passed", "failed", "skipped")))
cat("\n", toString(paste(tally, names(tally))), "\n", sep = "")
quit(status = as.integer(tally[["failed"]] > 0))
