# Times the engines, counts what each one moves into R, and checks every answer against the same
# rows in memory. Writes vignettes/figures/large-data.csv, which the vignette on large data reads.
#
# Usage, on Linux, from the top of the checkout (.ci/engines starts PostgreSQL and Spark):
#   bash .ci/engines Rscript bench/large-data.R [rows for Parquet = 1e8] [rows for servers = 1e5]
#
# Above 2e8 rows the answers are checked against one another instead. With 0 rows for servers they
# are left out, and .ci/engines is not needed. A Parquet row takes 35 bytes of disk at most.

sizes <- c(embedded = 1e8, servers = 1e5)
given <- as.double(commandArgs(trailingOnly = TRUE))
sizes[seq_along(given)] <- given
budgets <- c(default = 6e8, small = 1e8)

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

# Runs in a process of its own, so that its peak memory is that of these tasks.
measure <- function(engine, tasks, file, budget) {
  options(exactroc.memory = budget)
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
  moved <- NULL
  count <- function(found) {
    bytes <- vapply(found, function(x) {
      if (is.character(x)) sum(nchar(x, "bytes")) else length(x) * if (is.double(x)) 8 else 4
    }, 0)
    moved <<- moved + c(1, nrow(found), sum(bytes))
    found
  }
  suppressMessages(trace("run_query", exit = as.call(list(count, quote(returnValue()))),
                         where = asNamespace("exactroc"), print = FALSE))
  scan <- function() {
    query <- sprintf("SELECT SUM(clicked), SUM(p) FROM '%s'", file)
    DBI::dbGetQuery(dbplyr::remote_con(data), query)
  }
  # Loading packages is no part of a task, and nor is the scan's first reading of the file.
  exactroc::auc_exact(utils::head(datasets::mtcars), "am", "mpg")
  if ("scan" %in% tasks) scan()
  lapply(tasks, function(task) {
    moved <<- c(queries = 0, rows_moved = 0, bytes_moved = 0)
    time <- system.time(result <- switch(task,
      scan = count(scan())[0],
      auc_compare = exactroc::auc_compare(data, "clicked", c("rival", "p")),
      getExportedValue("exactroc", task)(data, "clicked", "p")
    ))
    peak <- grep("^VmHWM", readLines("/proc/self/status"), value = TRUE)
    list(
      answer = unlist(Filter(is.double, as.list(result))),
      figures = data.frame(
        engine = engine, task = task, budget_mb = budget / 1e6,
        seconds = round(time[["elapsed"]], 2), cpu_seconds = round(sum(time[1:2]), 2),
        peak_mb = round(as.double(gsub("\\D", "", peak)) * 1024 / 1e6), as.list(moved)
      )
    )
  })
}

run <- function(engine, tasks = "auc_exact", budget = "default") {
  list(engine = engine, tasks = tasks, budget = budgets[[budget]])
}

run_all <- function(rows, ...) {
  runs <- list(...)
  verbs <- setdiff(unlist(lapply(runs, `[[`, "tasks")), "scan")
  file <- write_scores(rows, rival = "auc_compare" %in% verbs)
  on.exit(unlink(file))
  results <- function(run) {
    stats::setNames(callr::r(measure, c(run, file = file)), run$tasks)
  }
  expected <- if (rows <= 2e8) lapply(results(run("memory", verbs)), `[[`, "answer") else list()
  figures <- lapply(unlist(lapply(runs, results), recursive = FALSE), function(found) {
    task <- found$figures$task
    if (is.null(expected[[task]])) expected[[task]] <<- found$answer
    tolerance <- if (task == "auc_exact") 0 else 1e-9
    stopifnot(isTRUE(all.equal(found$answer, expected[[task]], tolerance = tolerance)))
    cbind(rows = rows, found$figures)
  })
  print(do.call(rbind, unname(figures)))
}

large <- sizes[["embedded"]]
both <- c("auc_exact", "auc_compare")
results <- rbind(
  run_all(large, run("DuckDB", "scan"), run("DuckDB"), run("DuckDB", budget = "small"),
          run("Arrow")),
  run_all(large / 10, run("DuckDB", budget = "small")),
  run_all(large / 50, run("Arrow", "auc_compare", "small")),
  if (sizes[["servers"]] > 0) {
    run_all(sizes[["servers"]], run("PostgreSQL", both), run("SQLite", both), run("Spark", both))
  }
)
processor <- sub(".*: ", "", grep("^model name", readLines("/proc/cpuinfo"), value = TRUE))
results$machine <- sprintf(
  "%s, %d cores, R %s, duckdb %s", processor[1], length(processor), getRversion(),
  utils::packageVersion("duckdb")
)
utils::write.csv(results, "vignettes/figures/large-data.csv", row.names = FALSE)

ratio <- function(label, over, under) {
  cat(sprintf("%s: %.1f times as long (%.1f times the CPU), with a peak of %.0f MB\n", label,
              over$seconds / under$seconds, over$cpu_seconds / under$cpu_seconds, over$peak_mb))
}
ratio("Ten times the rows, in 100 MB", results[3, ], results[5, ])
ratio("auc_exact() against DuckDB's scan", results[2, ], results[1, ])
