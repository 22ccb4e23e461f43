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
    stop_exactroc(c(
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
      dplyr::tbl(con, "exactroc_arrow")
    },
    "Can't read the Arrow {.arg data}."
  )
  dplyr::group_by(table, !!!rlang::syms(dplyr::group_vars(data)))
}
