# For calls that run several analyses, which may have the same to say about the same rows.

# `watch(expr)` lets each of our warnings and messages through only once, and `texts()` lists them.
new_notes <- function() {
  texts <- character()
  note <- function(restart) {
    function(condition) {
      text <- cli::ansi_strip(conditionMessage(condition))
      if (text %in% texts) {
        invokeRestart(restart)
      }
      texts <<- c(texts, text)
    }
  }
  list(
    watch = function(expr) {
      withCallingHandlers(
        expr, exactroc_warning = note("muffleWarning"), exactroc_message = note("muffleMessage")
      )
    },
    texts = function() texts
  )
}
