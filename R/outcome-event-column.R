# The value of event_by(): a matrix with a row for each subject, which behaves as one column, as a
# Surv does. After `time` and `status` it may have each row's `horizon`, and the terms of
# read_censoring(). Its `definition` holds what all rows share; in a column that was stored with
# version 0.2.0, only `horizon`, `cause`, `competing` and `controls`.

new_event <- function(rows, definition) {
  structure(rows, definition = definition, class = "exactroc_event")
}

event_definition <- function(x) {
  attr(x, "definition", exact = TRUE)
}

event_column <- function(x, name, rows = seq_len(nrow(x))) {
  if (name %in% colnames(x)) as.vector(.subset(x, rows, name))
}

event_label <- function(definition) {
  paste(definition$cause %||% "event", collapse = " or ")
}

# Rows can be stacked only if they answer one question. Returns `x`.
check_same_event <- function(x, y) {
  question <- function(event) {
    shared <- event_definition(event)
    list(shared[c("horizon", "cause", "competing", "controls")], isTRUE(shared$independent),
         colnames(event))
  }
  if (!inherits(y, "exactroc_event") || !identical(question(x), question(y))) {
    stop_outcome(c(
      "An {.fn event_by} outcome can be combined only with one that has the same horizons, cause,
       controls and kind of {.arg censoring}.",
      i = "Stack the data first, with any horizon as a column, and then call {.fn event_by}."
    ))
  }
  x
}

#' @export
as.matrix.exactroc_event <- function(x, ...) {
  `attr<-`(unclass(x), "definition", NULL)
}

#' @export
`[.exactroc_event` <- function(x, i, j, drop = FALSE) {
  if (!missing(j)) {
    return(as.matrix(x)[i, j, drop = drop])
  }
  new_event(as.matrix(x)[i, , drop = FALSE], event_definition(x))
}

#' @export
`[<-.exactroc_event` <- function(x, i, j, value) {
  rows <- as.matrix(x)
  if (missing(j) && !identical(value, NA)) {
    check_same_event(x, value)
    value <- as.matrix(value)[rep_len(seq_len(nrow(value)), nrow(rows[i, , drop = FALSE])), ]
  }
  rows[i, j] <- value
  new_event(rows, event_definition(x))
}

#' @export
c.exactroc_event <- function(...) {
  parts <- without_nulls(list(...))
  first <- Reduce(check_same_event, parts)
  new_event(do.call(rbind, lapply(unname(parts), as.matrix)), event_definition(first))
}

#' @export
length.exactroc_event <- function(x) {
  NROW(unclass(x))
}

#' @export
names.exactroc_event <- function(x) {
  rownames(x)
}

#' @export
`names<-.exactroc_event` <- function(x, value) {
  `rownames<-`(x, value)
}

#' @export
is.na.exactroc_event <- function(x) {
  is.na(event_column(x, "status"))
}

#' @export
rep.exactroc_event <- function(x, ...) {
  x[rep(seq_len(nrow(x)), ...)]
}

#' @export
duplicated.exactroc_event <- function(x, ...) {
  as.vector(duplicated(as.matrix(x), ...))
}

#' @export
anyDuplicated.exactroc_event <- function(x, ...) {
  anyDuplicated(as.matrix(x), ...)
}

#' @export
unique.exactroc_event <- function(x, ...) {
  x[!duplicated(x, ...)]
}

# By time, and at a tied time with events before censored rows.
#' @export
xtfrm.exactroc_event <- function(x) {
  keys <- vctrs::data_frame(time = event_column(x, "time"), lost = event_column(x, "status") == 0)
  vctrs::vec_rank(keys, incomplete = "na")
}

# Arithmetic and summaries would mix times with statuses.
#' @export
Ops.exactroc_event <- function(e1, e2) {
  stop_outcome("An {.fn event_by} outcome is not a number; its columns are in {.fn as.matrix}.")
}

#' @export
Math.exactroc_event <- function(x, ...) {
  Ops.exactroc_event()
}

#' @export
Summary.exactroc_event <- function(..., na.rm) { # nolint: object_name. The generic's name.
  Ops.exactroc_event()
}

#' @export
format.exactroc_event <- function(x, ...) {
  marks <- c("+", " ", "*")[event_column(x, "status") + 1]
  text <- sprintf("%s%s", format(event_column(x, "time"), ...), marks)
  if ("horizon" %in% colnames(x)) {
    text <- sprintf("%s by %s", text, format(event_column(x, "horizon"), ...))
  }
  replace(text, is.na(marks), NA)
}

#' @export
as.character.exactroc_event <- function(x, ...) {
  trimws(format(x))
}

#' @importFrom utils str
#' @export
str.exactroc_event <- function(object, ...) {
  cat(" event_by [1:", nrow(object), "] ", sep = "")
  cat(as.character(utils::head(object, 5)), if (nrow(object) > 5) "...", "\n")
}

#' @export
print.exactroc_event <- function(x, ...) {
  definition <- event_definition(x)
  cat("<", event_label(definition), " by ", toString(definition$horizon %||% "each row's horizon"),
      "; + is censored", if (definition$competing) ", * a competing event", ">\n", sep = "")
  print(format(x), quote = FALSE, ...)
  invisible(x)
}
