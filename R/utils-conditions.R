# Messages are cli templates. Users' text enters them only as an interpolated value, so it is never
# read as markup.

# Each `kind` adds a subclass, such as `exactroc_error_column`; ?"exactroc-conventions" lists them.
stop_exactroc <- function(message, kind = NULL, ..., .envir = parent.frame()) {
  class <- c(sprintf("exactroc_error_%s", kind), "exactroc_error")
  cli::cli_abort(without_echo(message, .envir), ..., class = class, call = verb_call(),
                 .envir = .envir)
}

stop_of_kind <- function(kind) {
  function(message, ..., .envir = parent.frame()) stop_exactroc(message, kind, ..., .envir = .envir)
}

stop_call <- stop_of_kind("argument")
stop_column <- stop_of_kind("column")
stop_outcome <- stop_of_kind("outcome")
stop_score <- stop_of_kind("score")
stop_design <- stop_of_kind("design")
stop_limit <- stop_of_kind("limit")
stop_backend <- stop_of_kind("backend")
stop_result <- stop_of_kind("result")
stop_file <- stop_of_kind("file")
stop_computation <- stop_of_kind("computation")

# `kind` is "missing", "undefined", "inference", "censoring" or "call".
warn_exactroc <- function(message, kind = NULL, ..., .envir = parent.frame()) {
  class <- c(sprintf("exactroc_warning_%s", kind), "exactroc_warning")
  cli::cli_warn(without_echo(message, .envir), ..., class = class, .envir = .envir)
}

inform_exactroc <- function(message, ..., .envir = parent.frame()) {
  cli::cli_inform(without_echo(message, .envir), ..., class = "exactroc_message", .envir = .envir)
}

# Messages name an argument and then its column. Where the two have one name, it is said once.
without_echo <- function(message, env) {
  named <- "(\\{[.]arg (?:\\w+|\\{\\w+\\})\\})\\s+(\\{[.]var \\{[^{}]+\\}\\})"
  found <- gregexpr(named, message, perl = TRUE)
  regmatches(message, found) <- lapply(regmatches(message, found), vapply, function(both) {
    each <- c(sub(named, "\\1", both, perl = TRUE), sub(named, "\\2", both, perl = TRUE))
    shown <- cli::ansi_strip(vapply(each, cli::format_inline, "", .envir = env))
    if (shown[[1]] == shown[[2]]) each[[2]] else both
  }, "")
  message
}

# The call the user made: the innermost one to an exported function or to a method of one.
verb_call <- function() {
  exported <- c(getNamespaceExports(environment(verb_call)), "plot")
  for (frame in rev(seq_len(sys.nframe()))) {
    call <- sys.call(frame)
    ours <- identical(environment(sys.function(frame)), environment(verb_call))
    generic <- if (ours && rlang::is_call_simple(call)) sub("[.].*", "", rlang::call_name(call))
    if (isTRUE(generic %in% exported)) {
      return(call)
    }
  }
  NULL
}

# Evaluates `expr`, and gives any other package's error our class and a first line.
with_exactroc_errors <- function(expr, message, kind = NULL, .envir = parent.frame()) {
  withCallingHandlers(expr, error = function(error) {
    if (!inherits(error, "exactroc_error")) {
      stop_exactroc(message, kind, parent = error, .envir = .envir)
    }
  })
}

# Runs one of rlang's checks, whose error keeps its message and gains our classes.
with_our_class <- function(check, kind) {
  rlang::try_fetch(check, error = function(error) {
    class(error) <- c(paste0("exactroc_error_", kind), "exactroc_error", class(error))
    error$call <- verb_call()
    rlang::cnd_signal(error)
  })
}
