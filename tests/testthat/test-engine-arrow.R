engine <- local_arrow(environment())

test_that("Arrow tables, queries and CSV datasets are read", {
  rows <- example_rows(1)[c("y", "patient", "site")]
  expected <- auc_exact(rows[rows$patient > 3, ], y, patient, by = site)
  file <- withr::local_tempfile(fileext = ".csv")
  utils::write.csv(rows, file, row.names = FALSE)
  for (data in list(arrow::as_arrow_table(rows), arrow::open_csv_dataset(file))) {
    query <- dplyr::group_by(dplyr::filter(data, patient > 3), site)
    expect_identical(auc_exact(query, y, patient), expected)
  }
})

test_that("a stream that can be read only once is refused", {
  expect_refused(auc_exact(arrow::as_record_batch_reader(example_rows(1)), y, z), "more than once")
})

test_that("DuckDB drops NaN that a Parquet file's statistics do not mention", {
  withr::local_options(exactroc.memory = 1e4)
  rows <- example_rows(1, 1000)
  rows$z[c(3, 500)] <- NaN
  file <- withr::local_tempfile(fileext = ".parquet")
  arrow::write_parquet(rows[order(rows$s), ], file, chunk_size = 50)
  table <- dplyr::tbl(local_duckdb()$con, dbplyr::sql(sprintf("FROM read_parquet('%s')", file)))
  expect_identical(auc_exact(table, y, z, na_rm = TRUE), auc_exact(rows, y, z, na_rm = TRUE))
})

conform(engine)
