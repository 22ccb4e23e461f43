# Opening a lazy table, Arrow data or a duckplyr frame. No row is read yet.
#
# A `table` holds the connection `con`, its `dialect` and a `query`. Its `prototype` has the columns
# and groups but no rows; `fields` are the columns' names in SQL, and `types` the engine's types.
# Arrow data add `direct` and `levels`; see backend-table-arrow.R.

arrow_classes <- c("ArrowObject", "arrow_dplyr_query")

# A duckplyr frame is a data frame, unless it declines to bring its rows into R.
is_remote <- function(data) {
  inherits(data, c("tbl_lazy", arrow_classes, "prudent_duckplyr_df")) &&
    (!is.data.frame(data) || is.null(attempt(nrow(data))))
}

# Whatever is opened or set is undone when the function whose frame is `frame` ends.
open_table <- function(data, frame) {
  for (package in c("DBI", "dplyr", "dbplyr")) {
    check_package(package, "to read a database table")
  }
  if (inherits(data, arrow_classes)) {
    return(open_arrow(data, frame))
  }
  if (is.data.frame(data)) {
    check_package("duckplyr", "to read its frames")
    data <- duckplyr::as_tbl(data)
    # Its view lasts as long as this object does.
    on_exit_of(frame, function() data)
  }
  con <- dbplyr::remote_con(data)
  table <- list(con = con, dialect = connection_dialect(con))
  table$query <- with_exactroc_errors(
    as.character(dbplyr::sql_render(data)), "Can't translate {.arg data} to SQL.", "backend"
  )
  table$dialect$prepare(table, frame)
  names <- as.character(dplyr::tbl_vars(data))
  table$fields <- distinct_fields(names)
  if (!identical(table$fields, names)) {
    table$query <- sprintf(
      "WITH exactroc_named (%s) AS (%s\n) SELECT * FROM exactroc_named",
      sql_list(sql_name(table$fields, table$dialect)), table$query
    )
  }
  describe_table(table, names, dplyr::group_vars(data))
}

on_exit_of <- function(frame, action) {
  do.call(on.exit, list(as.call(list(action)), add = TRUE), envir = frame)
}

# The path of a folder for DuckDB to make, which is removed when `frame` ends.
temporary_folder <- function(frame) {
  folder <- tempfile("exactroc")
  on_exit_of(frame, function() unlink(folder, recursive = TRUE))
  folder
}

stop_no_room <- function(error = NULL) {
  stop_backend(c(
    "The rows of {.arg data} can't be written to {.path {tempdir()}}, which may be full.",
    i = "Free some space, or set {.envvar TMPDIR} to a folder with more before R starts.",
    i = "A row takes about 8 bytes for each score, and 8 more each for groups and weights."
  ), parent = error)
}

# Most engines take `p` and `P` for one name, and give the first such column for either.
distinct_fields <- function(names) {
  again <- duplicated(tolower(names))
  replace(names, again, paste0("exactroc_", which(again)))
}

describe_table <- function(table, names, groups) {
  found <- describe_columns(table, sql_name(table$fields, table$dialect))
  table$prototype <- dplyr::grouped_df(rlang::set_names(found$values, names), groups)
  c(table, found["types"])
}

# For SQL `columns`: their `values`, of which there are none, their `types` in the engine, and
# whether they are `aggregated` into one row.
describe_columns <- function(table, columns) {
  # Under plain aliases, since some drivers rewrite odd names.
  names(columns) <- paste0("c", seq_along(columns))
  empty <- function(columns) sql_select(columns, sql_nested(table$query), "0 = 1")
  types <- rlang::set_names(sprintf(table$dialect$type_of, names(columns)), names(columns))
  found <- run_query(table, sql_select(c(types, "found"), paste(
    "(SELECT 1 AS one) AS one_row LEFT JOIN", sql_nested(empty(c(columns, found = "1"))), "ON 1 = 1"
  )))
  types <- tolower(unlist(found[names(columns)], use.names = FALSE))
  values <- without_rows(run_query(table, empty(columns)))
  # sparklyr gives an empty column of times no class.
  bare <- !vapply(values, is.object, NA)
  values[bare & startsWith(types, "timestamp") & !grepl("[]", types, fixed = TRUE)] <-
    list(.POSIXct(double(), "UTC"))
  values[bare & types == "date"] <- list(.Date(double()))
  list(values = values, types = types, aggregated = !is.na(found$found))
}

# The cheapest query that has the columns named in `sources`.
table_query <- function(table, sources) {
  direct <- table$direct
  if (!is.null(direct) && all(sources %in% direct$names)) direct$query else table$query
}

# Before version 12, and wherever it is told to, PostgreSQL sends doubles with 15 digits.
send_all_digits <- function(table, frame) {
  set <- function(digits) sprintf("SELECT set_config('extra_float_digits', '%s', false)", digits)
  before <- run_query(table, "SELECT current_setting('extra_float_digits') AS digits")$digits
  if (before != "3") {
    # A lost connection, or a failed transaction, takes the setting with it.
    on_exit_of(frame, function() try(DBI::dbGetQuery(table$con, set(before)), silent = TRUE))
    run_query(table, set(3))
  }
}
