# A study that was repeated over folds, readers, imputations or centres. Each of these parts is
# analysed as a group of its own, and then their estimates are pooled.
#
# An over type has its `name`, what one `part` is called, and:
#
# * `pool(parts)`: see over-pooling.R;
# * `weighs`: whether that takes each part's variance, and works on the scale of its interval;
# * `shows`: whether the result keeps each part's estimate and interval.

over_types <- function() {
  list(
    folds = list(part = "fold", pool = pool_folds),
    readers = list(part = "reader", pool = pool_readers, shows = TRUE),
    imputations = list(part = "imputation", pool = pool_imputations, weighs = TRUE),
    centres = list(part = "centre", pool = pool_centres, weighs = TRUE, shows = TRUE)
  )
}

# NULL where the study was not repeated. `over` and `case` are quosures.
read_over_type <- function(over_type, over, case) {
  types <- over_types()
  if (rlang::quo_is_null(over)) {
    if (!is.null(over_type)) {
      stop_call(c("{.arg over_type} has no meaning without {.arg over}.",
                  i = "Name the column over which the study was repeated in {.arg over}."))
    }
    return(NULL)
  }
  if (is.null(over_type)) {
    stop_call(c(
      "{.arg over} needs {.arg over_type}, since each way to repeat a study has its own variance.",
      i = "Give {.or {.val {names(types)}}}."
    ))
  }
  name <- check_choice(if (identical(over_type, "centers")) "centres" else over_type, names(types),
                       "over_type")
  if (name == "readers" && rlang::quo_is_null(case)) {
    stop_call(c(
      "{.code over_type = \"readers\"} needs {.arg case}.",
      i = "Name the column that says which subject was read, since readers share their subjects."
    ))
  }
  c(list(name = name), types[[name]])
}

# `columns` are those of read_columns(). Returns them with the parts as further groups.
with_parts <- function(columns, type) {
  if (is.null(type)) {
    return(columns)
  }
  taken <- intersect(names(columns$over), c(names(columns$by), columns$between$name))
  if (length(taken) > 0) {
    stop_call(c(
      "{.var {taken}} can't be both {.arg over} and a group.",
      i = "To pool over it, take it out of {.arg by}, {.arg between} or {.fn dplyr::group_by}."
    ))
  }
  Map(check_complete, columns$over, names(columns$over), "over")
  if (type$name == "folds") {
    check_fold_comes_last(columns$over)
  } else if (type$name == "imputations") {
    columns <- without_original(columns)
  }
  changed(columns, by = c(columns$by, columns$over))
}

check_fold_comes_last <- function(over) {
  labels <- as.character(unique(over[[length(over)]]))
  if (length(labels) > 0 && all(startsWith(labels, "Repeat"))) {
    stop_design(c(
      "{.arg over} must end with the fold, but {.var {names(over)[[length(over)]]}} holds repeats.",
      i = "For rsample's columns, use {.code over = c(id, id2)}."
    ))
  }
}

# mice, Stata and SPSS can stack the incomplete data on top, as imputation 0.
without_original <- function(columns) {
  name <- names(columns$over)[[1]]
  original <- if (name %in% c(".imp", "_mi_m", "Imputation_")) columns$over[[1]] == 0
  if (!any(original)) {
    return(columns)
  }
  inform_exactroc("Left out the rows with {.var {name}} = 0, the data before imputation.")
  slice_columns(columns, !original)
}

# Refuses parts that can't be pooled, before any measure is computed on them.
check_parts <- function(analysis) {
  over <- analysis$over
  if (is.null(over)) {
    return(invisible())
  }
  keys <- (analysis$parent %||% analysis$study)$keys
  part <- over$type$part
  folds <- part == "fold"
  # Repeats are pooled too, but each needs folds of its own.
  varied <- if (folds) utils::tail(over$names, 1) else over$names
  alone <- !vctrs::vec_duplicate_detect(keys[setdiff(names(keys), varied)])
  if (any(alone)) {
    stop_design(c(
      "There is only one {part} at {show_groups(vctrs::vec_slice(keys, which(alone)[[1]]))}.",
      i = "Variation between {part}s needs two or more. For one, leave {.arg over} out.",
      i = if (folds && length(over$names) > 1) "In {.arg over}, name the repeat before the fold."
    ))
  }
  if (folds) {
    check_classes_in_folds(analysis)
  }
  if (!is.null(analysis$layout)) {
    check_levels_meet(analysis)
  }
}

check_levels_meet <- function(analysis) {
  layout <- analysis$layout
  sizes <- rep(diff(layout$study$groups$starts), each = horizon_count(layout$study))
  if (!anyDuplicated(layout$parent[sizes > 0 & !is.na(layout$level)])) {
    stop_design(c(
      "No {analysis$over$type$part} has two levels of {.var {analysis$parent$groups$between$name}},
       so there are no differences to pool.",
      i = "Use {.fn score_summary} with the levels in {.arg by}, or name the
           {analysis$over$type$part} in {.arg cluster} and leave {.arg over} out."
    ))
  }
}

check_classes_in_folds <- function(analysis) {
  study <- analysis$study
  cells <- compute_pairs(study)
  has_classes <- is.null(study$outcome$follow_up)
  lacking <- is_compared(analysis) & (cells$n_pos == 0 | cells$n_neg == 0 & has_classes)
  if (any(lacking)) {
    stop_design(c(
      "A fold has only one class {describe_cells(study, which(lacking))}.",
      i = "Use fewer folds, or stratify them by the outcome."
    ))
  }
}

# The parts' own intervals are not the result, so what is said about them would mislead.
quiet_about_parts <- function(type, expr) {
  if (is.null(type) || type$name == "imputations") {
    return(expr)
  }
  suppressWarnings(expr, classes = "exactroc_warning_inference")
}

# What a part needs computed; see new_analysis().
part_task <- function(type) {
  if (is.null(type) || isTRUE(type$weighs) || isTRUE(type$shows)) "interval" else "estimate"
}
