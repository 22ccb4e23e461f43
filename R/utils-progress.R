# Progress of long work.

# Returns a function to call with the amount done so far, out of `total`. The bar appears only on
# long runs and lasts as long as the caller. While a document is knitted there is none, since knitr
# would copy each state of it onto the page.
progress_bar <- function(name, total, .envir = parent.frame()) {
  if (isTRUE(getOption("knitr.in.progress"))) {
    return(function(done) invisible())
  }
  force(.envir)
  bar <- NULL
  function(done) {
    bar <<- bar %||%
      cli::cli_progress_bar(name, total = total, auto_terminate = FALSE, .envir = .envir)
    cli::cli_progress_update(set = done, id = bar, .envir = .envir)
  }
}
