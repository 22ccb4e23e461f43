# Calibration and net benefit on a table must be what they are in memory.

withr::local_options(exactroc.fetch = FALSE)
engines <- list(SQLite = local_sqlite, DuckDB = local_duckdb, PostgreSQL = local_postgres)

for (name in names(engines)) {
  test_that(paste(name, "validates a model"), {
    engine <- engines[[name]]()
    rows <- risk_rows(900, digits = 3)
    rows$q[1:30] <- NA
    rows$g[31:90] <- NA
    rows$g[1:5] <- "no q"
    rows$percent <- 100 * rows$p
    same <- comparer(engine, rows)
    verbs <- validation_verbs()
    same(verbs$spline, "y", c("p", "q"), by = "g", weights = "copies", weight_type = "frequency",
         level = 0.9, tolerance = 1e-10)

    # The tally no longer fits, so it is read in ranges.
    withr::local_options(exactroc.memory = 8e4)
    same(verbs$isotonic, "y", "p", by = "g", level = 0.9, tolerance = 1e-12)
    same(verbs$isotonic, "y", "q", weights = "w", tolerance = 1e-12)
    same(verbs$bins, "y", "p", level = 0.9, tolerance = 1e-12)
    same(verbs$bins, "y", "q", by = "g", weights = "w", tolerance = 1e-12)
    table <- engine$load(rows)
    expect_error(calibration_summary(table, "y", "p"), "Round", class = "exactroc_error")
    expect_error(net_benefit(table, "y", "percent"), "percentages")
  })
}

test_that("a table without rows gives what a data frame does", {
  same <- comparer(local_sqlite(), risk_rows(20))
  for (verb in validation_verbs()) {
    same(verb, "y", "p", level = 0.9, prepare = function(data) dplyr::filter(data, .data$w < 0))
  }
})

test_that("what needs the rows is refused, and clusters before any row is read", {
  table <- local_sqlite()$load(risk_rows(20))
  for (verb in validation_verbs()) {
    expect_error(verb(table, y, p, weights = w, weight_type = "sampling", level = 0.9),
                 "rows in memory")
  }
  local_query_hook(function(query) if (!grepl("0 = 1", query)) stop("read the rows"))
  for (verb in validation_verbs()) {
    expect_error(verb(table, y, p, cluster = id, level = 0.9), "rows in memory")
  }
})
