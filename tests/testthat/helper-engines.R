# Real engines for the conformance suite. Each function skips where its engine is not to be had, and
# returns its `name`, `load(rows)`, which gives a lazy table, and `tables()`. Those with SQL add
# `con`, `drop()` and `select(columns, from)`. One that is `costly` to call is spared what
# another tries on the same route. Everything is closed when `env` ends.

# Servers run only when EXACTROC_ENGINES names them, as .ci/engines does.
skip_unless_asked <- function(engine) {
  asked <- strsplit(Sys.getenv("EXACTROC_ENGINES"), ",")[[1]]
  testthat::skip_if_not(engine %in% asked, paste("EXACTROC_ENGINES does not name", engine))
}

skip_without <- function(...) {
  for (package in c("DBI", "dplyr", "dbplyr", ...)) {
    testthat::skip_if_not_installed(package)
  }
}

# A lazy table of some SQL `columns`, which are named.
selecting <- function(con, quoted) {
  function(columns, from) {
    columns <- paste(columns, "AS", sprintf(quoted, names(columns)), collapse = ", ")
    query <- dbplyr::sql(paste("SELECT", columns, "FROM", from))
    withCallingHandlers(dplyr::tbl(con, query), warning = muffle_coercion)
  }
}

dbi_engine <- function(name, con, env, temporary = FALSE) {
  drop <- function() if (DBI::dbIsValid(con)) DBI::dbDisconnect(con)
  withr::defer(drop(), env)
  list(
    name = name, con = con, drop = drop, tables = function() DBI::dbListTables(con),
    quoted = "\"%s\"", select = selecting(con, "\"%s\""),
    load = function(rows, name = basename(tempfile("t"))) {
      DBI::dbWriteTable(con, name, as.data.frame(rows), overwrite = TRUE, temporary = temporary)
      dplyr::tbl(con, name)
    }
  )
}

local_sqlite <- function(env = parent.frame()) {
  skip_without("RSQLite")
  engine <- dbi_engine("sqlite", DBI::dbConnect(RSQLite::SQLite()), env)
  # Stored, since only a table's own columns have a declared type.
  engine$select <- function(columns, from) {
    name <- basename(tempfile("t"))
    declared <- paste(ifelse(grepl("'a'", columns), "TEXT", "NUMERIC"),
                      ifelse(grepl("NOCASE", columns), "COLLATE NOCASE", ""))
    fields <- toString(paste(sprintf(engine$quoted, names(columns)), declared))
    values <- paste("SELECT", toString(columns), "FROM", from)
    DBI::dbExecute(engine$con, sprintf("CREATE TABLE %s (%s)", name, fields))
    DBI::dbExecute(engine$con, paste("INSERT INTO", name, values))
    dplyr::tbl(engine$con, name)
  }
  c(engine, has_times = FALSE)
}

local_duckdb <- function(env = parent.frame()) {
  skip_without("duckdb")
  # Under R CMD check, the package's threads are two at most.
  package <- asNamespace("exactroc")
  config <- list(threads = format(package$thread_count()))
  dbi_engine("duckdb", package$connect_duckdb(config), env)
}

# The server is the one that the PG* environment variables name.
local_postgres <- function(env = parent.frame()) {
  skip_unless_asked("postgres")
  engine <- dbi_engine("postgres", DBI::dbConnect(RPostgres::Postgres()), env, temporary = TRUE)
  DBI::dbExecute(engine$con, paste(
    "CREATE COLLATION pg_temp.caseless",
    "(provider = icu, locale = 'und-u-ks-level2', deterministic = false)"
  ))
  engine
}

local_arrow <- function(env = parent.frame()) {
  skip_without("arrow", "duckdb")
  # CRAN allows two threads. Those that only wait for input stay: with two of them, head() hangs.
  before <- arrow::cpu_count()
  withr::defer(arrow::set_cpu_count(before), env)
  arrow::set_cpu_count(2)
  folder <- withr::local_tempdir(.local_envir = env)
  list(
    name = "arrow", costly = TRUE, tables = function() list.files(folder),
    load_files = function(rows) {
      file <- tempfile("t", folder)
      arrow::write_parquet(rows, file)
      arrow::open_dataset(file)
    },
    load = function(rows, name = basename(tempfile("t"))) {
      arrow::write_parquet(rows, file.path(folder, name), chunk_size = 250)
      # As a query, so that Arrow's own scanner reads it.
      dplyr::select(arrow::open_dataset(file.path(folder, name)), tidyselect::everything())
    }
  )
}

