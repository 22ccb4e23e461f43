engine <- local_sqlite(environment())
withr::local_options(exactroc.fetch = FALSE)

test_that("a server sends summaries, not rows", {
  table <- engine$load(example_rows(1, 5000))
  sent <- character()
  local_query_hook(function(query) sent <<- c(sent, query))
  roc_summary(table, y, z)
  roc_cutoff(table, y, z)
  roc_points(table, y, z, max_points = 10)
  roc_gains(table, y, z)
  roc_at(table, y, z, specificity = 0.9)
  auc_compare(table, y, c(s, z))
  auc_within(table, y, z, within = patient)
  expect_lte(max(vapply(sent, function(query) nrow(DBI::dbGetQuery(engine$con, query)), 0)), 10)
})

test_that("text in a numeric column is refused, not read as zero", {
  table <- engine$load(example_rows(1), "mixed")
  DBI::dbExecute(engine$con, "UPDATE mixed SET z = 'n/a' WHERE rowid = 3")
  expect_refused(auc_exact(table, y, z), "holds text")
  expect_refused(auc_exact(table, y, s, weights = z), "non-negative")
  expect_refused(auc_exact(table, z > 0, s), "`z` holds text")
  expect_refused(auc_exact(table, y, c(twice = 2 * z)), "`z` holds text")
  expect_refused(auc_within(table, y, s, within = z), "`z` holds text")
})

test_that("an AUC within strata that separate perfectly is exactly 1", {
  rows <- example_rows(2, 400)
  rows$z <- rows$y + stats::plogis(rows$z)
  table <- engine$load(rows)
  for (average in c("pairs", "equal", "rows", "cases")) {
    result <- auc_within(table, y, c(z, low = -z), within = patient, weights = w, average = average)
    expect_identical(result$auc, c(1, 0))
  }
})

test_that("more scores are compared than one statement can hold", {
  skip_on_cran()
  rows <- example_rows(1, 60)[c("y", "site", "count")]
  rows[paste0("v", 1:63)] <- withr::with_seed(1, matrix(stats::rnorm(60 * 63), 60))
  same <- comparer(engine, rows)
  same(auc_compare, y, v1:v63, by = c(north = site == "north"), tolerance = 1e-10)
  same(auc_compare, y, v1:v41, within = count, tolerance = 1e-10)
})

test_that("numbers reach SQLite to the last bit", {
  numbers <- c(0.1, -1 / 3, 5e-324, .Machine$double.xmax, 1 + 2^-52, 2^62, 0, -Inf)
  query <- paste("SELECT", sql_list(sql_number(numbers, sqlite_dialect())))
  expect_identical(unlist(DBI::dbGetQuery(engine$con, query), use.names = FALSE), numbers)
})

test_that("columns are named as in memory", {
  rows <- example_rows(1)
  same <- comparer(engine, rows)
  chosen <- list(truth = "y")
  least <- 3
  same(auc_exact, y, c(first = s, tidyselect::starts_with("z")), by = c(place = site))
  same(auc_exact, chosen$truth, z, weights = tidyselect::all_of("count"))
  same(auc_exact, count >= least & site %in% c("north", "east"), z, weights = as.double(count))
  table <- engine$load(rows)
  expect_refused(auc_exact(table, outcome, z), "outcome")
  expect_refused(auc_exact(table, y, absent), "absent")
  expect_refused(auc_exact(table, y, z, weights = 1), "in the database")
  expect_refused(auc_exact(table, rows$y, z), "in the database")
  expect_refused(auc_exact(dplyr::group_by(table, site), y, z, by = count), "already grouped")
})

test_that("columns of a query may differ only in case", {
  same <- comparer(engine, example_rows(1))
  same(auc_exact, y, c(z, Z), prepare = function(data) dplyr::mutate(data, Z = -z))
})

test_that("what needs the rows says so", {
  table <- engine$load(example_rows(1))
  expect_refused(auc_interval(table, y, z, method = "bootstrap"), "in memory")
  expect_refused(auc_interval(table, y, z, cluster = patient), "in memory")
  expect_refused(auc_exact(dbplyr::lazy_frame(y = 1, z = 1), y, z), "not supported")
})

conform(engine)
