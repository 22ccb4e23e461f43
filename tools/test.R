# Installs exactroc and runs its tests. Those that need a further package skip without it.
# Usage, from the top of the checkout: Rscript tools/test.R [pattern of test files]
source("tools/setup.R")
install_exactroc(suggested = c("callr", "MASS", "testthat", "withr"))

Sys.setenv(NOT_CRAN = "true")
pattern <- commandArgs(trailingOnly = TRUE)
results <- as.data.frame(testthat::test_dir(
  "tests/testthat",
  filter = if (length(pattern) > 0) pattern[[1]], package = "exactroc", load_package = "installed",
  reporter = "check", stop_on_failure = FALSE
))
failed <- results$failed > 0 | results$error | results$warning > 0
cat(sum(!failed & !results$skipped), " passed, ", sum(failed), " failed, ", sum(results$skipped),
    " skipped\n", sep = "")
quit(status = as.integer(any(failed)))
