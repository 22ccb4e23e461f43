# What a call's arguments take from a table, found before any row is read.

# Between these, `-` and `!` compute. In other arguments they may leave columns out.
single_arguments <- c("truth", "weights", "cluster", "between", "case")

# Other arguments that a verb evaluates in the data, after the study's own columns.
masked_arguments <- c("censoring", "censoring_weights")

# The names of the `columns` that the call uses, of those behind its `scores`, and of the `keys`
# that only name groups. Also the `foreign` functions, which only the engine knows, and the `sizes`
# of the vectors that its expressions take from R.
column_uses <- function(prototype, call, frame) {
  # Whatever there is to say of a selection is said when the call is read.
  rlang::local_options(lifecycle_verbosity = "quiet")
  names <- names(prototype)
  given <- intersect(column_arguments, names(call))
  items <- lapply(rlang::set_names(given), function(arg) {
    quo <- call[[arg]]
    check_present(quo, arg)
    if (arg %in% single_arguments && !is_selection(quo, arg) && mentions_columns(quo, names)) {
      return(list(list(quo = quo)))
    }
    suppressWarnings(select_items(prototype, quo, arg, NULL, lazy = TRUE))
  })
  for (arg in given) {
    for (item in Filter(function(item) !is.null(item$values), items[[arg]])) {
      stop_r_value(arg, expression_text(item$quo))
    }
  }
  masked <- rlang::set_names(intersect(masked_arguments, names(frame)))
  items <- c(items, lapply(masked, masked_items, prototype, frame))
  found <- function(items) {
    uses <- lapply(unlist(unname(items), recursive = FALSE), function(item) {
      if (is.null(item$quo)) list(columns = names[[item$position]]) else uses_of(item$quo, names)
    })
    join_uses(uses)
  }
  uses <- found(items)
  uses$columns <- union(uses$columns, dplyr::group_vars(prototype))
  numbers <- found(items[intersect(given, c("truth", "score", "weights"))])$columns
  c(uses, list(scores = found(items["score"])$columns, keys = setdiff(uses$columns, numbers)))
}

masked_items <- function(arg, prototype, frame) {
  quo <- eval(as.call(c(quote(rlang::enquo), as.name(arg))), frame)
  if (is_selection(quo, arg)) {
    return(column_items(select_columns(prototype, quo, arg)))
  }
  if (!mentions_columns(quo, names(prototype)) &&
        NROW(evaluate_column(prototype, quo, expression_text(quo), arg)) > 1) {
    stop_r_value(arg, expression_text(quo))
  }
  list(list(quo = quo))
}

mentions_columns <- function(quo, names) {
  any(looked_up(rlang::quo_squash(quo)) %in% c(".data", names))
}

join_uses <- function(uses) {
  parts <- rlang::set_names(c("columns", "foreign", "sizes"))
  lapply(parts, function(part) unique(unlist(lapply(uses, `[[`, part), use.names = FALSE)))
}

# The same three for one expression. Text counts as a name, as in `.data[["p"]]`.
uses_of <- function(expression, names, env = emptyenv()) {
  if (rlang::is_quosure(expression)) {
    return(uses_of(rlang::quo_get_expr(expression), names, rlang::quo_get_env(expression)))
  }
  if (rlang::is_missing(expression)) {
    return(list())
  }
  if (is.symbol(expression) && as.character(expression) %in% names) {
    return(list(columns = as.character(expression)))
  }
  is_part <- rlang::is_call(expression, c("$", "[[", "[")) && !mentions_columns(expression, names)
  if (is_part || !is.call(expression)) {
    value <- tryCatch(rlang::eval_tidy(expression, env = env), error = identity)
    return(uses_of_value(value, names))
  }
  join_uses(c(
    list(list(foreign = foreign_function(expression, names, env))),
    lapply(as.list(expression)[-1], uses_of, names, env)
  ))
}

# The name of the function called, if R lacks it or has one that takes no column; otherwise NULL.
foreign_function <- function(call, names, env) {
  if (rlang::is_call(call, "sql")) {
    return("sql")
  }
  name <- if (is.symbol(call[[1]])) as.character(call[[1]])
  scalar <- rlang::is_call(call, c("if", "switch", "&&", "||", "power", "date")) &&
    mentions_columns(call[1:2], names)
  if (!is.null(name) && (scalar || !exists(name, env, mode = "function"))) name
}

uses_of_value <- function(value, names) {
  list(
    columns = if (rlang::is_string(value)) intersect(value, names),
    foreign = if (inherits(value, "sql")) "sql",
    sizes = if (is.atomic(value) || is.data.frame(value)) NROW(value)
  )
}
