engine <- local_postgres(environment())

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

conform(engine)
