# Lists and plain tables.

# A copy of a list, with some fields replaced.
changed <- function(part, ...) {
  fields <- list(...)
  part[names(fields)] <- fields
  part
}

without_nulls <- function(parts) {
  parts <- unclass(parts)
  kept <- logical(length(parts))
  for (i in seq_along(parts)) kept[[i]] <- !is.null(parts[[i]])
  parts[kept]
}

numbered <- function(prefix, values) {
  rlang::set_names(values, sprintf("%s%d", prefix, seq_along(values)))
}

# The columns that are not NULL, under names that cannot clash.
key_table <- function(columns, rows = NULL) {
  table <- vctrs::new_data_frame(numbered("key", without_nulls(unname(columns))))
  if (is.null(rows)) table else vctrs::vec_slice(table, rows)
}
