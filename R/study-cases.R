# `case` says which rows are of one subject. Here they are checked, and paired across `between`.
# `columns` are those of with_parts(), with row_number_column() as `numbered`. `type` is that of
# read_over_type().

slice_columns <- function(columns, rows) {
  lists <- intersect(c("by", "over", "within"), names(columns))
  single <- intersect(c("truth", "weights", "cluster", "between", "case", "numbered"),
                      names(columns))
  columns[lists] <- lapply(columns[lists], function(keys) {
    if (!is.null(keys)) lapply(keys, vctrs::vec_slice, rows)
  })
  columns[single] <- lapply(columns[single], reorder_values, rows)
  changed(columns, scores = lapply(columns$scores, reorder_values, rows))
}

# A column of labels that every row must have.
complete_labels <- function(column, arg) {
  column <- read_labels(column, arg)
  unknown <- which(lacks_value(column$values))
  if (length(unknown) > 0) {
    stop_design(c(
      "{.arg {arg}} {.var {column$name}} is missing in {length(unknown)} row{?s}, first in row
       {unknown[[1]]}.",
      i = "Fill in each one that is blank or NA, or remove those rows."
    ))
  }
  column
}

# The columns that make a row's group, with only the `kept` ones of `over`.
group_columns <- function(columns, kept = names(columns$over)) {
  left_out <- setdiff(names(columns$over), kept)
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
  if (identical(type$name, "centres")) {
    check_one_centre(columns)
  }
  if (!is.null(columns$case)) {
    check_each_case_once(columns, type)
    # An outcome may have been imputed.
    check_same_by_case(columns, "truth", columns$imputed)
    check_same_by_case(columns, "cluster", columns$imputed)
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

check_same_by_case <- function(columns, arg, kept) {
  column <- columns[[arg]]
  row <- if (!is.null(column)) {
    first_split_case(group_columns(columns, kept), columns$case$values, column$values)
  }
  if (!is.null(row)) {
    stop_design(c(
      "A case has two values of {.arg {arg}} {.var {column$name}}: {show_case(columns$case, row)},
       in row {row} and an earlier one.",
      i = "All rows of a case must agree. Check that {.arg case} tells the subjects apart."
    ))
  }
}

check_one_centre <- function(columns) {
  case <- columns$case %||% columns$numbered
  split_by <- function(values) {
    first_split_case(group_columns(columns, columns$imputed), case$values, values)
  }
  row <- if (!is.null(case)) split_by(key_table(columns$over))
  # Data that were imputed centre by centre number their rows afresh in each.
  if (!is.null(row) && (!is.null(columns$case) || is.null(split_by(columns$truth$values)))) {
    stop_design(c(
      "{show_case(case, row)} is in more than one centre.",
      i = "If centres number their own subjects, give both in {.arg case}, joined by {.fn paste}.",
      i = "If a column of {.arg over} holds imputations, folds or readers, say so in
           {.arg over_type}."
    ))
  }
}

# Whether some subject has rows at several levels of `between`.
shares_subjects <- function(columns, subjects) {
  !is.null(columns$between) && !is.null(subjects) &&
    !is.null(first_split_case(group_columns(columns, NULL), subjects$values,
                              columns$between$values))
}

# Whether `case` is to pair the levels of `between`. Readers need not have read every case at every
# level: their covariances allow for whatever is shared.
pairs_cases <- function(columns, type) {
  if (is.null(columns$between) || is.null(columns$case)) {
    return(FALSE)
  }
  !identical(type$name, "readers") ||
    all(tabulate(case_in_group(columns)) == vctrs::vec_unique_count(columns$between$values))
}

case_in_group <- function(columns) {
  vctrs::vec_group_id(key_table(c(group_columns(columns), list(columns$case$values))))
}

# For each score, columns with a row for each case and a score for each level of `between`.
paired_columns <- function(columns) {
  between <- complete_labels(columns$between, "between")
  levels <- group_rows(list(level = between$values), length(between$values))
  if (nrow(levels$keys) < 2) {
    stop_design("{.arg between} {.var {between$name}} must have two or more levels to compare.")
  }
  names <- level_names(between$values, levels$first_rows)
  case <- case_in_group(columns)
  level <- group_ids(levels, length(case))
  check_every_level(columns, case, level, names)
  rows <- matrix(order(level, case), ncol = length(names))
  check_same_by_case(columns, "weights", names(columns$over))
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
