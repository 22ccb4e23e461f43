#' Data that do not fit in memory
#'
#' `data` may be a [dplyr::tbl()] on DuckDB, PostgreSQL (RPostgres), Spark (sparklyr) or SQLite; an
#' Arrow dataset, table or query; or a duckplyr frame that keeps its rows in DuckDB. The answer is
#' that of the same rows in memory, with the same pair counts, or an error that names the column and
#' the cure. Databases need the packages DBI, dplyr and dbplyr; Arrow data also need duckdb.
#'
#' @section Which verb runs where:
#' Each takes several scores, groups and weights.
#'
#' | Verb | DuckDB, Arrow | PostgreSQL, Spark, SQLite |
#' |---|---|---|
#' | [auc_exact()], [auc_interval()], [auc_test()], [roc_summary()] | streamed | SQL |
#' | [auc_partial()], [pr_area()], without an interval | streamed | SQL |
#' | [roc_points()], [pr_points()], [roc_cutoff()], [roc_gains()] | streamed | SQL |
#' | [roc_at()], pointwise [pr_band()] | streamed | SQL |
#' | [roc_metrics()] at given thresholds, [net_benefit()] | SQL | SQL |
#' | [auc_compare()], `between` groups | streamed | SQL |
#' | [auc_compare()], paired | SQL, past the budget | SQL |
#' | [auc_within()], [auc_compare()] with `within` | SQL | SQL |
#' | [calibration_points()], [calibration_summary()] | tally | tally |
#' | Other verbs; the bootstrap, `cluster`, [event_by()] | refused | refused |
#'
#' * **Streamed**: ordered ranges of scores go through the C++ core, one at a time. Rows that
#'   outgrow the budget are read once, and dealt into files in [tempdir()].
#' * **SQL**: the engine does the work, within its own limit on memory, and sends summaries.
#' * **Tally**: the engine sends each distinct score's counts, a range at a time. The spline and
#'   [calibration_summary()] need them all within the budget.
#' * **Refused**, before a row is read: call [dplyr::collect()] first. So are the intervals of net
#'   benefit and calibration with sampling weights.
#'
#' Nothing is created in the database. Temporary files go away when the call ends, also by an error
#' or an interrupt. The table's counts and a checksum are compared before and after: a table that
#' changes, or a connection that drops, is an error.
#'
#' @section Options:
#' * `exactroc.memory` (number): the budget in bytes, `6e8` by default. It sets the size of a
#'   streamed range. R and the engine need their own memory besides. It also limits a call to one
#'   point of a whole curve, or one group and label, per 200 bytes; a longer curve asks for
#'   `max_points`. The strata of `within` may be any number.
#' * `exactroc.ranges` (whole number, 2 to 2,048): the ranges into which SQL cuts the scores. By
#'   default Spark uses one for every million rows of the largest group, from 16 to 1,024, and other
#'   engines use one.
#' * `exactroc.threads` also binds the DuckDB that reads Arrow data. Its memory limit is the budget,
#'   but at least 250 MB a thread.
#'
#' @section Types of column:
#' | Type | As a score | As an outcome or a group |
#' |---|---|---|
#' | Floats, logicals, short decimals | yes | yes |
#' | Whole numbers | below 2^53 | yes; `integer64` from 2^53, and text beyond that type |
#' | Long decimals, times | unless two values are one double | yes; text if two are one double |
#' | Dates | yes, except on SQLite | yes |
#' | Text | no | byte by byte, whatever the collation |
#' | Factors | Arrow's ordered ones | with their levels |
#' | Labelled, in Arrow | user-missing codes are `NA` | the same, with their labels |
#' | SQLite's numbers among text | `""`, `"NA"` and `"NaN"` are `NA`; no other text | the same |
#'
#' @section Differences from data frames:
#' * An expression is translated by dbplyr. `NaN`, the digits of numbers, `/`, `%%`, `%in%`,
#'   `log()`, `as.integer()`, `pmin()` and `pmax()` mean what they do in R. `sum()`, `mean()`,
#'   `min()` and `max()` are over the whole table, and other summaries are refused. Any other
#'   function, such as `round()`, follows the engine's rules.
#' * Sums of fractions, such as standard errors, average precision and anything with fractional
#'   weights, are added in another order. Their last digits may differ, also from run to run.
#' * The budget does not bind Arrow's own scanner, which reads ahead freely. It reads Arrow queries,
#'   the levels of factors, and all datasets but plain local Parquet files. If memory is short, give
#'   DuckDB the files.
#' * Merged spellings of a label take the first in sorted order, since a table's rows have none.
#' * Sampling weights may differ by a factor of at most 1e100, and any weights with `within` by
#'   1e50.
#' * On Spark, the distinct scores of one stratum of `within` go to one task. A paired
#'   comparison relies on Spark's adaptive execution, its default, to spread a very common score.
#' * SQLite has no hash function, and its checksum can miss a change in the last digits of a score.
#'
#' @seealso `vignette("large-data", package = "exactroc")` for measurements.
#' @examplesIf rlang::is_installed(c("DBI", "dplyr", "dbplyr", "RSQLite"))
#' con <- DBI::dbConnect(RSQLite::SQLite())
#' DBI::dbWriteTable(con, "cars", mtcars)
#' dplyr::tbl(con, "cars") |> auc_exact(am, drat, by = vs)
#' dplyr::tbl(con, "cars") |> roc_points(am, drat, max_points = 5)
#' DBI::dbDisconnect(con)
#' @name exactroc-large-data
NULL
