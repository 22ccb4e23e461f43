engine <- local_sqlite(environment())
rows <- example_rows(1)
table <- engine$load(rows)
same <- comparer(engine, rows)

test_that("only the columns that the call uses are fetched, however it names them", {
  fetched <- function(...) {
    verb <- function(truth, score, weights = NULL, by = NULL, data = table) {
      data <- fetch_if_fits(capture_call(environment()), environment())$data
      names(data)[lengths(data) > 0]
    }
    verb(...)
  }
  name <- "z"
  chosen <- list(truth = "y")
  expect_setequal(fetched(y, z), c("y", "z"))
  expect_setequal(fetched(!y, c(low = -z), weights = "w"), c("y", "z", "w"))
  expect_setequal(fetched(chosen$truth, .data[[name]] * .data$s), c("y", "z", "s"))
  expect_setequal(fetched(y, tidyselect::all_of(name), by = c(odd = patient %% 2)),
                  c("y", "z", "patient"))
  expect_setequal(fetched(y, z, data = dplyr::group_by(table, site)), c("y", "z", "site"))
})

test_that("selections mean what they do among all the columns", {
  same(auc_exact, !!match("y", names(rows)), !!match("z", names(rows)))
  same(auc_exact, y, -c(site, patient), weights = w)
  same(auc_exact, y, tidyselect::where(is.double))
  same(auc_exact, y, tidyselect::last_col(2), by = site)
})

test_that("the columns of a model of censoring are fetched, however they are named", {
  skip_if_not_installed("survival")
  uno <- function(data, ...) {
    c_index(data, survival::Surv(w, y), z, method = "uno", horizon = 1, ...)
  }
  name <- "site"
  same(uno, censoring = site)
  same(uno, censoring = name)
  same(uno, censoring = c(site, count))
  same(uno, censoring = data.frame(site, log(patient)))
  same(uno, censoring = tidyselect::starts_with("pat"))
  same(uno, censoring_weights = 1 + count)
  same(c_compare, survival::Surv(w, y), c(z, s), method = "uno", horizon = 1, censoring = site)
  expect_refused(uno(table, censoring = rev(rows$site)), "value in R")
  expect_refused(uno(table, censoring_weights = count + rows$w), "no order")
})

test_that("the bootstrap draws as it does in memory", {
  same(function(...) withr::with_seed(1, roc_band(...)), y, z, times = 200, n = 5)
})

test_that("a table with no rows is fetched too", {
  same(auc_exact, y, z, by = site, prepare = function(data) dplyr::filter(data, .data$w < 0))
})

test_that("a vector in R is never matched with a table's rows", {
  expect_refused(auc_exact(table, rows$y, z), "value in R")
  expect_refused(auc_exact(table, y, stats::rnorm(nrow(rows))), "value in R")
  expect_refused(auc_pairs(table, y, z + rows$s), "no order")
})

test_that("an expression that only the engine knows is computed there", {
  expected <- auc_exact(rows, y, z)$auc
  expect_identical(auc_exact(table, y, c(v = ifnull(z, 0)))$auc, expected)
  expect_identical(auc_exact(table, y, c(v = z + !!dbplyr::sql("0")))$auc, expected)
  expect_identical(auc_exact(table, y, c(v = if (w > 0) z else 0))$auc, expected)
  expect_refused(auc_pairs(table, y, ifnull(z, 0)), "ifnull")
})

test_that("the budget counts text by its length, and is checked before any row is sent", {
  long <- engine$load(transform(rows, site = strrep(site, 100)))
  withr::local_options(exactroc.memory = 2e4)
  same(auc_pairs, y, z, by = site)
  local_query_hook(function(query) expect_lte(nrow(DBI::dbGetQuery(engine$con, query)), 1))
  expect_refused(auc_pairs(long, y, z, by = site), "This function.*exactroc.memory")
})

test_that("a refusal names the argument that needs the rows", {
  withr::local_options(exactroc.fetch = FALSE)
  expect_refused(auc_interval(table, y, z, cluster = patient), "`cluster`.*exactroc.fetch")
  expect_refused(auc_exact(table, event_by(survival::Surv(w, y), 1), z), "`truth`")
  withr::local_options(exactroc.fetch = "no")
  expect_refused(auc_exact(table, y, z), "exactroc.fetch")
})

test_that("rows that arrive between the count and the fetch are an error", {
  growing <- engine$load(rows, "growing")
  local_query_hook(function(query) {
    if (grepl("LIMIT", query)) DBI::dbAppendTable(engine$con, "growing", rows[1, ])
  })
  expect_refused(auc_exact(growing, y, z), "changed while")
})
