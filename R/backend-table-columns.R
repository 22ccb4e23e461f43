# From the columns and expressions of a call to SQL. `table` is what open_table() returns.

# A lazy table's `query`, and a `prototype` with its columns and groups but no rows.
open_table <- function(data) {
  for (package in c("DBI", "dplyr", "dbplyr")) {
    check_package(package, "to read a database table")
  }
  con <- dbplyr::remote_con(data)
  table <- list(con = con, dialect = connection_dialect(con), data = data)
  table$query <- with_exactroc_errors(
    as.character(dbplyr::sql_render(data)), "Can't translate {.arg data} to SQL.",
    "backend"
  )
  names <- as.character(dplyr::tbl_vars(data))
  # Under plain aliases, since some drivers rewrite odd names.
  columns <- rlang::set_names(sql_name(names, table$dialect), paste0("c", seq_along(names)))
  empty <- column_types(table, columns)
  table$prototype <- dplyr::grouped_df(rlang::set_names(empty, names), dplyr::group_vars(data))
  table
}

# The column's `name` as selected, its `sql`, and its `values`, of which there are none.
table_column <- function(table, position, name, arg) {
  column <- check_column(.subset2(table$prototype, position), name, arg, 0)
  c(column, sql = sql_name(names(table$prototype)[[position]], table$dialect))
}

table_columns <- function(table, positions, arg) {
  Map(table_column, positions, names(positions), MoreArgs = list(table = table, arg = arg))
}

# As read_column(), for a column's name, a selection or an expression.
read_table_column <- function(table, quo, arg) {
  names <- names(table$prototype)
  if (needs_evaluating(quo, arg, names)) {
    label <- rlang::as_label(quo)
    quo <- translating(inline_variables(quo, table), label, arg, names)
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
  inline_parts <- function(expression) {
    if (!is.call(expression) || rlang::is_quosure(expression)) {
      return(expression)
    }
    in_table <- all.vars(expression)[1] %in% c(".data", names(table$prototype))
    if (rlang::is_call(expression, c("$", "[[", "[")) && !in_table) {
      return(rlang::eval_tidy(expression, list(), rlang::quo_get_env(quo)))
    }
    expression[-1] <- lapply(expression[-1], inline_parts)
    expression
  }
  inlined <- rlang::quo_set_expr(quo, inline_parts(rlang::quo_get_expr(quo)))
  rlang::quo_squash(dbplyr::partial_eval(inlined, table$data))
}

translating <- function(expr, label, arg, names) {
  with_exactroc_errors(expr, c(
    "Can't compute {.arg {arg}} = {.code {label}} in the database.", i = columns_hint(names)
  ), "backend")
}

computed_column <- function(table, expression, label, arg) {
  if (!is.language(expression)) {
    stop_backend(c(
      "{.arg {arg}} = {.code {label}} is a value in R, not a column in the database.",
      i = "Name a column of {.arg data}, or give an expression of its columns."
    ))
  }
  sql <- translating(
    expression_sql(exact_expression(expression, table), table), label, arg, names(table$prototype)
  )
  empty <- column_types(table, c(computed = sql))
  tests <- c("==", "!=", "<", "<=", ">", ">=", "!", "&", "|", "%in%", "is.na")
  c(check_column(empty$computed, label, arg, 0), sql = paste0("(", sql, ")"),
    is_test = rlang::is_call(expression, tests))
}

expression_sql <- function(expression, table) {
  as.character(dbplyr::translate_sql(!!expression, con = table$con, window = FALSE))
}

# Mends the places where dbplyr's translation differs from R: NaN, the last digits of a number,
# as.double(), and arithmetic on integers.
exact_expression <- function(expression, table) {
  dialect <- table$dialect
  as_double <- function(x) dbplyr::sql(sql_double(expression_sql(x, table), dialect))
  if (is.symbol(expression)) {
    name <- as.character(expression)
    if (rlang::is_bare_double(.subset2(table$prototype, name))) {
      return(dbplyr::sql(sql_without_nan(sql_name(name, dialect), dialect)))
    }
  } else if (rlang::is_bare_double(expression, 1) && isTRUE(expression != trunc(expression))) {
    return(dbplyr::sql(sql_number(expression, dialect)))
  } else if (is.call(expression)) {
    expression[-1] <- lapply(expression[-1], exact_expression, table)
    if (rlang::is_call(expression, c("as.double", "as.numeric"), n = 1)) {
      return(as_double(expression[[2]]))
    }
    if (rlang::is_call(expression, "/")) {
      expression[[2]] <- as_double(expression[[2]])
    }
  }
  expression
}

# Adds the column as a double (`number`), and a condition that finds values which that would change.
as_number_column <- function(column, arg, dialect) {
  values <- column$values
  timed <- arg == "score" && inherits(values, c("Date", "POSIXct")) && !is.null(dialect$seconds)
  if (!timed && !is.logical(values) && !is.numeric(values)) {
    stop_backend(c(
      "{.arg {arg}} {.var {column$name}} must be numeric in {dialect$name}, not of type
       {.cls {class(values)[[1]]}}.",
      i = "Convert it first, as in {.code mutate(x = sql(\"CAST(x AS {dialect$double})\"))}."
    ))
  }
  column$number <- sql_double(sprintf(number_template(values, dialect), column$sql), dialect)
  type <- sprintf("lower(%s)", sprintf(dialect$type_of, column$sql))
  column$unfit <- sprintf(
    "%1$s IN ('text', 'blob') OR (%1$s LIKE '%%int%%' AND ABS(%2$s) >= %3$s)",
    type, column$number, sql_number(if (arg == "score") 2^53 else Inf, dialect)
  )
  column$values <- if (timed) values else double()
  column
}

# As R counts: days for a date, and seconds for a time. SQLite reports an unknown type as logical.
number_template <- function(values, dialect) {
  if (inherits(values, "Date")) {
    dialect$days
  } else if (inherits(values, "POSIXct")) {
    dialect$seconds
  } else if (is.logical(values) && dialect$name != "SQLite") {
    "CAST(%s AS INTEGER)"
  } else {
    "%s"
  }
}

# A column whose distinct values come back to R. Labels must also survive the way out again.
key_sql <- function(column, dialect, is_label = FALSE) {
  if (rlang::is_bare_double(column$values)) {
    sql_without_nan(if (is_label) sql_double(column$sql, dialect) else column$sql, dialect)
  } else if (is_label && is.object(column$values)) {
    sql_text(column$sql, dialect)
  } else {
    column$sql
  }
}
