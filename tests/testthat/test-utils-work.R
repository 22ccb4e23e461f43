test_that("batches join up", {
  expect_identical(in_batches(7e4, "Test", function(at) list(a = at, b = -at)),
                   list(a = 1:7e4, b = -(1:7e4)))
})

test_that("the spinner and a bar of the same call leave one another alone", {
  both <- function() {
    show_work()
    bar <- progress_bar("Test", 2)
    bar(1)
    show_work()
    bar(2)
  }
  environment(both) <- environment(in_batches)
  expect_error(both(), NA)
})

test_that("many short steps share one spinner, which ends with the call", {
  before <- cli::cli_progress_num()
  bars <- lapply_slow(1:20, function(step) cli::cli_progress_num())
  expect_equal(unlist(bars), rep(before + 1, 20))
  expect_equal(cli::cli_progress_num(), before)
})
