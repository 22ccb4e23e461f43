# Times each engine against collect() followed by the same call, and compares their answers. Writes
# the figures of the vignette on large data.
#
# Usage, on Linux, from the top of the checkout:
#   bash .ci/spark Rscript bench/large-data.R [rows of Parquet = 1e8] [rows on servers = 1e6]
# With .ci/engines in place of .ci/spark it leaves out Spark, and with neither PostgreSQL too.
source("bench/timing.R")

sizes <- c(parquet = 1e8, servers = 1e6)
given <- as.double(commandArgs(trailingOnly = TRUE))
sizes[seq_along(given)] <- given

# Nearly every score is distinct, which is the hardest case. `rival` adds a second, noisier score.
write_scores <- function(rows, rival = FALSE) {
  file <- tempfile(fileext = ".parquet")
  con <- DBI::dbConnect(duckdb::duckdb())
  on.exit(DBI::dbDisconnect(con))
  DBI::dbExecute(con, sprintf(
    "COPY (SELECT CAST(hash(-1 - range) / 2^64 < p AS INTEGER) AS clicked, p %s
           FROM (SELECT range, (hash(range) / 2^64)^4 AS p FROM range(%.0f))) TO '%s'",
    if (rival) ", p + hash(range, 1) / 2^66 AS rival" else "", rows, file
  ))
  file
}

# Runs in a process of its own, so that its peak memory is that of the first call on the table.
measure <- function(engine, verb, file, budget) {
  options(exactroc.memory = budget)
  here <- environment()
  source("bench/timing.R", local = here)
  source("tests/testthat/helper-engines.R", local = here)
  loaded <- function(start, ...) start(here, ...)$load(arrow::read_parquet(file))
  data <- switch(engine,
    DuckDB = dplyr::tbl(here$local_duckdb(here)$con, dbplyr::sql(sprintf("FROM '%s'", file))),
    Arrow = arrow::open_dataset(file),
    PostgreSQL = loaded(here$local_postgres),
    SQLite = loaded(here$local_sqlite),
    Spark = loaded(here$local_spark, tuning = NULL)
  )
  scores <- if (verb == "auc_compare") c("rival", "p") else "p"
  run <- function(data) getExportedValue("exactroc", verb)(data, "clicked", !!scores)
  peak <- NULL
  in_table <- function() {
    on.exit(peak <<- c(peak, grep("^VmHWM", readLines("/proc/self/status"), value = TRUE)))
    run(data)
  }
  run(utils::head(data, 1000)) # loads the packages
  runs <- list(table = in_table, collect = function() run(dplyr::collect(data)))
  timed <- here$time_in_turns(runs, repeats = 1, turns = 3, patience = 7)
  stopifnot(all.equal(timed$table$answer, timed$collect$answer,
                      tolerance = if (verb == "auc_exact") 0 else 1e-12))
  data.frame(
    engine = engine, verb = verb, budget_mb = budget / 1e6,
    seconds = signif(timed$table$seconds, 3), collect_seconds = signif(timed$collect$seconds, 3),
    peak_mb = round(as.double(gsub("\\D", "", peak[[1]])) * 1024 / 1e6)
  )
}

measure_all <- function(rows, verb, engines, budgets) {
  file <- write_scores(rows, rival = verb == "auc_compare")
  on.exit(unlink(file))
  found <- Map(function(engine, budget) callr::r(measure, list(engine, verb, file, budget)),
               engines, budgets)
  cbind(rows = rows, do.call(rbind, unname(found)))
}

# The budgets keep their proportion to the rows, so that a trial at a small size streams too.
large <- sizes[["parquet"]]
started <- strsplit(Sys.getenv("EXACTROC_ENGINES"), ",")[[1]]
servers <- c("SQLite", c(postgres = "PostgreSQL", spark = "Spark")[started])
results <- rbind(
  measure_all(large, "auc_exact", c("DuckDB", "Arrow", "DuckDB"), c(6, 6, 1) * large),
  measure_all(large / 10, "auc_exact", "DuckDB", large),
  measure_all(sizes[["servers"]], "auc_compare", servers, 6e8)
)
processor <- sub(".*: ", "", grep("^model name", readLines("/proc/cpuinfo"), value = TRUE))
results$machine <- sprintf(
  "%s, %d cores, R %s, duckdb %s", processor[1], length(processor), getRversion(),
  utils::packageVersion("duckdb")
)
save_figures(results, "large-data.csv")
