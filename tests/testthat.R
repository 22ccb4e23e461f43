library(testthat)
library(exactroc)

# CRAN allows ten minutes in all, so the files that mostly draw or wait for an engine run elsewhere.
slow <- "^(plot-|engine-(arrow|duckdb)|verb-roc-(report|theory)|compat-stored|input-groups)"
if (identical(Sys.getenv("NOT_CRAN"), "true")) {
  test_check("exactroc")
} else {
  test_check("exactroc", filter = slow, invert = TRUE)
}
