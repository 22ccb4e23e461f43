# Telling an expression from a tidy selection, and computing it on the data.

# The item (see input-selection.R) for one part of an argument, or NULL if that part is a selection.
computed_item <- function(quo, named, data, arg, lazy) {
  expression <- rlang::quo_squash(quo)
  if (only_selects(expression, named, data) && !is_row_range(quo, data)) {
    return(NULL)
  }
  if (lazy && any(looked_up(expression) %in% c(".data", names(data)))) {
    return(list(quo = quo))
  }
  values <- tryCatch(
    tidyselect::with_vars(names(data), evaluate_on(data, quo)), error = identity
  )
  if (!is_row_vector(values, data) && can_select(data, quo)) {
    return(NULL)
  }
  if (inherits(values, "error")) {
    stop_not_computed(data, expression_text(quo), arg, values)
  }
  list(quo = quo, values = values)
}

# An exclusion or a union has no one name, so `c(reversed = -x)` and `c(either = a | b)` compute.
only_selects <- function(expression, named, data) {
  if (rlang::is_call(expression, "c") && is_typed_vector(expression, nrow(data))) {
    return(FALSE)
  }
  is_logic <- is_negation(expression) || rlang::is_call(without_parentheses(expression), "|")
  if (named && is_logic && !is_column_set(expression)) {
    return(FALSE)
  }
  is_column_set(expression) || is_column_list(expression, names(data))
}

# A range such as `nrow(d):1`, which runs past the last column.
is_row_range <- function(quo, data) {
  rlang::quo_is_call(quo, ":") && !any(all.vars(quo) %in% names(data)) && !can_select(data, quo) &&
    tryCatch(length(rlang::eval_tidy(quo)) == nrow(data), error = function(error) FALSE)
}

is_helper_call <- function(expression) {
  helpers <- c(names(tidyselect::vars_select_helpers), "group_cols")
  rlang::is_call(expression, helpers, ns = c("", "tidyselect", "dplyr"))
}

# Whether tidyselect's operators join a helper, a range or c(). Between single columns, `-`, `/` and
# `&` are arithmetic and logic: as operations on sets they would give the first column, or none.
is_column_set <- function(expression) {
  is_helper_call(expression) || rlang::is_call(expression, c(":", "c")) ||
    (rlang::is_call(expression, c("(", "-", "!", "|", "&", "/")) &&
       any(vapply(as.list(expression)[-1], is_column_set, NA)))
}

# Whether it is single columns, perhaps excluded or joined by `|`.
is_column_list <- function(expression, columns) {
  if (is.symbol(expression)) {
    return(as.character(expression) %in% columns)
  }
  if (rlang::is_call(expression, c("(", "|")) || is_negation(expression)) {
    return(all(vapply(as.list(expression)[-1], is_column_list, NA, columns)))
  }
  rlang::is_syntactic_literal(expression)
}

is_pronoun_call <- function(expression) {
  rlang::is_call(expression, c("$", "[[")) && identical(expression[[2]], quote(.data))
}

# tidyselect warns of `.data[["x"]]`, so in a selection it becomes `x`.
without_pronouns <- function(part, columns) {
  if (rlang::is_quosure(part)) {
    return(rlang::quo_set_expr(part, without_pronouns(rlang::quo_get_expr(part), columns)))
  }
  if (is_pronoun_call(part)) {
    name <- as.character(part[[3]])
    return(if (name %in% columns) as.name(name) else name)
  }
  if (rlang::is_call(part, c("(", "-", "!", "|", ":"))) {
    found <- vapply(as.list(part), is_pronoun_call, NA)
    part[found] <- lapply(part[found], without_pronouns, columns)
  }
  part
}

is_negation <- function(expression) {
  rlang::is_call(expression, c("-", "!"), n = 1)
}

without_parentheses <- function(expression) {
  if (rlang::is_call(expression, "(")) without_parentheses(expression[[2]]) else expression
}

# As all.vars(), without the names after `$`.
looked_up <- function(expression) {
  if (!is.call(expression)) {
    return(all.vars(expression))
  }
  arguments <- as.list(expression)[-1]
  unlist(lapply(if (rlang::is_call(expression, "$")) arguments[1] else arguments, looked_up))
}

# Values for rows, as against names or positions of columns. Numbers that repeat are taken for
# values even if they are too few or too many, so that their length is reported.
is_row_vector <- function(values, data) {
  is_vector <- is.atomic(values) || inherits(values, c("data.frame", "POSIXlt"))
  are_names <- is.character(values) && all(unique(values) %in% names(data))
  is_vector && !are_names && NROW(values) > 0 &&
    (NROW(values) == nrow(data) || anyDuplicated(values) > 0)
}

# The value of `expr`, or NULL if it has none.
attempt <- function(expr) {
  tryCatch(suppressWarnings(expr), error = function(error) NULL)
}

can_select <- function(data, quo) {
  rlang::local_options(lifecycle_verbosity = "quiet")
  tryCatch(is.integer(tidyselect::eval_select(quo, data)), error = function(error) FALSE)
}

# In full, since as_label() would give two long calls to predict() the same name.
expression_text <- function(quo) {
  expression <- rlang::quo_squash(quo)
  if (is.symbol(expression)) {
    return(rlang::as_name(expression))
  }
  text <- if (is.call(expression)) deparse(expression, width.cutoff = 200, nlines = 2)
  if (length(text) == 1) text else rlang::as_label(quo)
}

# User-missing codes are NA in the columns, and in the caller's variables, as in `d$grade >= 3`.
evaluate_on <- function(data, quo) {
  columns <- as.list(data)[nzchar(names(data)) & !duplicated(names(data))]
  variables <- all.vars(quo)
  wanted <- names(columns) %in% variables | ".data" %in% variables
  columns[wanted] <- lapply(columns[wanted], blank_user_missing)
  outer <- rlang::quo_get_env(quo)
  inner <- new.env(parent = outer)
  lapply(variables[!startsWith(variables, "..")], function(name) {
    if (exists(name, outer)) {
      delayedAssign(name, blank_user_missing(get(name, outer)), assign.env = inner)
    }
  })
  rlang::eval_tidy(rlang::quo_set_env(quo, inner), columns)
}

stop_not_computed <- function(data, name, arg, error) {
  if (inherits(error, "exactroc_error")) {
    rlang::cnd_signal(error)
  }
  stop_column(
    c("Can't find or compute {.arg {arg}} = {.code {name}}.", i = columns_hint(names(data))),
    parent = error
  )
}
