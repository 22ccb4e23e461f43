# Groups of rows.

# For a named list of columns: the sorted distinct `keys`, the rows group by group (`order`), and
# the groups' bounds in that order (`starts`). The last two count from 0, for the C++ core. With
# any column, `of_row` gives each row's group and `first_rows` each group's first row; for
# `families` see src/core/input/families.h.
group_rows <- function(columns, n) {
  if (length(columns) == 0) {
    return(one_group)
  }
  table <- vctrs::new_data_frame(columns, n = as.integer(n))
  with_exactroc_errors(
    {
      rank_groups <- function(rows) group_ranks(vctrs::vec_slice(table, rows + 1L))
      as_integers <- all(vapply(columns, sorts_as_integers, NA))
      groups <- native(cpp_group_rows(lapply(columns, as_words), rank_groups, as_integers,
                                      machine()))
    },
    "Can't group by {.var {names(columns)}}.",
    "column"
  )
  groups$keys <- vctrs::vec_slice(table, groups$first_rows)
  groups
}

one_group <- list(keys = vctrs::new_data_frame(n = 1L), order = NULL, starts = NULL)

# Dense ranks in the C locale, with NA last.
group_ranks <- function(table) {
  vctrs::vec_rank(table, ties = "dense", incomplete = "rank", na_value = "largest")
}

# Any other class may have an order of its own.
sorts_as_integers <- function(column) {
  class(column)[[1]] %in% c("integer", "logical", "factor", "ordered")
}

as_words <- function(column) {
  simple <- typeof(column) %in% c("logical", "integer", "double", "character")
  if (simple && is.null(dim(column)) && !isS4(column)) column else vctrs::vec_group_id(column)
}

# For each row, the number of its group. `groups` has `order` and `starts`.
group_ids <- function(groups, n) {
  if (length(groups$of_row) == n) {
    return(as.integer(groups$of_row))
  }
  ids <- rep(1L, n)
  if (!is.null(groups$order)) {
    ids[groups$order + 1L] <- rep.int(seq_along(groups$starts[-1]), diff(groups$starts))
  }
  ids
}

# Text such as `site = "north"` for rows of `keys`.
show_groups <- function(keys) {
  shown <- Map(function(column, name) {
    text <- if (is.atomic(column) && is.null(dim(column))) as.character(column) else format(column)
    paste(name, "=", if (is.numeric(column)) text else show_text(text))
  }, keys, names(keys))
  do.call(paste, c(unname(shown), sep = " & "))
}
