# Which rows are of one subject, where the data say so themselves.

# The columns in which tune, mice, caret, mlr3 and Stata number the original rows. Stata's names
# lose or gain a character on their way into R.
row_number_names <- c(".row", ".id", "rowIndex", "row_ids", "row_id", "_mi_id", "X_mi_id", "mi_id")
imputation_names <- c(".imp", "_mi_m", "X_mi_m", "mi_m", "Imputation_", "_Imputation_")
resample_names <- c("id", "id2", "Resample", "iteration")

row_number_column <- function(data) {
  names <- if (inherits(data, "data.frame")) attr(data, "names")
  for (name in row_number_names[match(row_number_names, names, 0) > 0]) {
    # Other packages use `.id` for groups, and `row_id` for anything.
    companion <- switch(name, .id = ".imp", row_id = "iteration", name)
    # Of a table, only the columns that the call names are fetched.
    if (companion %in% names && is_whole_column(data[[name]], data)) {
      return(list(name = name, values = data[[name]]))
    }
  }
}

is_whole_column <- function(values, data) {
  is.atomic(values) && is.null(dim(values)) && length(values) == nrow(data)
}

# Refuses an interval or test that would count a subject's repeated rows as new subjects.
check_subjects_once <- function(data, columns) {
  number <- if (is.null(columns[["case"]])) row_number_column(data)
  if (is.null(number)) {
    return(invisible())
  }
  unscored <- Reduce(`&`, lapply(columns$scores, function(score) lacks_value(score$values)), TRUE)
  used <- !is.na(number$values) & !unscored & !unclass(columns$weights$values %||% 1) %in% 0
  keys <- c(columns$by, columns[["over"]], list(own_horizons(columns$truth), number$values))
  subject <- vctrs::vec_group_id(key_table(keys, used))
  if (attr(subject, "n") == length(subject)) {
    return(invisible())
  }
  varies <- function(values) !is.null(first_split(subject, vctrs::vec_slice(values, used)))
  apart <- Filter(varies, Filter(function(values) is_whole_column(values, data), as.list(data)))
  imputed <- any(names(apart) %in% imputation_names)
  # Stacked cohorts each number their own rows, and a bootstrap sample repeats some exactly.
  allowed <- varies(columns$truth$values) || (length(apart) == 0 && any(tabulate(subject) == 1)) ||
    (!is.null(columns$cluster) && !varies(columns$cluster$values))
  if (imputed || !allowed) {
    stop_repeated_subjects(number$name, apart, data, columns)
  }
}

# `apart` are the columns of `data` that differ between the rows of a subject.
stop_repeated_subjects <- function(name, apart, data, columns) {
  imputed <- intersect(imputation_names, names(apart))
  resampled <- intersect(resample_names, names(apart))
  if (any(c("id", "id2") %in% resampled)) {
    resampled <- intersect(c("id", "id2"), names(data))
  }
  # Each model predicts every row, so a column of models has few values, and equally many of each.
  is_even <- function(values) {
    counts <- vctrs::vec_count(values, "none")$count
    min(counts) == max(counts) && length(counts) <= sqrt(length(values))
  }
  models <- union(intersect(c("wflow_id", ".config", "learner_id"), names(apart)),
                  if (!".config" %in% names(data)) names(Filter(is_even, apart)))
  models <- setdiff(models, c(imputed, resampled, names(columns$scores)))
  over <- union(c(imputed, resampled), names(columns[["over"]]))
  types <- ifelse(over %in% imputation_names, "imputations", "folds")
  types[match(names(columns[["over"]]), over)] <- columns$types %||% character()
  truth <- columns$truth$values
  stop_design(c(
    "{.var {name}} repeats, so an interval or test would count the same subjects as new ones.",
    i = if (length(models) > 0) {
      "Several models are stacked. Use {.code by = {columns_code(models)}}, or compare them by
       {.fn score_compare} with {.code between = {columns_code(models)}}."
    },
    i = if (length(c(imputed, resampled)) > 0) {
      "Pool the repeats by {.fn score_summary} or {.fn score_compare} with
       {.code over = {columns_code(over)}, over_type = {types_code(types)}}."
    },
    i = if (!holds_times(truth) && vctrs::vec_unique_count(stats::na.omit(truth)) > 2) {
      "Those two take one class against the rest, such as {.code y == \"a\"} with its column."
    },
    i = if (length(c(imputed, models)) == 0) {
      "To take the predictions as fixed, count each subject once with
       {.code cluster = {as_code(name)}}."
    }
  ))
}

columns_code <- function(names) {
  code <- vapply(names, as_code, "", USE.NAMES = FALSE)
  if (length(code) == 1) code else sprintf("c(%s)", toString(code))
}

types_code <- function(types) {
  deparse1(if (length(unique(types)) == 1) types[[1]] else types)
}

# The first row whose `values` differ from those of an earlier row with its `key`, or NULL.
first_split <- function(key, values) {
  # vctrs can't compare a Surv.
  value <- vctrs::vec_duplicate_id(if (holds_times(values)) unclass(values) else values)
  split <- which(value != value[vctrs::vec_duplicate_id(key)])
  if (length(split) > 0) split[[1]]
}

# A column of labels as people type them: blank is missing, and spaces around one do not count.
# Labels that differ only by case may well be two, as in generated keys, so they are refused.
read_labels <- function(column, arg) {
  values <- column$values
  if (!is.character(values) && !is.factor(values)) {
    return(column)
  }
  labels <- if (is.factor(values)) levels(values) else unique(values)
  if (are_plain_labels(labels)) {
    return(column)
  }
  trimmed <- trimws(as_utf8(labels), whitespace = "[\\h\\v]")
  trimmed[trimmed == ""] <- NA
  at <- if (is.factor(values)) as.integer(values) else match(values, labels)
  check_spelling(unique(trimmed[tabulate(at, length(labels)) > 0]), column$name, arg)
  if (identical(trimmed, labels)) {
    return(column)
  }
  changed(column, values = if (is.factor(values)) `levels<-`(values, trimmed) else trimmed[at])
}

# Without blanks or spaces, and in one case. Most keys are, and this is far quicker than the rest.
are_plain_labels <- function(labels) {
  has <- function(pattern) any(grepl(pattern, labels, perl = TRUE, useBytes = TRUE))
  !has("^$|[^!-~]") && !(has("[a-z]") && has("[A-Z]"))
}

check_spelling <- function(labels, name, arg) {
  # A space between digits parts two numbers, as paste(site, id) gives them.
  plain <- tolower(gsub("(?<![0-9])\\h+|\\h+(?![0-9])", "", labels, perl = TRUE))
  if (anyDuplicated(plain)) {
    stop_design(c(
      "{.arg {arg}} {.var {name}} has labels that differ only by case or spaces:
       {show_some(show_text(labels[plain %in% plain[[anyDuplicated(plain)]]]))}.",
      i = "If they are the same, use {.code {arg} = tolower(gsub(\" \", \"\", {as_code(name)}))}.",
      i = "If they are not, use {.code {arg} = match({as_code(name)}, {as_code(name)})}."
    ))
  }
}

# Several columns as one, whose levels are their combinations in order.
joined_labels <- function(columns) {
  groups <- group_rows(lapply(columns, blank_user_missing), length(columns[[1]]))
  names <- lapply(unname(columns), level_names, groups$first_rows)
  labels <- make.unique(do.call(paste, c(names, sep = ", ")))
  labels[!vctrs::vec_detect_complete(groups$keys)] <- NA
  list(name = toString(names(columns)), values = factor(labels[groups$of_row], labels))
}
