# `case` says which rows are of one subject. Here they are checked, and paired across `between`.
# `columns` are those of with_parts(), with row_number_column() as `numbered`. `type` is that of
# read_over_type().

slice_columns <- function(columns, rows) {
  lists <- intersect(c("by", "over"), names(columns))
  single <- intersect(c("truth", "weights", "cluster", "between", "case", "numbered"),
                      names(columns))
  columns[lists] <- lapply(columns[lists], function(keys) {
    if (!is.null(keys)) lapply(keys, vctrs::vec_slice, rows)
  })
  columns[single] <- lapply(columns[single], reorder_values, rows)
  changed(columns, scores = lapply(columns$scores, reorder_values, rows))
}

check_complete <- function(values, name, arg) {
  unknown <- which(vctrs::vec_detect_missing(mask_user_missing(values)))
  if (length(unknown) > 0) {
    stop_design(c(
      "{.arg {arg}} {.var {name}} is missing in {length(unknown)} row{?s}, first in row
       {unknown[[1]]}.",
      i = "Fill it in, or remove those rows."
    ))
  }
}

# The columns that make a row's group, with only the first `depth` of `over`.
group_columns <- function(columns, depth = length(columns$over)) {
  left_out <- names(columns$over)[seq_along(columns$over) > depth]
  c(columns$by[!names(columns$by) %in% left_out], list(own_horizons(columns$truth)))
}

# A row of the first `case` that has several values of `values` in one of the `groups`, or NULL.
first_split_case <- function(groups, case, values) {
  first_split(key_table(c(groups, list(case))), values)
}

show_case <- function(case, row) {
  show_groups(rlang::set_names(list(vctrs::vec_slice(case$values, row)), case$name))
}

check_cases <- function(columns, type) {
  case <- columns$case
  if (!is.null(case)) {
    check_complete(case$values, case$name, "case")
    check_each_case_once(columns, type)
    # An outcome may have been imputed, and centres often number their own patients.
    depth <- if (isTRUE(type$name %in% c("imputations", "centres"))) length(columns$over) else 0
    check_same_by_case(columns, "truth", depth)
    check_same_by_case(columns, "cluster", depth)
  }
  if (identical(type$name, "folds")) {
    check_folds_apart(columns, case %||% columns$numbered)
  }
}

check_each_case_once <- function(columns, type) {
  rows <- key_table(c(group_columns(columns), list(columns$between$values, columns$case$values)))
  if (vctrs::vec_duplicate_any(rows)) {
    stop_design(c(
      "A case is duplicated: {show_case(columns$case, anyDuplicated(vctrs::vec_group_id(rows)))}
       has more than one row in one
       {type$part %||% 'group'}{if (is.null(columns$between)) '' else ' and level'}.",
      i = "If the study was repeated over folds, readers or imputations, name every such column in
           {.arg over}. Name a column of stacked models in {.arg by} or {.arg between}.",
      i = "If a subject has several lesions or visits, give those as {.arg case} and the subject as
           {.arg cluster}."
    ))
  }
}

check_same_by_case <- function(columns, arg, depth) {
  column <- columns[[arg]]
  row <- if (!is.null(column)) {
    first_split_case(group_columns(columns, depth), columns$case$values, column$values)
  }
  if (!is.null(row)) {
    stop_design(c(
      "A case has two values of {.arg {arg}} {.var {column$name}}: {show_case(columns$case, row)},
       in row {row} and an earlier one.",
      i = "All rows of a case must agree. Check that {.arg case} tells the subjects apart."
    ))
  }
}

# The folds of one repeat share no subject.
check_folds_apart <- function(columns, case) {
  repeats <- c(group_columns(columns, length(columns$over) - 1), list(columns$between$values))
  row <- if (!is.null(case)) first_split_case(repeats, case$values, key_table(columns$over))
  if (!is.null(row)) {
    stop_design(c(
      "{show_case(case, row)} is in more than one fold of a repeat, so these are not the folds of a
       cross-validation.",
      i = "For repeated cross-validation, name the repeat and then the fold:
           {.code over = c(id, id2)}.",
      i = "Bootstrap and Monte Carlo resamples overlap, and have no method here."
    ))
  }
}

# Whether `case` is to pair the levels of `between`. Readers need it even for separate subjects.
pairs_cases <- function(columns, type) {
  if (is.null(columns$between) || is.null(columns$case)) {
    return(FALSE)
  }
  !identical(type$name, "readers") ||
    !is.null(first_split_case(group_columns(columns, 0), columns$case$values,
                              columns$between$values))
}

# For each score, columns with a row for each case and a score for each level of `between`.
paired_columns <- function(columns) {
  between <- columns$between
  check_complete(between$values, between$name, "between")
  levels <- group_rows(list(level = between$values), length(between$values))
  if (nrow(levels$keys) < 2) {
    stop_design("{.arg between} {.var {between$name}} must have two or more levels to compare.")
  }
  names <- level_names(between$values, levels$first_rows)
  case <- vctrs::vec_group_id(key_table(c(group_columns(columns), list(columns$case$values))))
  level <- group_ids(levels, length(case))
  check_every_level(columns, case, level, names)
  rows <- matrix(order(level, case), ncol = length(names))
  check_same_by_case(columns, "weights", length(columns$over))
  first <- changed(slice_columns(columns, rows[, 1]), between = NULL)
  lapply(columns$scores, function(score) {
    changed(first, scores = lapply(rlang::set_names(seq_along(names), names), function(i) {
      reorder_values(score, rows[, i])
    }))
  })
}

check_every_level <- function(columns, case, level, names) {
  lacking <- which(tabulate(case) < length(names))
  if (length(lacking) > 0) {
    stop_design(c(
      "{length(lacking)} case{?s} {?is/are} unpaired:
       {show_case(columns$case, match(lacking[1], case))} has no row with
       {.var {columns$between$name}} = {show_some(show_text(names[-level[case == lacking[1]]]))}.",
      i = "Keep the cases that have every level, or add their rows with a missing score.",
      i = "If the levels hold different subjects, leave {.arg case} out."
    ))
  }
}
