# Scores and weights as doubles, and the checks that nothing is lost on the way.

clock_classes <- c("Date", "POSIXct", "difftime")

# The types of an engine that can hold more than a double does; "other" for the rest.
type_kind <- function(type) {
  kinds <- c(
    integer = "^u?(big|huge)int|^(bignum|varint)", decimal = "^(decimal|numeric)", time = "^time"
  )
  c(names(kinds)[vapply(kinds, function(kind) any(grepl(kind, type)), NA)], "other")[[1]]
}

may_be_nan <- function(column) {
  is.double(column$values) && !inherits(column$values, c(clock_classes, "integer64")) &&
    type_kind(column$type) != "integer"
}

# Adds the column as a double (`number`), and a condition that finds values which that would change
# (`unfit`).
as_number_column <- function(column, arg, table) {
  dialect <- table$dialect
  values <- column$values
  timed <- inherits(values, c("Date", "POSIXct")) & !dialect$untyped
  ranked <- arg == "score" & (is.ordered(values) | timed)
  if (!any(ranked, is.logical(values), is.numeric(values))) {
    stop_not_numbers(column, arg, dialect)
  }
  sql <- if (dialect$untyped && is.logical(values)) sql_without_blanks(column$sql) else column$sql
  column$number <- sql_as_number(sql, column, table)
  column$unfit <- unfit_sql(column, sql, arg == "score", dialect)
  column$type_of_weights <- weight_class_type(values)
  column$values <- if (ranked || is_labelled(values)) values else double()
  column
}

sql_as_number <- function(sql, column, table) {
  template <- number_template(column$values, table, column$type)
  sql_double(gsub("%s", sql, template, fixed = TRUE), table$dialect)
}

unfit_sql <- function(column, sql, is_score, dialect) {
  whole <- is_score && (dialect$untyped || type_kind(column$type) == "integer")
  tests <- c(if (dialect$untyped) sprintf("typeof(%s) IN ('text', 'blob')", sql),
             if (whole) sql_too_wide(sql, dialect))
  if (length(tests) > 0) paste(tests, collapse = " OR ") else "0 = 1"
}

# For whole numbers, of which a double holds only some from 2^53 on.
sql_too_wide <- function(sql, dialect) {
  wide <- sprintf("ABS(%s) >= %s", sql_double(sql, dialect), sql_number(2^53, dialect))
  if (dialect$untyped) sprintf("(typeof(%s) = 'integer' AND %s)", sql, wide) else wide
}

stop_not_numbers <- function(column, arg, dialect) {
  stop_backend(c(
    "{.arg {arg}} {.var {column$name}} must be numeric in {dialect$name}, not of type
     {.cls {class(column$values)[[1]]}}.",
    i = if (is.factor(column$values)) {
      "If its levels are ranks, use {.code as.integer({column$name})}."
    } else {
      "Convert it first, as in {.code mutate(x = sql(\"CAST(x AS {dialect$double})\"))}."
    }
  ))
}

# SQL that counts as R does, with `%s` for the column: codes for a factor, days for a date, and
# seconds for a time. SQLite reports an unknown type as logical.
number_template <- function(values, table, type = "") {
  dialect <- table$dialect
  if (is.factor(values) && nlevels(values) > 0) {
    # Only DuckDB has factors. Its `%` is spelt out, so that a level can't pass for the column.
    levels <- gsub("%", "' || chr(37) || '", sql_literal(levels(values), table), fixed = TRUE)
    paste("CASE CAST(%s AS TEXT)", paste("WHEN", levels, "THEN", seq_along(levels), collapse = " "),
          "END")
  } else if (dialect$untyped) {
    "%s"
  } else if (inherits(values, "Date")) {
    dialect$days
  } else if (inherits(values, "POSIXct")) {
    if (type == "timestamp_ns") "epoch_ns(%s) / 1e9" else dialect$seconds
  } else if (is.logical(values)) {
    "CAST(%s AS INTEGER)"
  } else {
    "%s"
  }
}

# Whether two values of a long decimal or a fine time really are one double.
merges_as_doubles <- function(column, table) {
  short <- grepl("^decimal\\(([0-9]|1[0-5]),", column$type)
  if (short || !grepl("^(decimal|numeric|timestamp)", column$type)) {
    return(FALSE)
  }
  near <- column$number %||% sql_as_number(column$sql, column, table)
  values <- sql_select(c(exact = column$sql, near = near),
                       sql_nested(table_query(table, column$sources)))
  merged <- run_query(table, paste(
    sql_select("near", sql_nested(values), by = "near"), "HAVING MIN(exact) <> MAX(exact) LIMIT 1"
  ))
  nrow(merged) > 0
}

check_distinct_as_doubles <- function(column, table) {
  if (merges_as_doubles(column, table)) {
    stop_backend(c(
      "{.arg score} {.var {column$name}} has values that differ by less than a double can show, so
       they would be counted as tied.",
      i = "Subtract a constant from it in {table$dialect$name}, rank it there, or round it."
    ))
  }
}
