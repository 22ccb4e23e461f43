test_that("no progress bar is drawn while a document is knitted", {
  withr::local_options(cli.progress_show_after = 0)
  bars <- function() {
    progress_bar("Work", 10)(5)
    cli::cli_progress_num()
  }
  # While this option is set, withr would load knitr, which may be absent.
  knitted <- function() {
    before <- options(knitr.in.progress = TRUE)
    on.exit(options(before))
    bars()
  }
  expect_identical(expect_silent(knitted()), 0L)
  expect_identical(suppressMessages(bars()), 1L)
})
