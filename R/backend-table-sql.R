# Writing and running SQL. No statement creates anything in the database.
# Users' names and labels enter through sql_name() and sql_literal() alone.

sql_list <- function(...) {
  paste(c(...), collapse = ", ")
}

# The names of `columns`, where it has them, become aliases. `where` holds conditions that must all
# be true.
sql_select <- function(columns, from, where = NULL, by = NULL) {
  aliases <- rlang::names2(columns)
  paste(c(
    "SELECT", sql_list(paste0(columns, ifelse(nzchar(aliases), " AS ", ""), aliases)), "FROM", from,
    if (length(where) > 0) c("WHERE", paste0("(", where, ")", collapse = " AND ")),
    if (length(by) > 0) c("GROUP BY", sql_list(by))
  ), collapse = " ")
}

# The line break ends any comment on the last line of a user's query.
sql_nested <- function(query, alias = "nested") {
  paste0("(", query, "\n) AS ", alias)
}

# For tables in which every row has a match. With no conditions `on`, the second has one row.
sql_join <- function(left, right, on, dialect) {
  if (length(on) == 0) {
    return(paste(left, "CROSS JOIN", right))
  }
  paste(left, dialect$join, right, "ON", paste0("(", on, ")", collapse = " AND "))
}

# Conditions under which missing keys match too.
same_keys <- function(left, right, dialect) {
  sprintf(dialect$same, left, right)
}

sql_name <- function(name, dialect) {
  quote <- dialect$quote
  paste0(quote, gsub(quote, strrep(quote, 2), enc2utf8(name), fixed = TRUE), quote)
}

sql_double <- function(value, dialect) {
  sprintf("CAST(%s AS %s)", value, dialect$double)
}

sql_text <- function(value, dialect) {
  sprintf("CAST(%s AS %s)", value, dialect$text)
}

sql_number <- function(x, dialect) {
  dialect$number_literal(as.double(x), dialect)
}

sql_literal <- function(x, engine) {
  if (is.character(x)) {
    engine$dialect$text_literal(x, engine$con)
  } else if (is.logical(x) || is.integer(x) || inherits(x, "integer64")) {
    as.character(x)
  } else {
    sql_number(x, engine$dialect)
  }
}

sql_if <- function(condition, yes, no = "NULL") {
  sprintf("CASE WHEN %s THEN %s ELSE %s END", condition, yes, no)
}

sql_count <- function(condition) {
  sprintf("COUNT(*) FILTER (WHERE %s)", condition)
}

# PostgreSQL raises an error where exp() overflows or underflows.
sql_logistic <- function(x) {
  sprintf("CASE WHEN %1$s < -709 THEN 0 WHEN %1$s > 709 THEN 1 ELSE 1 / (1 + exp(-%1$s)) END", x)
}

# NULL in place of NaN, which engines would otherwise rank above infinity.
sql_without_nan <- function(value, dialect) {
  sql_if(sprintf(dialect$is_number, value), value)
}

# The number of the range that holds `value`, from 0 for the most positive, by binary search. Each
# of the `cuts` is the last score of a range.
sql_range_number <- function(cuts, higher, dialect, value = "score") {
  within <- paste(value, if (higher) ">=" else "<=", sql_number(sort(cuts, higher), dialect))
  search <- function(first, last) {
    if (first == last) {
      return(sprintf("%d", first))
    }
    middle <- (first + last) %/% 2L
    sql_if(within[[middle + 1]], search(first, middle), search(middle + 1L, last))
  }
  search(0L, length(cuts))
}

# `engine` holds the connection `con` and its `dialect`.
run_query <- function(engine, query) {
  found <- as.list(reading_table(engine, DBI::dbGetQuery(engine$con, query)))
  if (any(lengths(found) == 0)) without_rows(found) else vctrs::new_data_frame(found)
}

reading_table <- function(engine, expr) {
  read <- function() withCallingHandlers(expr, warning = muffle_coercion, error = blame_folder)
  with_exactroc_errors(read(), c(
    "{engine$dialect$name} could not read {.arg data}, so there is no result.",
    i = "Its own message follows."
  ), "backend")
}

# DuckDB's error names the file that it failed on, which may be in a temporary_folder().
blame_folder <- function(error) {
  if (grepl(paste0("IO Error.*", basename(tempdir()), ".exactroc"), conditionMessage(error))) {
    stop_no_room(error)
  }
}

# Drivers warn of values that they would change. Those are spelt or refused; see
# backend-table-keys.R.
muffle_coercion <- function(warning) {
  if (grepl("mixed type|Coercing nanoseconds", conditionMessage(warning))) {
    rlang::cnd_muffle(warning)
  }
}

# sparklyr puts one value in an empty logical column.
without_rows <- function(columns) {
  vctrs::new_data_frame(lapply(columns, vctrs::vec_slice, 0))
}

# Drivers return counts as integers, integer64 or doubles, and an empty sum as NULL.
as_totals <- function(values) {
  values <- as.double(values)
  replace(values, is.na(values), 0)
}
