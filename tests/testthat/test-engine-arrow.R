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

test_that("partitioned Parquet datasets are read, by DuckDB where it can", {
  rows <- example_rows(1)
  rows$site[rows$site == "south"] <- "c\u00f4te d'or/sud"
  rows$some <- replace(rows$site, 1:20, NA)
  cases <- list(
    list(by = c("site", "count"), hive = TRUE, direct = TRUE),
    list(by = "some", hive = TRUE, direct = FALSE),
    list(by = "count", hive = FALSE, direct = FALSE)
  )
  sent <- NULL
  local_query_hook(function(query) sent <<- query)
  for (case in cases) {
    folder <- withr::local_tempdir()
    arrow::write_dataset(rows, folder, partitioning = case$by, hive_style = case$hive)
    partitioning <- if (case$hive) arrow::hive_partition() else case$by
    data <- arrow::open_dataset(folder, partitioning = partitioning)
    by_case <- function(data) with_reports(auc_exact(data, y, z, by = tidyselect::all_of(case$by)))
    expect_identical(by_case(data), by_case(rows))
    expect_identical(grepl("read_parquet", sent), case$direct)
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
