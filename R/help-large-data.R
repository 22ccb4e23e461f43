#' Tables in databases and files
#'
#' A table may stand for a data frame. The answer is that of the same rows in memory, or an error
#' that names the cure.
#'
#' `data` may be a [dplyr::tbl()] on DuckDB, PostgreSQL (RPostgres), Spark (sparklyr) or SQLite; an
#' Arrow dataset, table or query; or a duckplyr frame. Databases need the packages DBI, dplyr and
#' dbplyr, and Arrow data also duckdb. Nothing is created in the database.
#'
#' @section A table that fits:
#' If the columns that the call uses fit the budget, they are fetched. Every verb and option then
#' works, and R computes the expressions. One that only the engine knows keeps the rows there.
#'
#' @section A larger table:
#' DuckDB and Arrow data are streamed through files in `TMPDIR`; other engines work in SQL.
#' These verbs run, with several scores, groups and weights:
#'
#' * [auc_exact()], [auc_interval()], [auc_test()], [auc_compare()], [auc_within()], [roc_summary()]
#' * [auc_partial()], [pr_area()]; intervals need large classes, and DuckDB or Arrow
#' * [roc_points()], [pr_points()], [roc_cutoff()], [roc_metrics()], [roc_at()], [roc_gains()], a
#'   pointwise [pr_band()], and [roc_band()] in large classes
#' * [net_benefit()], [calibration_points()], [calibration_summary()], [score_summary()] and
#'   [score_compare()], for some `measures`. Regressions need the distinct scores to fit; most
#'   intervals take no sampling weights.
#'
#' The bootstrap, `cluster`, `over`, `case` and [event_by()] are refused by name. A table that
#' changes while it is read is an error.
#'
#' * `NaN`, `/`, `%%`, `%in%`, `log()`, `as.integer()`, `pmin()` and `pmax()` are as in R.
#'   `sum()`, `mean()`, `min()` and `max()` are over the whole table, and other summaries are
#'   refused. Other functions, such as `round()`, follow the engine.
#' * Sums of fractions, such as standard errors, may differ in their last digits, also between runs.
#' * Merged spellings of a label take the first in sorted order.
#' * Sampling weights may differ by a factor of 1e100, and any weights with `within` by 1e50.
#' * SQLite can't be interrupted within a statement, and its checksum can miss a change in the last
#'   digits of a score.
#'
#' @section Options:
#' * `exactroc.memory` (number): the budget in bytes, `6e8` by default. A fetched double takes 8, an
#'   integer 4, and text 8 plus its length. Past it, a call may return one point or group for every
#'   200 bytes. R and the engine need memory besides.
#' * `exactroc.fetch` (logical): `FALSE` treats every table as a larger one.
#' * `exactroc.ranges` (whole number, 2 to 2,048): the ranges into which SQL cuts the scores. Spark
#'   uses one for every million rows of the largest group, from 16 to 1,024, and other engines one.
#' * `exactroc.threads` also binds the DuckDB that reads Arrow data.
#'
#' @section Types of column:
#' | Type | As a score | As an outcome or a group |
#' |---|---|---|
#' | Floats, logicals, short decimals | yes | yes |
#' | Whole numbers | below 2^53, or 2^63 if fetched | `integer64` from 2^53, then text |
#' | Long decimals, times | unless two values are one double | text if two are one double |
#' | Dates | except on SQLite | yes |
#' | Text | numbers, if fetched | byte by byte, whatever the collation |
#' | Factors | Arrow's ordered ones | with their levels |
#' | Labelled, in Arrow | user-missing codes are `NA` | the same, with their labels |
#' | SQLite's numbers among text | `""`, `"NA"` and `"NaN"` are `NA`; no other text | the same |
#'
#' @seealso `vignette("large-data", package = "exactroc")` for how it works, and measurements.
#' @examplesIf rlang::is_installed(c("DBI", "dplyr", "dbplyr", "RSQLite"))
#' con <- DBI::dbConnect(RSQLite::SQLite())
#' DBI::dbWriteTable(con, "cars", mtcars)
#' dplyr::tbl(con, "cars") |> auc_exact(am, drat, by = vs)
#' DBI::dbDisconnect(con)
#' @name exactroc-large-data
NULL
