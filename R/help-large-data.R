#' Data that do not fit in memory
#'
#' `data` may be a [dplyr::tbl()] on DuckDB, PostgreSQL (RPostgres), Spark (sparklyr) or SQLite, or
#' an Arrow dataset, table or query. Pair counts, and so the AUC, are exactly those of the same rows
#' in memory. Databases need the packages DBI, dplyr and dbplyr; Arrow data also need duckdb.
#'
#' @section What runs where the rows are:
#' [auc_exact()], [auc_interval()], [roc_summary()], [roc_points()], [roc_metrics()],
#' [roc_cutoff()], [pr_points()], [pr_area()] and [auc_partial()], with several scores, groups and
#' weights. Other verbs, the bootstrap and `cluster` need the rows in memory, and say so.
#'
#' DuckDB and Arrow hand ordered ranges of scores to the C++ core, one at a time, with a progress
#' bar on long runs. PostgreSQL, Spark and SQLite do the work themselves and send summaries. On
#' Spark each range is a partition of its own.
#'
#' Only `SELECT` statements are sent. The table is read several times, and its counts and a checksum
#' are compared before and after: a table that changes, or a connection that drops, is an error.
#'
#' @section Options:
#' * `exactroc.memory` (number): the budget in bytes, `6e8` by default. It sets the size of a
#'   streamed range, so a larger budget means fewer passes. R and the engine need their own memory
#'   besides. It also limits a call to one point of a whole curve, or one group and label, per 200
#'   bytes; a longer curve asks for `max_points`.
#' * `exactroc.ranges` (whole number, 2 to 2,048): the ranges into which a server cuts the scores.
#'   By default PostgreSQL and SQLite use one, and Spark one for every million rows of the largest
#'   group, from 16 to 1,024.
#'
#' @section Differences from data frames:
#' * Scores are numbers, logicals or, except on SQLite, dates and times. They are read as doubles.
#'   Text, factors and integers of 2^53 or more are errors.
#' * An expression for `truth` or `weights` is translated by dbplyr and follows the engine's rules,
#'   except that `NaN` is missing, numbers keep all their digits and `/` does not truncate.
#' * Groups have the type that the driver gives them, so Arrow's factors come back as text.
#' * Sums of fractions, such as standard errors, average precision and anything with fractional
#'   weights, are added in another order. Their last digits may differ, also from run to run.
#' * The budget does not bind Arrow's own scanner, which reads ahead freely. It reads Arrow queries
#'   and all datasets but plain local Parquet files. If memory is short, give DuckDB the files.
#' * Merged spellings of a label take the first in sorted order, since a table's rows have none.
#' * Sampling weights may differ by a factor of at most 1e100.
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
