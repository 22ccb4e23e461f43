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

over_type_of <- function(name) {
  c(list(name = name), over_types()[[name]])
}

# NULL where the study was not repeated. Of two kinds, the one that is not imputations; `given` has
# the name for each column.
read_over_type <- function(over_type, over, case) {
  names <- names(over_types())
  if (is.null(over)) {
    if (!is.null(over_type)) {
      stop_call(c("{.arg over_type} has no meaning without {.arg over}.",
                  i = "Name the column over which the study was repeated in {.arg over}."))
    }
    return(NULL)
  }
  if (length(over_type) == 0) {
    stop_call(c(
      "{.arg over} needs {.arg over_type}, since each way to repeat a study has its own variance.",
      i = "Give {.or {.val {names}}}."
    ))
  }
  given <- vapply(over_type, USE.NAMES = FALSE, FUN.VALUE = "", function(name) {
    check_choice(if (identical(name, "centers")) "centres" else name, names, "over_type")
  })
  check_types_fit(given, names(over))
  name <- c(setdiff(given, "imputations"), "imputations")[[1]]
  if (name == "readers" && is.null(case)) {
    stop_call(c(
      "{.code over_type = \"readers\"} needs {.arg case}.",
      i = "Name the column that says which subject was read, since readers share their subjects."
    ))
  }
  c(over_type_of(name), list(given = rep_len(given, length(over))))
}

check_types_fit <- function(types, over) {
  if (!length(types) %in% c(1, length(over))) {
    stop_call("{.arg over_type} must have one value, or one for each column of {.arg over}:
               {.var {over}}.")
  }
  kinds <- setdiff(types, "imputations")
  if (length(kinds) > 1) {
    stop_call(c("Only imputations can be pooled together with another kind, not {.val {kinds}}.",
                i = "Pool over one kind, and name the other in {.arg by}."))
  }
  meant <- ifelse(over %in% imputation_names, "imputations", types)
  if (any(meant != types)) {
    stop_call(c("{.var {over[meant != types]}} numbers imputations, not {kinds}.",
                i = "Use {.code over_type = {types_code(meant)}}."))
  }
}

# `columns` are those of read_columns(). Returns them with the parts as further groups, and with
# the names of the `imputed` columns of `over`.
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
  columns$over <- Map(function(values, name) {
    complete_labels(list(name = name, values = values), "over")$values
  }, columns$over, names(columns$over))
  columns$imputed <- names(columns$over)[type$given == "imputations"]
  for (name in columns$imputed) {
    columns <- without_original(columns, name)
  }
  changed(columns, by = c(columns$by, columns$over))
}

# mice, Stata and SPSS can stack the incomplete data on top, as imputation 0. In Stata's `mlong`
# layout the complete subjects are there alone, and belong in every imputation.
without_original <- function(columns, name) {
  imputation <- columns$over[[name]]
  original <- as.character(imputation) == "0"
  first <- which(!original & !duplicated(imputation))
  gaps <- Reduce(`|`, lapply(c(list(columns$truth), columns$scores), function(column) {
    lacks_value(column$values)
  }))
  is_longer <- sum(original) > max(0, vctrs::vec_count(imputation[!original])$count)
  # Others count their imputations from 0.
  is_incomplete <- name %in% imputation_names || (any(gaps[original]) && !any(gaps[!original]))
  if (!any(original) || !(is_incomplete || is_longer)) {
    return(columns)
  }
  subject <- (columns$case %||% columns$numbered)$values
  if (is.null(subject) && is_longer) {
    stop_design(c(
      "{.var {name}} = 0 has more rows than any imputation, as in Stata's {.val mlong} layout.",
      i = "Name the subject in {.arg case}, so that complete ones can be added to each imputation."
    ))
  }
  complete <- if (is_longer) which(original & !vctrs::vec_in(subject, subject[!original]))
  inform_exactroc("Left out the {if (is_longer) 'incomplete ' else ''}rows with {.var {name}} = 0,
                   the data before imputation.")
  columns <- slice_columns(columns, c(which(!original), rep(complete, length(first))))
  columns$over[[name]] <- imputation[c(which(!original), rep(first, each = length(complete)))]
  columns
}

# Refuses parts that can't be pooled, before any measure is computed on them.
check_parts <- function(analysis) {
  over <- analysis$over
  if (is.null(over)) {
    return(invisible())
  }
  keys <- (analysis$parent %||% analysis$study)$keys
  for (kind in over$kinds) {
    check_several_parts(keys, kind)
  }
  if (over$type$name == "folds") {
    check_classes_in_folds(analysis)
  }
  if (!is.null(analysis$layout) && over$type$name != "readers") {
    check_levels_meet(analysis)
  }
}

check_several_parts <- function(keys, kind) {
  alone <- !vctrs::vec_duplicate_detect(keys[setdiff(names(keys), kind$columns)])
  if (any(alone)) {
    stop_design(c(
      "There is only one {kind$part} at {show_groups(vctrs::vec_slice(keys, which(alone)[[1]]))}.",
      i = "Variation between {kind$part}s needs two or more. For one, leave {.arg over} out."
    ))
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
  warn_about_rows(study, cells$n_missing)
  has_classes <- is.null(study$outcome$follow_up)
  lacking <- is_compared(analysis) & (cells$n_pos == 0 | cells$n_neg == 0 & has_classes)
  if (any(lacking)) {
    stop_design(c(
      "A fold has only one class {describe_cells(study, which(lacking))}.",
      i = "Use fewer folds, or stratify them by the outcome."
    ))
  }
}