# Compiling a query takes longer than running it on tables this small.
small_spark <- list(
  spark.sql.codegen.wholeStage = "false", spark.sql.adaptive.enabled = "false",
  `sparklyr.shell.driver-java-options` = "-XX:TieredStopAtLevel=1"
)

local_spark <- function(env = parent.frame(), tuning = small_spark) {
  skip_unless_asked("spark")
  folder <- withr::local_tempdir(.local_envir = env)
  config <- list(
    spark.sql.shuffle.partitions = 4, spark.sql.catalogImplementation = "in-memory",
    spark.ui.port = 0, spark.driver.host = "127.0.0.1",
    spark.driver.bindAddress = "127.0.0.1", sparklyr.gateway.address = "127.0.0.1",
    sparklyr.connect.enablehivesupport = FALSE, sparklyr.connect.timeout = 120,
    # The gateway opens its port for a moment before it is ready, which frequent polling can hit.
    sparklyr.gateway.wait = 5,
    sparklyr.gateway.port = as.integer(Sys.getenv("EXACTROC_SPARK_PORT", "8880")),
    spark.sql.ansi.enabled = Sys.getenv("EXACTROC_SPARK_ANSI", "false"),
    spark.sql.session.timeZone = "UTC", spark.sql.warehouse.dir = folder
  )
  master <- Sys.getenv("EXACTROC_SPARK_MASTER", "local[2]")
  con <- withr::with_dir(folder, sparklyr::spark_connect(master, config = c(config, tuning)))
  drop <- function() if (sparklyr::connection_is_open(con)) sparklyr::spark_disconnect(con)
  withr::defer(drop(), env)
  list(
    name = "spark", con = con, drop = drop, tables = function() DBI::dbListTables(con),
    quoted = "`%s`", select = selecting(con, "`%s`"), costly = TRUE,
    # sparklyr can't open a table whose names hold a lone quote or a question mark.
    odd_names = c("\"the\" {truth}", "p.x; DROP TABLE x", "r\u00e9gion %s"),
    load = function(rows, name = basename(tempfile("t"))) {
      file <- tempfile("rows", folder)
      arrow::write_parquet(rows, file)
      DBI::dbGetQuery(con, sprintf(
        "CREATE OR REPLACE TEMPORARY VIEW %s USING parquet OPTIONS (path '%s')", name, file
      ))
      dplyr::tbl(con, name)
    }
  )
}

# Runs the shared suite, with options that cut its small tables into several ranges on either route.
conform <- function(engine) {
  run <- function(file, fetch) {
    withr::local_options(exactroc.memory = 3e4, exactroc.ranges = 5, exactroc.fetch = fetch)
    source(testthat::test_path(file), local = environment(), encoding = "UTF-8")
  }
  # CRAN has time for the quicker parts, on the quicker engines.
  thorough <- identical(Sys.getenv("NOT_CRAN"), "true")
  run("conformance-fetched.R", TRUE)
  if (thorough) {
    run("conformance-types.R", TRUE)
    run("conformance-types.R", FALSE)
    run("conformance-measures.R", FALSE)
  }
  if (thorough || !isTRUE(engine$costly)) {
    run("conformance.R", FALSE)
  }
}

# Calls `before(query)` ahead of every statement that the package sends.
local_query_hook <- function(before, env = parent.frame()) {
  package <- asNamespace("exactroc")
  hook <- as.call(list(before, quote(query)))
  suppressMessages(trace("run_query", hook, where = package, print = FALSE))
  withr::defer(suppressMessages(untrace("run_query", where = package)), env)
}

# The value of `expr`, and the text of our warnings and messages.
with_reports <- function(expr) {
  reports <- character()
  note <- function(condition) {
    reports <<- c(reports, conditionMessage(condition))
    rlang::cnd_muffle(condition)
  }
  value <- withCallingHandlers(expr, exactroc_warning = note, exactroc_message = note)
  list(value = value, reports = reports)
}

# A function that runs a verb on `rows` in memory and in the engine, and expects the same result and
# reports: to the bit, unless a `tolerance` allows for fractions added in another order.
comparer <- function(engine, rows) {
  table <- engine$load(rows)
  function(verb, ..., tolerance = NULL, prepare = identity) {
    run <- function(data) with_reports(verb(prepare(data), ...))
    remote <- run(table)
    testthat::expect_equal(remote, run(rows), tolerance = tolerance)
    invisible(remote$value)
  }
}
