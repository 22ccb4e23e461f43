# Grouping a result. dplyr rebuilds a grouped table at every step, without the classes and
# attributes that it does not know. The class `exactroc_grouped` puts them back, and leaves the
# methods of results that are not grouped as fast as a tibble's.

# `table` as a result of the kind of `template`.
restore_result <- function(table, template) {
  if (!is.data.frame(table)) {
    return(table)
  }
  with_result_class(table, result_kinds(template), stored_settings(template))
}

with_result_class <- function(table, kinds, settings) {
  grouped <- if (inherits(table, c("grouped_df", "rowwise_df"))) "exactroc_grouped"
  others <- class(table)[!startsWith(class(table), "exactroc_")]
  attr(table, "exactroc") <- settings
  class(table) <- c(grouped, kinds, "exactroc_result", others)
  table
}

# nolint start: object_name, object_length. These are methods of other packages' generics.

#' @exportS3Method dplyr::group_by
group_by.exactroc_result <- function(.data, ...) {
  restore_result(NextMethod(), .data)
}

#' @exportS3Method dplyr::rowwise
rowwise.exactroc_result <- function(data, ...) {
  restore_result(NextMethod(), data)
}

#' @exportS3Method dplyr::ungroup
ungroup.exactroc_grouped <- function(x, ...) {
  restore_result(NextMethod(), x)
}

#' @exportS3Method dplyr::dplyr_row_slice
dplyr_row_slice.exactroc_grouped <- function(data, i, ...) {
  restore_result(NextMethod(), data)
}

#' @exportS3Method dplyr::dplyr_col_modify
dplyr_col_modify.exactroc_grouped <- function(data, cols) {
  restore_result(NextMethod(), data)
}

#' @exportS3Method vctrs::vec_restore
vec_restore.exactroc_grouped <- function(x, to, ...) {
  restore_result(NextMethod(), to)
}

# nolint end

#' @export
`[.exactroc_grouped` <- function(x, ...) {
  restore_result(NextMethod(), x)
}

#' @export
`[<-.exactroc_grouped` <- function(x, ..., value) {
  restore_result(NextMethod(), x)
}

#' @export
`[[<-.exactroc_grouped` <- function(x, ..., value) {
  restore_result(NextMethod(), x)
}

#' @export
`$<-.exactroc_grouped` <- function(x, name, value) { # nolint: object_name.
  restore_result(NextMethod(), x)
}

#' @export
`names<-.exactroc_grouped` <- function(x, value) { # nolint: object_name.
  restore_result(NextMethod(), x)
}
