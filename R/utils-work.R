# Long work that stays in sight.

# The core calls this several times a second during work whose length it does not know. The spinner
# belongs to the user's call, so it appears after two seconds of that, in however many steps.
show_work <- local({
  # Each spinner ends with its `call`, and is not that call's current bar, which another would end.
  spinner <- list()
  function() {
    if (isTRUE(getOption("knitr.in.progress"))) {
      return(invisible())
    }
    ours <- vapply(seq_len(sys.nframe()), function(frame) {
      identical(environment(sys.function(frame)), topenv())
    }, NA)
    call <- sys.frame(c(which(ours), sys.nframe())[[1]])
    if (!identical(spinner$call, call)) {
      spinner <<- list(call = call, id = cli::cli_progress_bar(
        format = "{cli::pb_spin} Computing | {cli::pb_elapsed}", current = FALSE, .envir = call
      ))
      forget <- as.call(list(function() spinner <<- list()))
      do.call(on.exit, list(forget, add = TRUE), envir = call)
    }
    cli::cli_progress_update(id = spinner$id, .envir = call)
  }
})

# lapply(), for steps that may be many and each too short for the core to show its work.
lapply_slow <- function(steps, compute, ...) {
  lapply(steps, function(step) {
    if (length(steps) > 10) {
      show_work()
    }
    compute(step, ...)
  })
}

# Joins the lists of columns that `compute(at)` gives for the parts of 1 to `n`. Between parts it
# shows progress and obeys an interrupt, which R's vector functions do not.
in_batches <- function(n, name, compute) {
  batch <- 2^14
  if (n <= batch) {
    return(compute(seq_len(n)))
  }
  show_progress <- progress_bar(name, n)
  parts <- lapply(seq(0, n - 1, by = batch), function(done) {
    show_progress(done)
    Sys.sleep(0) # looks for an interrupt
    compute(seq.int(done + 1, min(done + batch, n)))
  })
  columns <- rlang::set_names(seq_along(parts[[1]]), names(parts[[1]]))
  lapply(columns, function(i) {
    show_progress(n)
    unlist(lapply(parts, `[[`, i))
  })
}
