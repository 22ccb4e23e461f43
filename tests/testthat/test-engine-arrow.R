engine <- local_arrow(environment())
withr::local_options(exactroc.fetch = FALSE)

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

test_that("a folder above a dataset is not one of its columns", {
  rows <- example_rows(1)
  for (partitioning in list(character(), "count", "site")) {
    folder <- file.path(withr::local_tempdir(), "site=all", "Z=0")
    arrow::write_dataset(rows, folder, partitioning = partitioning)
    expect_identical(auc_exact(arrow::open_dataset(folder), y, z, by = site),
                     auc_exact(rows, y, z, by = site))
  }
})

test_that("columns may differ only in case, and a query may replace one", {
  rows <- example_rows(1)
  rows$Z <- -rows$z
  expect_identical(auc_exact(engine$load_files(rows), y, c(z, Z)), auc_exact(rows, y, c(z, Z)))
  swap <- function(data) dplyr::mutate(data, count = 4L - count, y = 1 - y)
  expect_identical(auc_exact(swap(arrow::as_arrow_table(rows)), y, Z, weights = count),
                   auc_exact(swap(rows), y, Z, weights = count))
})

test_that("factors keep their levels, and weights their class", {
  skip_if_not_installed("hardhat")
  rows <- example_rows(1)
  rows$grade <- cut(rows$z, 3, c("low", "100%s", "high"), ordered_result = TRUE)
  rows$site <- factor(rows$site, c("south", "north"))
  rows$count <- hardhat::frequency_weights(rows$count)
  for (load in list(engine$load, engine$load_files, arrow::as_arrow_table)) {
    same <- comparer(list(load = load), rows)
    same(roc_points, y, grade)
    same(auc_compare, grade >= "100%s", s, between = site, weights = count, tolerance = 1e-10)
  }
  files <- c(withr::local_tempfile(), withr::local_tempfile())
  arrow::write_parquet(rows, files[[1]])
  rows$grade <- ordered(rows$grade, rev(levels(rows$grade)))
  arrow::write_parquet(rows, files[[2]])
  expect_refused(auc_exact(arrow::open_dataset(files), y, grade), "different levels")
})

test_that("our own DuckDB keeps to the threads, and to the temporary folder", {
  withr::local_options(exactroc.threads = 1)
  con <- private_duckdb(environment())
  setting <- function(name) DBI::dbGetQuery(con, sprintf("SELECT current_setting('%s')", name))[[1]]
  expect_equal(setting("threads"), 1)
  expect_identical(normalizePath(dirname(setting("temp_directory"))), normalizePath(tempdir()))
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
