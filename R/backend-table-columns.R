# From the columns and expressions of a call to SQL. `table` is what open_table() returns.
#
# A column has its `name` as selected, its `sql`, its `values` (of which there are none), its `type`
# in the engine, and the names of the table's columns that are its `sources`.

read_table_columns <- function(table, call) {
  optional <- function(arg) if (!is.null(call[[arg]])) read_table_column(table, call[[arg]], arg)
  columns <- list(
    truth = optional("truth") %||% stop_argument("truth", "a column", NULL),
    weights = optional("weights"), between = optional("between")
  )
  items <- read_selections(table$prototype, call, columns, lazy = TRUE)
  several <- function(arg) {
    Map(item_column, items[[arg]], names(items[[arg]]), MoreArgs = list(table = table, arg = arg))
  }
  c(columns, list(scores = several("score"), by = several("by"), within = several("within")))
}

item_column <- function(table, item, name, arg) {
  if (!is.null(item$position)) {
    return(table_column(table, item$position, name, arg))
  }
  expression <- translating(inline_variables(item$quo, table), table, name, arg)
  computed_column(table, expression, name, arg)
}

table_column <- function(table, position, name, arg) {
  source <- names(table$prototype)[[position]]
  values <- check_column(.subset2(table$prototype, position), name, arg, 0)$values
  if (is.factor(values) && !is.null(table$levels)) {
    attr(values, "levels") <- table$levels(source)
  }
  type <- table$types[[position]]
  sql <- as_in_memory(sql_name(table$fields[[position]], table$dialect), values, type, table)
  list(name = name, values = blank_user_missing(values), sql = sql, type = type, sources = source)
}

# SQL for a stored column that compares as its values would in R.
as_in_memory <- function(sql, values, type, table) {
  dialect <- table$dialect
  if (dialect$untyped && is.numeric(values)) {
    sql <- sql_without_blanks(sql)
  }
  if (has_user_missing(values)) {
    literal <- function(name) sql_literal(attr(values, name, exact = TRUE), table)
    tests <- c(
      sprintf("%s = %s", sql, literal("na_values")),
      if (!is.null(attr(values, "na_range", exact = TRUE))) {
        paste(sql, c(">=", "<="), literal("na_range"), collapse = " AND ")
      }
    )
    sql <- sql_if(paste0("(", tests, ")", collapse = " OR "), "NULL", sql)
  }
  if (dialect$untyped || is.character(values)) {
    sprintf(dialect$bytewise, sql)
  } else if (type == "real") {
    # PostgreSQL sends its narrow floats as short decimals, so that 0.7 arrives as 0.7.
    sql_double(sql_text(sql, dialect), dialect)
  } else {
    sql
  }
}

# A file's empty fields arrive in SQLite as text, whatever the type of their column.
sql_without_blanks <- function(sql) {
  sql_if(sprintf("typeof(%1$s) = 'text' AND trim(%1$s) IN ('', 'NA', 'NaN')", sql), "NULL", sql)
}

# As read_column(), for a column's name, a selection or an expression.
read_table_column <- function(table, quo, arg) {
  names <- names(table$prototype)
  if (needs_evaluating(quo, arg, names)) {
    label <- rlang::as_label(quo)
    quo <- translating(inline_variables(quo, table), table, label, arg)
    if (!is.null(quo) && !rlang::is_string(quo)) {
      return(computed_column(table, quo, label, arg))
    }
    quo <- rlang::quo(!!quo)
  }
  column <- read_column(table$prototype, quo, arg)
  if (!is.null(column)) table_column(table, match(column$name, names), column$name, arg)
}

# Anything but a selection, a column's name, or a name that read_column() will report as unknown.
needs_evaluating <- function(quo, arg, columns) {
  if (rlang::quo_is_missing(quo) || rlang::quo_is_null(quo)) {
    return(FALSE)
  }
  if (!rlang::quo_is_symbol(quo)) {
    return(!is_selection(quo, arg) && !rlang::is_string(rlang::quo_get_expr(quo)))
  }
  name <- rlang::as_name(quo)
  !name %in% columns && is.atomic(get0(name, rlang::quo_get_env(quo), ifnotfound = list()))
}

# The expression with values in place of R's variables, and of parts such as `limits$low`.
inline_variables <- function(quo, table) {
  names <- names(table$prototype)
  inline_parts <- function(expression) {
    if (!is.call(expression) || rlang::is_quosure(expression)) {
      return(expression)
    }
    in_table <- all.vars(expression)[1] %in% c(".data", names)
    if (rlang::is_call(expression, c("$", "[[", "[")) && !in_table) {
      return(rlang::eval_tidy(expression, list(), rlang::quo_get_env(quo)))
    }
    expression[-1] <- lapply(expression[-1], inline_parts)
    expression
  }
  inlined <- rlang::quo_set_expr(quo, inline_parts(rlang::quo_get_expr(quo)))
  columns <- dbplyr::tbl_lazy(vctrs::new_data_frame(rlang::rep_named(names, list(NA))),
                              con = dbplyr::simulate_dbi())
  rlang::quo_squash(dbplyr::partial_eval(inlined, columns))
}

translating <- function(expr, table, label, arg) {
  with_exactroc_errors(expr, c(
    "Can't compute {.arg {arg}} = {.code {label}} in the database.",
    i = columns_hint(names(table$prototype))
  ), "backend")
}

stop_r_value <- function(arg, label) {
  stop_backend(c(
    "{.arg {arg}} = {.code {label}} is a value in R, not a column in the database.",
    i = "Name a column of {.arg data}, or give an expression of its columns."
  ))
}

computed_column <- function(table, expression, label, arg) {
  if (!is.language(expression)) {
    stop_r_value(arg, label)
  }
  sql <- paste0("(", translating(exact_sql(expression, table, arg), table, label, arg), ")")
  refuse <- function(error = NULL) {
    stop_backend(c(
      "{table$dialect$name} can't compute {.arg {arg}} = {.code {label}} for each row.",
      i = "Make it a column with {.fn dplyr::mutate}, or call {.fn dplyr::collect} first."
    ), parent = error$parent)
  }
  found <- tryCatch(describe_columns(table, sql), exactroc_error_backend = refuse)
  if (found$aggregated) {
    refuse()
  }
  values <- check_column(found$values[[1]], label, arg, 0)$values
  list(
    name = label, values = values, sql = sql, type = found$types, is_test = is_test(expression),
    sources = expression_sources(expression, table)
  )
}
