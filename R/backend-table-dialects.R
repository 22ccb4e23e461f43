# The engine interface: a `route`, and the few pieces of SQL on which engines disagree.
#
# * `route`: the two functions described in backend-table.R. Streamed engines hand ranges of rows to
#   the C++ core (backend-stream.R); served ones summarise them where they are (backend-server.R).
# * `partitioned`: whether a server must be given many ranges to share its work out.
# * `untyped`: whether any column may hold any kind of value.
# * `prepare(table, frame)` sets the session up for the length of a call.
# * Other strings are names, or templates for sprintf(). `checksum` is a sum over rows that changes
#   with their values.

streamed_route <- function() {
  list(summarise_ranges = streamed_ranges, candidate_points = streamed_points, in_sql = FALSE)
}

served_route <- function() {
  list(summarise_ranges = served_ranges, candidate_points = served_points, in_sql = TRUE)
}

new_dialect <- function(name, route, ...) {
  standard <- list(
    partitioned = FALSE, quote = "\"", double = "DOUBLE", text = "TEXT", random = "random()",
    is_number = "(%1$s IS NOT NULL AND NOT isnan(%1$s))", shift = "(%s >> %d)", log = "ln(%s)",
    least = "LEAST", greatest = "GREATEST", type_of = "typeof(%s)",
    days = "%s - DATE '1970-01-01'", untyped = FALSE, prepare = function(table, frame) NULL,
    bytewise = "(CAST(%s AS TEXT) COLLATE \"C\")", decimal_text = "%s", join = "LEFT JOIN",
    same = "%s IS NOT DISTINCT FROM %s", reused = "AS",
    text_literal = function(text, con) as.character(DBI::dbQuoteString(con, text)),
    number_literal = decimal_literal
  )
  utils::modifyList(c(list(name = name, route = route), standard), list(...))
}

connection_dialect <- function(con) {
  if (inherits(con, "duckdb_connection")) {
    duckdb_dialect()
  } else if (inherits(con, "PqConnection") && !inherits(con, "RedshiftConnection")) {
    postgres_dialect()
  } else if (inherits(con, "spark_connection")) {
    spark_dialect()
  } else if (inherits(con, "SQLiteConnection")) {
    sqlite_dialect()
  } else {
    stop_backend(c(
      "{.arg data} is a table on a connection of class {.cls {class(con)[[1]]}}, where exact results
       are not supported.",
      i = "Use DuckDB, Arrow, PostgreSQL ({.pkg RPostgres}), Spark or SQLite, or call
           {.fn dplyr::collect} first."
    ))
  }
}

# DuckDB 2 answers isnan() from a Parquet file's statistics, which need not mention NaN.
duckdb_dialect <- function() {
  new_dialect(
    "DuckDB", streamed_route(), seconds = "epoch_us(%s) / 1e6",
    is_number = "(isfinite(%1$s) OR isinf(%1$s))",
    checksum = function(values) sprintf("SUM(%s)", sprintf(duckdb_row_hash, sql_list(values)))
  )
}

# Only ever compared with another from the same connection. Narrow integers are the quickest to add.
duckdb_row_hash <- "CAST(hash(%s) >> 33 AS INTEGER)"

# Its numeric type keeps trailing zeros. It can hash `=` but not IS NOT DISTINCT FROM, and never
# runs a full join as nested loops, which it would otherwise choose on a poor estimate.
postgres_dialect <- function() {
  new_dialect(
    "PostgreSQL", served_route(), double = "DOUBLE PRECISION", seconds = "EXTRACT(EPOCH FROM %s)",
    is_number = "(%1$s IS NOT NULL AND %1$s <> 'NaN')", prepare = send_all_digits,
    type_of = "CAST(pg_typeof(COALESCE(%s, NULL)) AS TEXT)",
    decimal_text = "regexp_replace(%s, '[.]0*$|([.][0-9]*[1-9])0+$', E'\\\\1')",
    join = "FULL JOIN", same = "ARRAY[%s] = ARRAY[%s]",
    checksum = function(values) sprintf("SUM(hash_array(ARRAY[%s]))", sql_list(values))
  )
}

spark_dialect <- function() {
  new_dialect(
    "Spark", served_route(), partitioned = TRUE, quote = "`", text = "STRING",
    shift = "shiftright(%s, %d)", seconds = "unix_micros(CAST(%s AS TIMESTAMP)) / 1e6",
    days = "unix_date(%s)", text_literal = hex_literal, bytewise = "CAST(%s AS STRING)",
    checksum = function(values) sprintf("SUM(hash(%s))", sql_list(values))
  )
}

# SQLite stores no NaN, lets any column hold text, and has no hash. The base of its `log` depends on
# the extensions loaded.
sqlite_dialect <- function() {
  new_dialect(
    "SQLite", served_route(), is_number = "(%s IS NOT NULL)", least = "MIN", greatest = "MAX",
    random = "(random() / 18446744073709551616.0 + 0.5)", log = "(log(%s) / log(exp(1.0)))",
    number_literal = binary_literal, untyped = TRUE, bytewise = "(%s COLLATE BINARY)",
    same = "%s IS %s", reused = "AS MATERIALIZED",
    checksum = function(values) {
      sprintf("TOTAL(%s)", paste0("COALESCE(atan(", values, ") + 2, 4)", collapse = " * "))
    }
  )
}

# Seventeen digits identify a double; dbplyr would send fifteen.
decimal_literal <- function(x, dialect) {
  sql_double(sprintf("'%s'", sub("Inf", "Infinity", sprintf("%.17g", x), fixed = TRUE)), dialect)
}

# SQLite may misread the last digit of a decimal, so send a whole number and exact powers of two.
binary_literal <- function(x, dialect) {
  vapply(x, function(value) {
    if (is.infinite(value)) {
      return(if (value > 0) "9e999" else "(-9e999)")
    }
    shifts <- 0
    operator <- if (abs(value) < 2^62) " / " else " * "
    while (value != trunc(value) || abs(value) >= 2^62) {
      value <- if (operator == " / ") value * 2^8 else value / 2^8
      shifts <- shifts + 1
    }
    sprintf("(CAST(%.0f AS REAL)%s)", value, strrep(paste0(operator, 2^8), shifts))
  }, "")
}

# Spark reads backslashes, doubled quotes and `${}` in a string in ways of its own.
hex_literal <- function(text, con) {
  bytes <- vapply(enc2utf8(text), function(one) paste(charToRaw(one), collapse = ""), "")
  sprintf("CAST(X'%s' AS STRING)", bytes)
}
