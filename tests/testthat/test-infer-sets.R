test_that("many scores against a reference give the rows of the pairwise table", {
  withr::local_seed(1)
  rows <- cbind(example_rows(1, 120)[c("y", "site", "patient")], x = matrix(rnorm(120 * 25), 120))
  rows$x.20[[3]] <- NA
  rows$fold <- 1:4
  calls <- list(
    function(...) auc_compare(..., cluster = patient),
    function(...) auc_compare(..., within = fold),
    function(...) withr::with_seed(1, auc_compare(..., method = "bootstrap", times = 20)),
    function(...) roc_compare(..., threshold = 0), function(...) roc_compare(..., specificity = 0.5)
  )
  for (call in calls) {
    run <- function(contrast) {
      call(rows, y, tidyselect::starts_with("x."), contrast = contrast, by = site, na_rm = TRUE,
           p_adjust = "none")
    }
    all <- plain_tibble(run("pairwise"))
    expect_equal(plain_tibble(run("reference")), all[all$second == "x.1", ])
  }
})

test_that("too many comparisons are refused before any is made", {
  rows <- data.frame(y = 0:1, s = seq_len(4e4), site = rep(seq_len(2e4), each = 2))
  expect_refused(auc_compare(rows, y, s, between = site), "199,990,000 pairs.*reference")
  expect_refused(roc_compare(rows, y, s, threshold = 1, between = site), "limit")
  expect_error(check_comparisons(2e4, 1, "omnibus", paired = TRUE), class = "exactroc_error_limit")
  expect_silent(check_comparisons(2e4, 1, "omnibus", paired = FALSE))
})
