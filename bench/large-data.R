# Times the engines, counts what each one moves into R, and checks every answer against the same
# rows in memory. Writes vignettes/figures/large-data.csv, which the vignette on large data reads.
#
# Usage, on Linux, from the top of the checkout (.ci/engines starts PostgreSQL and Spark):
#   bash .ci/engines Rscript bench/large-data.R [rows for Parquet = 1e8] [rows for servers = 1e6]

sizes <- c(embedded = 1e8, servers = 1e6)
given <- as.double(commandArgs(trailingOnly = TRUE))
sizes[seq_along(given)] <- given

# Nearly every score is distinct, which is the hardest case.
write_scores <- function(rows) {
  file <- tempfile(fileext = ".parquet")
  con <- DBI::dbConnect(duckdb::duckdb())
  on.exit(DBI::dbDisconnect(con))
  DBI::dbExecute(con, sprintf(
    "COPY (SELECT CAST(hash(-1 - range) / 2^64 < p AS INTEGER) AS clicked, p
           FROM (SELECT range, (hash(range) / 2^64)^4 AS p FROM range(%.0f))) TO '%s'", rows, file
  ))
  file
}

# Runs in a process of its own, so that its peak memory is that of one task.
measure <- function(engine, task, file) {
  here <- environment()
  source("tests/testthat/helper-engines.R", local = here)
  loaded <- function(start, ...) start(here, ...)$load(arrow::read_parquet(file))
  data <- switch(engine,
    memory = arrow::read_parquet(file),
    DuckDB = dplyr::tbl(here$local_duckdb(here)$con, dbplyr::sql(sprintf("FROM '%s'", file))),
    Arrow = arrow::open_dataset(file),
    PostgreSQL = loaded(here$local_postgres),
    SQLite = loaded(here$local_sqlite),
    Spark = loaded(here$local_spark, tuning = NULL)
  )
  moved <- c(queries = 0, rows_moved = 0, bytes_moved = 0)
  count <- function(found) {
    bytes <- vapply(found, function(x) {
      if (is.character(x)) sum(nchar(x, "bytes")) else length(x) * if (is.double(x)) 8 else 4
    }, 0)
    moved <<- moved + c(1, nrow(found), sum(bytes))
    found
  }
  suppressMessages(trace("run_query", exit = as.call(list(count, quote(returnValue()))),
                         where = asNamespace("exactroc"), print = FALSE))
  window <- function(...) {
    count(DBI::dbGetQuery(dbplyr::remote_con(data), sprintf(
      "SELECT SUM(neg * (tp - pos / 2)) / (SUM(pos) * SUM(neg)) AS auc
       FROM (SELECT pos, neg, SUM(pos) OVER (ORDER BY p DESC) AS tp
             FROM (SELECT p, SUM(clicked) AS pos, SUM(1 - clicked) AS neg FROM '%s' GROUP BY p))",
      file
    )))
  }
  verb <- if (task == "window query") window else getExportedValue("exactroc", task)
  seconds <- system.time(result <- verb(data, "clicked", "p"))[["elapsed"]]
  peak <- grep("^VmHWM", readLines("/proc/self/status"), value = TRUE)
  list(
    answer = unlist(Filter(is.double, as.list(result))),
    figures = data.frame(
      seconds = round(seconds, 1), peak_mb = round(as.double(gsub("\\D", "", peak)) * 1024 / 1e6),
      as.list(moved)
    )
  )
}

run_tasks <- function(rows, tasks) {
  file <- write_scores(rows)
  on.exit(unlink(file))
  verbs <- c(auc_exact = "auc_exact", roc_summary = "roc_summary")
  expected <- lapply(verbs, function(verb) callr::r(measure, list("memory", verb, file))$answer)
  expected[["window query"]] <- expected$auc_exact["auc"]
  do.call(rbind, lapply(tasks, function(task) {
    run <- callr::r(measure, list(task[[1]], task[[2]], file))
    tolerance <- if (task[[2]] == "auc_exact") 0 else 1e-10
    stopifnot(all(abs(run$answer - expected[[task[[2]]]]) <= tolerance * abs(run$answer)))
    print(data.frame(engine = task[[1]], task = task[[2]], rows = rows, run$figures))
  }))
}

both_verbs <- function(engines) {
  Map(c, rep(engines, each = 2), c("auc_exact", "roc_summary"), USE.NAMES = FALSE)
}

embedded <- c(list(c("DuckDB", "window query")), both_verbs("DuckDB"), both_verbs("Arrow")[1])
results <- rbind(
  run_tasks(sizes[["embedded"]], embedded),
  run_tasks(sizes[["servers"]], both_verbs(c("PostgreSQL", "SQLite", "Spark")))
)
processor <- sub(".*: ", "", grep("^model name", readLines("/proc/cpuinfo"), value = TRUE))
results$machine <- sprintf(
  "%s, %d cores, R %s, duckdb %s", processor[1], length(processor), getRversion(),
  utils::packageVersion("duckdb")
)
utils::write.csv(results, "vignettes/figures/large-data.csv", row.names = FALSE)
