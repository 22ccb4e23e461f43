engine <- local_duckdb(environment())

test_that("no fetch exceeds the memory budget, however the scores tie", {
  withr::local_options(exactroc.memory = 1e5)
  for (shape in score_shapes[c("probability", "mostly_zero", "constant", "few", "extremes")]) {
    rows <- shaped_rows(shape, 20000)
    table <- engine$load(rows)
    expect_identical(auc_exact(table, y, s), auc_exact(rows, y, s))
    study <- study_of(table, y, s)
    ranges <- plan_ranges(study, 2000)
    sizes <- mapply(function(...) fetch_range(study, ..., NULL)$study$n, ranges$where, ranges$tied)
    expect_lt(max(sizes), 2500)
  }
})

test_that("a row that comes and goes between ranges is an error", {
  withr::local_options(exactroc.memory = 1e4)
  table <- engine$load(example_rows(1, 1000)[c("y", "z")], "passing")
  local_query_hook(function(query) {
    DBI::dbExecute(engine$con, "DELETE FROM passing WHERE z = 99")
    if (startsWith(query, "SELECT score, positive")) {
      DBI::dbExecute(engine$con, "INSERT INTO passing VALUES (1, 99)")
    }
  })
  expect_refused(auc_exact(table, y, z), "changed while")
})

test_that("narrow floats are widened exactly, and integers too wide for a double are refused", {
  withr::local_options(exactroc.memory = 1e4)
  table <- engine$load(example_rows(1, 1000)) |>
    dplyr::mutate(single = dbplyr::sql("CAST(z AS FLOAT)"),
                  wide = dbplyr::sql("CAST(patient AS BIGINT) + 9007199254740992"))
  expect_identical(auc_exact(table, y, single), auc_exact(dplyr::collect(table), y, single))
  expect_refused(auc_exact(table, y, wide), "2\\^53")
})

conform(engine)

test_that("rounding does not build up over the rows of a long range", {
  rows <- shaped_rows(score_shapes$probability, 1e6)
  table <- local_duckdb()$load(rows)
  withr::local_options(exactroc.memory = 4e7)
  expect_equal(auc_interval(table, y, s)$std_error / auc_interval(rows, y, s)$std_error, 1,
               tolerance = 1e-12)
})
