test_that("no progress bar is drawn while a document is knitted", {
  withr::local_options(cli.progress_show_after = 0)
  bars <- function() {
    progress_bar("Work", 10)(5)
    cli::cli_progress_num()
  }
  withr::local_options(knitr.in.progress = TRUE)
  expect_identical(expect_silent(bars()), 0L)
  withr::local_options(knitr.in.progress = NULL)
  expect_identical(suppressMessages(bars()), 1L)
})
