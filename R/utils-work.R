# The core calls this several times a second during work whose length it does not know. The spinner
# belongs to the user's call, so it appears once that has run for two seconds, in however many steps.
show_work <- function() {
  ours <- vapply(seq_len(sys.nframe()), function(frame) {
    identical(environment(sys.function(frame)), environment(show_work))
  }, NA)
  call <- sys.frame(which(ours)[[1]])
  call$.show_work <- call$.show_work %||% progress_bar("Computing", NA, call)
  call$.show_work(NULL)
}
