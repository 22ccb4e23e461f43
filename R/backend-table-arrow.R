# Arrow data are read through a DuckDB connection of our own, which is closed when the function
# whose frame is `.envir` returns.
arrow_as_table <- function(data, .envir) {
  for (package in c("arrow", "duckdb", "dbplyr", "dplyr")) {
    check_package(package, "to read Arrow data")
  }
  source <- data
  while (inherits(source, "arrow_dplyr_query")) {
    source <- source$.data
  }
  if (!inherits(source, c("Dataset", "ArrowTabular"))) {
    stop_backend(c(
      "{.arg data} must be an Arrow dataset or table, which can be read more than once, not
       {.cls {class(source)[[1]]}}.",
      i = "Use {.fn arrow::open_dataset} or {.fn arrow::as_arrow_table}."
    ))
  }
  con <- DBI::dbConnect(duckdb::duckdb())
  close <- function() {
    duckdb::duckdb_unregister_arrow(con, "exactroc_arrow")
    DBI::dbDisconnect(con, shutdown = TRUE)
  }
  do.call(on.exit, list(as.call(list(close)), add = TRUE), envir = .envir)
  table <- with_exactroc_errors(
    {
      duckdb::duckdb_register_arrow(con, "exactroc_arrow", dplyr::ungroup(data))
      dplyr::tbl(con, dbplyr::sql(parquet_query(data, con) %||% "SELECT * FROM exactroc_arrow"))
    },
    "Can't read the Arrow {.arg data}.",
    "backend"
  )
  dplyr::group_by(table, !!!rlang::syms(dplyr::group_vars(data)))
}

# Arrow's scanner reads ahead without limit, so DuckDB reads plain Parquet files itself wherever it
# finds the same columns in them. NULL for any other data.
parquet_query <- function(data, con) {
  if (!is_plain_parquet(data)) {
    return(NULL)
  }
  files <- sprintf(
    "read_parquet([%s], union_by_name = true, hive_types_autocast = false)",
    sql_list(as.character(DBI::dbQuoteString(con, data$files)))
  )
  describe <- function(from) DBI::dbGetQuery(con, paste("DESCRIBE SELECT * FROM", from))
  wanted <- describe("exactroc_arrow")
  found <- describe(files)
  types <- found$column_type[match(wanted$column_name, found$column_name)]
  # A partition's value is text until it is cast.
  same <- types == wanted$column_type | (types == "VARCHAR" & wanted$column_type == "INTEGER")
  if (isTRUE(all(same))) {
    names <- sql_name(wanted$column_name, connection_dialect(con))
    sql_select(sprintf("CAST(%s AS %s) AS %s", names, wanted$column_type, names), files)
  }
}

# Local files, with nothing in their paths that the two engines read differently: a wildcard, or a
# partition that stands for a missing value.
is_plain_parquet <- function(data) {
  inherits(data, "FileSystemDataset") && data$format$type == "parquet" &&
    inherits(data$filesystem, "LocalFileSystem") && length(data$files) > 0 &&
    !any(grepl("[[*?]|=(null)?/|=__HIVE", data$files, ignore.case = TRUE))
}
