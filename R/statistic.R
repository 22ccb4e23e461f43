# A statistic is a few numbers from a cell's tally. Everything about one stands in its constructor.
#
# * `kind`, `...`: what a StatisticKind in src/ reads. `columns`: names for its numbers.
# * `merge(ranges, pairs)`: for tables, its columns by cell, from a row for each cell and range of
#   scores and from the cells' pairs. Without it, the statistic needs the rows in memory.
# * `parts`: the statistics that each range must give for that; by default, itself.
# * `sql(study)`: for servers, `layers` of columns to add to curve_query(), each built on the last,
#   and the `totals` of a range.
statistic <- function(kind, columns, ..., merge = NULL, parts = NULL, sql = NULL) {
  list(kind = kind, columns = columns, merge = merge, parts = parts, sql = sql, ...)
}

statistic_columns <- function(statistics) {
  columns <- NULL
  for (one in statistics) columns <- c(columns, one$columns)
  columns
}

range_statistics <- function(statistics) {
  unlist(lapply(statistics, function(one) one$parts %||% list(one)), recursive = FALSE)
}

# A `merge` for `columns` that add up over ranges.
added_over_ranges <- function(columns) {
  function(ranges, pairs) lapply(ranges[columns], sum_by, ranges$cell, length(pairs$auc))
}

# From numbers laid out cell by cell to a list of `columns`.
value_columns <- function(values, columns) {
  if (length(values) == length(columns)) {
    return(`names<-`(as.vector(values, "list"), columns))
  }
  dim(values) <- c(length(columns), length(values) / length(columns))
  `names<-`(lapply(seq_along(columns), function(i) values[i, ]), columns)
}
