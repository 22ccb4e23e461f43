# Reading a result back: its columns, its groups and its settings.

plain_tibble <- function(result) {
  tibble::new_tibble(.subset(result, seq_along(result)), nrow = nrow(result))
}

is_result <- function(x) {
  inherits(x, "exactroc_result")
}

result_kinds <- function(result) {
  ours <- class(result)[startsWith(class(result), "exactroc_")]
  setdiff(ours, c("exactroc_grouped", "exactroc_result"))
}

# The settings to compute or draw with. Reading one in which a stack's parts differ is an error.
result_settings <- function(result) {
  settings <- stored_settings(result)
  if (!is.null(settings[["conflicts"]])) {
    class(settings) <- "exactroc_settings"
  }
  settings
}

# The settings to describe a result with, among which a conflict is just absent.
stored_settings <- function(result) {
  attr(result, "exactroc", exact = TRUE) %||% list()
}

# A setting that the verb always records. A stack stored by an earlier release may have lost it.
needed_setting <- function(result, name) {
  result_settings(result)[[name]] %||% stop_conflict(name)
}

# For functions that take a result, which dplyr verbs may have changed.
check_result_columns <- function(result, columns, source, arg = rlang::caller_arg(result)) {
  if (!is.data.frame(result)) {
    stop_argument(arg, paste0("a result of ", source, "()"), result)
  }
  lost <- setdiff(columns, names(result))
  if (length(lost) > 0) {
    stop_result(c(
      "{.arg {arg}} lacks the column{cli::qty(lost)}{?s} {.var {lost}}.",
      i = "Pass the result of {.fn {source}} with these columns kept."
    ))
  }
}

# The columns that tell one curve or estimate from another: the `by` columns and anything else that
# stands before `predictor`, such as the `.id` of bind_rows().
result_groups <- function(result) {
  own <- c("predictor", if (inherits(result, "exactroc_score_compare")) "measure")
  leading <- names(result)[seq_len(match(TRUE, names(result) %in% own, nomatch = 1) - 1)]
  union(leading, intersect(stored_settings(result)$by, names(result)))
}

#' @export
`$.exactroc_settings` <- function(x, name) { # nolint: object_name.
  x[[name]]
}

#' @export
`[[.exactroc_settings` <- function(x, i, ...) {
  if (is.character(i) && i %in% .subset2(x, "conflicts")) {
    stop_conflict(i)
  }
  .subset2(x, i)
}

stop_conflict <- function(name) {
  what <- switch(name,
    verb = "the function that made them",
    read = , given = , read_at = "the rate that was given",
    pairs = "the rule for their pairs",
    "{.arg {name}}"
  )
  stop_result(c(
    paste0("The parts of this stacked result differ in ", what, ", or one does not record it."),
    i = "Use each part by itself, or compute them all in the same way."
  ))
}
