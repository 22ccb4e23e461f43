# Messages are cli templates. Users' text enters them only as an interpolated value, so it is never
# read as markup.

stop_exactroc <- function(message, ..., .envir = parent.frame()) {
  cli::cli_abort(message, ..., class = "exactroc_error", call = verb_call(), .envir = .envir)
}

warn_exactroc <- function(message, ..., .envir = parent.frame()) {
  cli::cli_warn(message, ..., class = "exactroc_warning", .envir = .envir)
}

inform_exactroc <- function(message, ..., .envir = parent.frame()) {
  cli::cli_inform(message, ..., class = "exactroc_message", .envir = .envir)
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
with_exactroc_errors <- function(expr, message, .envir = parent.frame()) {
  withCallingHandlers(expr, error = function(error) {
    if (!inherits(error, "exactroc_error")) {
      stop_exactroc(message, parent = error, .envir = .envir)
    }
  })
}

# Quotes text and escapes what cannot be seen, so that look-alike labels can be told apart.
show_text <- function(text, width = 40) {
  text <- as_utf8(text)
  long <- which(nchar(text) > width)
  text[long] <- paste0(substr(text[long], 1, width), "...")
  shown <- encodeString(text, quote = "\"")
  for (code in unseen_characters) {
    shown <- gsub(intToUtf8(code), sprintf("\\u%04x", code), shown, fixed = TRUE)
  }
  shown
}

show_count <- function(n) {
  format(n, big.mark = ",", scientific = FALSE, trim = TRUE, decimal.mark = ".")
}

# The first few of `items`, of which there are `total`, as one string.
show_some <- function(items, most = 5, total = length(items)) {
  more <- if (total > most) paste(show_count(total - most), "more")
  paste(c(utils::head(items, most), more), collapse = ", ")
}

show_value <- function(value) {
  if (is.atomic(value) && !is.object(value) && length(value) %in% 1:4) {
    show_some(if (is.character(value)) show_text(value) else as.character(value))
  } else {
    cli::format_inline("{.obj_type_friendly {value}}")
  }
}
