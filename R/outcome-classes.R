# Outcomes with several classes and a score column for each.

# A study whose predictors are the classes, each against the rest. Its outcome's `class` gives each
# row's class as a position among them, and NA where the outcome or any score is missing.
class_study <- function(columns, call) {
  check_not_times(columns$truth)
  if (inherits(columns$truth$values, "exactroc_event")) {
    stop_outcome(c(
      "An {.fn event_by} outcome has two classes, not one for each score.",
      i = "Use {.fn auc_exact} or {.fn roc_points}."
    ))
  }
  scores <- columns$scores
  # tidymodels puts its predicted class among the probabilities, with the same prefix.
  scores <- scores[names(scores) != ".pred_class" | vapply(scores, is_numeric_column, NA)]
  if (length(scores) < 2) {
    stop_outcome(c(
      "{.arg score} must select a column for each class, so at least two.",
      i = "For one score and two classes, use {.fn auc_exact} or {.fn roc_points}."
    ))
  }
  read_outcome <- function(weights, scores) {
    class <- match_classes(columns$truth, names(scores), weights)
    class <- replace(class, lacks_a_score(scores), NA)
    list(
      name = columns$truth$name, class = class, common_rows = TRUE,
      truths = lapply(seq_along(scores), function(i) flag_truth(class == i))
    )
  }
  memory_study(changed(columns, scores = scores), call, read_outcome, class_names(names(scores)))
}

is_numeric_column <- function(column) {
  is.numeric(column$values)
}

# The named list of `scores`, with the columns of any matrix or data frame in its place.
class_columns <- function(scores, arg) {
  columns <- lapply(seq_along(scores), function(i) {
    values <- scores[[i]]
    if (NCOL(values) < 2 || inherits(values, "Surv")) {
      return(scores[i])
    }
    if (is.null(colnames(values))) {
      stop_call(c(
        "The columns of {.arg {arg}} have no names, and are never matched to classes by position.",
        i = "Name them after the classes, as in
             {.code colnames({names(scores)[[i]]}) <- levels(truth)}."
      ))
    }
    as.list(as.data.frame(unclass(values), optional = TRUE))
  })
  do.call(c, columns)
}

# tidymodels puts ".pred_" before each class, and mlr3 "prob.".
class_names <- function(columns) {
  prefix <- if (all(startsWith(columns, "prob."))) "^prob[.]" else "^[.]pred_"
  classes <- sub(prefix, "", as_utf8(columns))
  if (anyDuplicated(classes)) {
    stop_several_columns(classes[duplicated(classes)][[1]], columns, classes)
  }
  classes
}

stop_several_columns <- function(class, columns, classes) {
  stop_outcome(c(
    "The class {show_text(class)} matches several {.arg score} columns:
     {show_some(show_text(columns[classes %in% class]))}.",
    i = "Select one column for each class, named exactly as the class is."
  ))
}

# For each row, the position of its class's column.
match_classes <- function(truth, columns, weights) {
  values <- mask_user_missing(truth$values)
  labels <- distinct_labels(values)
  label <- label_positions(values, labels)
  counts <- tabulate(if (is.null(weights)) label else label[weights > 0], nrow(labels))
  used <- counts > 0 & !is.na(labels$label)
  column <- rep(NA_integer_, nrow(labels))
  for (reading in list(identity, comparable_label)) {
    open <- used & is.na(column)
    column[open] <- match_columns(labels[open, ], columns, reading)
  }
  if (anyNA(column[used])) {
    shown <- ifelse(is.na(labels$alias), labels$label, labels$alias)
    stop_unmatched_classes(unique(shown[used & is.na(column)]), columns, truth$name)
  }
  spellings <- lapply(split(labels$label[used], column[used]), function(x) show_text(unique(x)))
  merged <- vapply(spellings[lengths(spellings) > 1], paste, "", collapse = " = ")
  if (length(merged) > 0) {
    inform_exactroc(
      "Merged labels of {.var {truth$name}} that name one column: {paste(merged, collapse = '; ')}."
    )
  }
  column[label]
}

# The column that each label or its alias names, once both are passed through `reading`.
match_columns <- function(labels, columns, reading) {
  classes <- reading(class_names(columns))
  candidates <- c(classes, reading(as_utf8(columns)))
  position <- function(text) (match(reading(text), candidates) - 1L) %% length(columns) + 1L
  by_value <- position(labels$label)
  by_alias <- position(labels$alias)
  column <- ifelse(is.na(by_value), by_alias, by_value)
  unclear <- which(by_value != by_alias | classes[column] %in% classes[duplicated(classes)])
  if (length(unclear) > 0) {
    first <- unclear[[1]]
    rivals <- classes %in% classes[c(by_value[[first]], by_alias[[first]])]
    stop_several_columns(labels$label[[first]], columns, ifelse(rivals, labels$label[[first]], NA))
  }
  column
}

stop_unmatched_classes <- function(classes, columns, name) {
  stop_outcome(c(
    "{.arg truth} {.var {name}} has {length(classes)} class{?es} with no {.arg score} column:
     {show_some(show_text(utils::head(classes, 5)), 5, length(classes))}.",
    x = "The columns selected are {show_some(show_text(columns), 8)}.",
    i = "A column has its class's name, alone or after {.code .pred_} or {.code prob.}. Select or
         rename one, as in {.code c({show_text(classes[[1]])} = column, ...)}, or remove those
         rows.",
    i = if (all(grepl("^([VX]|[.]{3})[0-9]+$", columns))) {
      "If they come from a matrix, name its columns first: {.code colnames(x) <- levels(truth)}."
    }
  ))
}

# Each class in turn is positive, so one that is absent from a group is a cell with one class.
warn_absent_classes <- function(study, cells, consequence) {
  warn_about_rows(study, cells$n_missing)
  warn_cells(study, cells$n_pos == 0, c(
    "{.arg truth} {.var {study$outcome$name}} has no rows {where}.",
    i = consequence
  ), "undefined")
}
