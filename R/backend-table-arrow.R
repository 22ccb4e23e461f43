# Arrow data, which are read through a DuckDB connection of our own.

# As open_table(). `levels(name)` reads the levels of a factor, and `direct` is parquet_query().
open_arrow <- function(data, frame) {
  for (package in c("arrow", "duckdb")) {
    check_package(package, "to read Arrow data")
  }
  check_rereadable(data)
  groups <- dplyr::group_vars(data)
  data <- dplyr::ungroup(data)
  table <- list(
    con = private_duckdb(frame), dialect = duckdb_dialect(), fields = distinct_fields(names(data)),
    levels = function(name) reading_arrow(arrow_levels(data, name))
  )
  reading_arrow({
    scanned <- as_duckdb_reads(data, table$fields)
    duckdb::duckdb_register_arrow(table$con, "exactroc_arrow", scanned)
    # Arrow would apply a filter of DuckDB's before a query's own mutate(). OFFSET holds it back.
    barrier <- if (inherits(scanned, "arrow_dplyr_query")) "OFFSET 0"
    table$query <- paste("SELECT * FROM exactroc_arrow", barrier)
    table <- describe_table(table, names(data), character())
    table$direct <- parquet_query(data, table)
    # Factors, value labels and the classes of weights are known to Arrow alone.
    own <- dplyr::collect(utils::head(data, 0))
    richer <- vapply(own, has_r_meaning, NA)
    table$prototype[richer] <- as.list(own)[richer]
  })
  table$prototype <- dplyr::grouped_df(table$prototype, groups)
  table
}

reading_arrow <- function(expr) {
  with_exactroc_errors(expr, "Can't read the Arrow {.arg data}.", "backend")
}

has_r_meaning <- function(values) {
  inherits(values, c("factor", "hardhat_case_weights")) || is_labelled(values)
}

is_labelled <- function(values) {
  has_user_missing(values) || !is.null(attr(values, "labels", exact = TRUE))
}

check_rereadable <- function(data) {
  while (inherits(data, "arrow_dplyr_query")) {
    data <- data$.data
  }
  if (!inherits(data, c("Dataset", "ArrowTabular"))) {
    stop_backend(c(
      "{.arg data} must be an Arrow dataset or table, which can be read more than once, not
       {.cls {class(data)[[1]]}}.",
      i = "Use {.fn arrow::open_dataset} or {.fn arrow::as_arrow_table}."
    ))
  }
}

# It keeps to our threads, and spills to a folder of its own. Below a few hundred megabytes DuckDB
# would fail rather than spill.
private_duckdb <- function(frame) {
  folder <- tempfile("exactroc")
  config <- list(
    threads = sprintf("%d", as.integer(thread_count())), temp_directory = folder,
    memory_limit = sprintf("%.0fB", max(memory_budget(), 2.5e8 * thread_count())),
    autoinstall_known_extensions = "false"
  )
  con <- connect_duckdb(config)
  on_exit_of(frame, function() {
    on.exit(unlink(folder, recursive = TRUE))
    duckdb::duckdb_unregister_arrow(con, "exactroc_arrow")
    DBI::dbDisconnect(con, shutdown = TRUE)
  })
  con
}

# From version 1.5.5 the driver would ask to make a folder in the user's home.
connect_duckdb <- function(config) {
  private_home <- if ("shared_home" %in% names(formals(duckdb::duckdb))) list(shared_home = FALSE)
  DBI::dbConnect(do.call(duckdb::duckdb, c(list(config = config), private_home)))
}

# With the names in `fields`, and without the time zones at which DuckDB would drop nanoseconds.
as_duckdb_reads <- function(data, fields) {
  if (!identical(fields, names(data))) {
    data <- dplyr::select(data, !!!rlang::set_names(seq_along(fields), fields))
  }
  schema <- if (inherits(data, "arrow_dplyr_query")) dplyr::collapse(data)$.data$schema
  for (field in (schema %||% data$schema)$fields) {
    if (startsWith(field$type$ToString(), "timestamp[ns, tz")) {
      plain <- rlang::call2("cast", as.name(field$name), arrow::timestamp("ns"))
      data <- dplyr::mutate(data, !!!rlang::set_names(list(plain), field$name))
    }
  }
  data
}

# Levels are stored with each batch of rows, not in the schema.
arrow_levels <- function(data, name) {
  scanner <- arrow::Scanner$create(dplyr::select(data, tidyselect::all_of(name)))
  reader <- scanner$ToRecordBatchReader()
  on.exit(reader$Close())
  found <- list()
  while (!is.null(batch <- reader$read_next_batch())) {
    column <- batch$column(0)
    found <- unique(c(found, list(as.character(as.vector(column$dictionary())))))
  }
  levels <- unique(as.character(unlist(found)))
  if (reader$schema$field(0)$type$ordered && length(found) > 1) {
    levels <- found[[which.max(lengths(found))]]
    if (!all(vapply(found, function(some) identical(some, intersect(levels, some)), NA))) {
      stop_backend(c(
        "The ordered factor {.var {name}} has different levels in different parts of {.arg data}.",
        i = "Write the parts again with the same levels, or call {.fn dplyr::collect} first."
      ))
    }
  }
  levels
}
