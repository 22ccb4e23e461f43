engine <- local_postgres(environment())
withr::local_options(exactroc.fetch = FALSE)

test_that("a connection that the server ends is an error", {
  other <- local_postgres()
  table <- other$load(example_rows(1))
  process <- DBI::dbGetQuery(other$con, "SELECT pg_backend_pid() AS id")$id
  local_query_hook(function(query) {
    if (grepl("AS score", query)) {
      DBI::dbGetQuery(engine$con, sprintf("SELECT pg_terminate_backend(%d, 5000)", process))
    }
  })
  expect_refused(auc_exact(table, y, z), "could not read")
})

test_that("every digit arrives whatever the session's setting, which is left as it was", {
  other <- local_postgres()
  same <- comparer(other, data.frame(y = c(0, 1, 0, 1), z = 1 + 1:4 * 2^-52))
  DBI::dbExecute(other$con, "SET extra_float_digits = 0")
  same(roc_points, y, z)
  expect_refused(auc_exact(other$load(data.frame(y = 1:3, z = 1)), y, z), "two labels")
  expect_identical(DBI::dbGetQuery(other$con, "SHOW extra_float_digits")[[1]], "0")
})

test_that("narrow floats and padded decimals are read as the driver reads them", {
  engine$load(example_rows(1), "padded")
  table <- engine$select(c(
    y = "y", z = "CAST(count / 10.0 + 0.5 AS REAL)",
    g = "ROUND(CAST(1 + patient % 2 AS NUMERIC), count)"
  ), "padded")
  metrics <- function(data) roc_metrics(data, y, z, threshold = 0.7, by = g)
  expect_identical(metrics(table), metrics(dplyr::collect(table)))
})

test_that("a paired comparison joins no rows by nested loops", {
  table <- engine$load(example_rows(1))
  plan <- NULL
  local_query_hook(function(query) {
    if (grepl("exactroc_units", query)) {
      plan <<- DBI::dbGetQuery(engine$con, paste("EXPLAIN", query))[[1]]
    }
  })
  auc_compare(table, y, c(s, z), by = site)
  expect_length(grep("(Hash|Merge) Full Join", plan), 3)
})

test_that("Redshift is not taken for PostgreSQL", {
  expect_refused(connection_dialect(methods::new("RedshiftConnection")), "not supported")
})

conform(engine)
