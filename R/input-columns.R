# Finding the columns that a call names.

# Positions of the selected columns, named as selected.
select_columns <- function(data, quo, arg) {
  check_present(quo, arg)
  with_exactroc_errors(
    tidyselect::eval_select(quo, data, error_call = NULL),
    c("Can't select the {.arg {arg}} columns.", i = columns_hint(names(data))),
    "column"
  )
}

check_present <- function(quo, arg) {
  if (rlang::quo_is_missing(quo)) {
    stop_column(c(
      "{.arg {arg}} is missing: name a column of {.arg data}.",
      i = "Write {.code auc_exact(data, y, p)}, or with vectors {.code auc_exact(data$y, data$p)}."
    ))
  }
}

# Files read with the wrong separator or without their header are the usual cause of a lost column.
columns_hint <- function(names) {
  shown <- gsub("([{}])", "\\1\\1", show_some(show_text(names), 8))
  if (length(names) == 0) {
    NULL
  } else if (length(names) == 1 && grepl("[;,|\t.]", as_utf8(names))) {
    paste0("The only column is ", shown, ". Was the file read with the wrong separator?")
  } else {
    paste0("The columns are ", shown, ".")
  }
}

# A bare number is a position only for `truth`: `weights = 1` must not pick the first column.
is_selection <- function(quo, arg) {
  expression <- rlang::quo_get_expr(quo)
  if (is.call(expression)) {
    is_helper_call(expression) || (arg == "between" && lists_names(quo))
  } else {
    arg == "truth" && rlang::is_scalar_integerish(expression)
  }
}

# One value per row, from a column's name, a selection of one column, or an expression.
# NULL where the argument is NULL.
read_column <- function(data, quo, arg, check = check_column) {
  check_present(quo, arg)
  if (is.call(rlang::quo_get_expr(quo))) {
    quo <- without_pronouns(quo, names(data))
  }
  position <- bare_column(data, rlang::quo_get_expr(quo))
  if (!is.null(position)) {
    return(column_at(data, position, arg, check))
  }
  if (is_selection(quo, arg)) {
    return(selected_column(data, select_columns(data, quo, arg), arg, check))
  }
  name <- if (rlang::quo_is_symbol(quo)) rlang::as_name(quo) else rlang::as_label(quo)
  values <- evaluate_column(data, quo, name, arg)
  if (rlang::is_string(values) && (values %in% names(data) || nrow(data) != 1)) {
    name <- values
    values <- column_named(data, name, arg)
  }
  if (is.function(values)) {
    column_named(data, name, arg)
  }
  if (!is.null(values)) check(values, name, arg, nrow(data))
}

selected_column <- function(data, position, arg, check) {
  if (length(position) > 1 && arg == "between") {
    return(joined_labels(rlang::set_names(.subset(data, position), names(position))))
  }
  if (length(position) != 1) {
    stop_column("{.arg {arg}} must select one column, not {length(position)}.")
  }
  column_at(data, position, arg, check)
}

# The named position of the one column that a symbol or a string names, or NULL.
bare_column <- function(data, expression) {
  if (is.symbol(expression) || (is.character(expression) && length(expression) == 1)) {
    name <- as.character(expression)
    columns <- attr(data, "names")
    position <- seq_along(columns)[columns == name]
    if (length(position) == 1 && !is.na(position) && nzchar(name)) {
      `names<-`(position, columns[position])
    }
  }
}

column_at <- function(data, position, arg, check = check_column) {
  check(.subset2(data, position), names(position), arg, count_rows(data))
}

# A bare column that gets here is duplicated. It gives its name, for column_named() to say so.
evaluate_column <- function(data, quo, name, arg) {
  if (rlang::quo_is_null(quo)) {
    return(NULL)
  }
  if (rlang::quo_is_symbol(quo) && name %in% names(data)) {
    return(name)
  }
  withCallingHandlers(
    evaluate_on(data, quo), error = function(error) stop_not_computed(data, name, arg, error)
  )
}

column_named <- function(data, name, arg) {
  matches <- sum(names(data) == name, na.rm = TRUE)
  if (matches != 1) {
    stop_column(c(
      "{.arg {arg}} must name one column, but {cli::no(matches)} column{?s} {?is/are} called
       {show_text(name)}.",
      i = columns_hint(names(data))
    ))
  }
  .subset2(data, name)
}

check_column <- function(values, name, arg, n) {
  if (is.list(values)) {
    values <- unlist_event(values)
  }
  if (is.object(values)) {
    values <- unwrap_column(values, name, arg)
  }
  if (switch(typeof(values), logical = , integer = , double = , character = FALSE, TRUE)) {
    stop_column(c(
      "{.arg {arg}} {.var {name}} must be a vector of single values, not
       {.obj_type_friendly {values}}.",
      i = if (rlang::is_formula(values)) {
        "A formula takes the place of both outcome and scores: {.code auc_exact(y ~ a + b, data)}."
      } else if (is_model(values)) {
        "A model is a score, and follows the outcome: {.code auc_exact(data, y, fit)}."
      } else {
        "Unnest or convert the column first."
      }
    ))
  }
  if (!is.null(dim(values))) {
    check_matrix_column(values, name, arg)
  }
  check_column_size(values, name, arg, n)
  list(name = name, values = values)
}

# A column with a class, in a form whose stored values mean what they show.
unwrap_column <- function(values, name, arg) {
  if (is.data.frame(values) && length(values) == 1) {
    values <- values[[1]]
  }
  if (inherits(values, "Period")) {
    stop_column(c(
      "{.arg {arg}} {.var {name}} is a lubridate period, which mixes several units.",
      i = "Convert it with {.code lubridate::time_length(x, \"days\")}."
    ))
  }
  if (inherits(values, "integer64")) {
    check_package("bit64", "to read integer64 columns")
  }
  if (inherits(values, "POSIXlt")) as.POSIXct(values) else values
}

check_column_size <- function(values, name, arg, n) {
  if (NROW(values) != n) {
    stop_column(c(
      "{.arg {arg}} {.var {name}} must have one value for each of the {show_count(n)} rows, not
       {show_count(NROW(values))}.",
      i = if (rlang::is_bare_list(values)) "Give several columns as {.code c(a, b)}.",
      i = if (arg == "score" && grepl("fitted|predict", name)) {
        "These are for the rows that the model was fitted to. Give the model itself, as in
         {.code auc_exact(data, y, fit)}."
      }
    ))
  }
}

# Times to an event are matrices, though their length() may be their number of rows.
holds_times <- function(values) {
  inherits(values, c("Surv", "Surv2", "exactroc_event"))
}

check_times_are_truth <- function(values, name, arg) {
  if (holds_times(values) && arg != "truth") {
    stop_column(c(
      "{.arg {arg}} {.var {name}} holds times to an event, which can only be {.arg truth}.",
      i = "The outcome comes first, and then the scores."
    ))
  }
}

check_matrix_column <- function(values, name, arg) {
  check_times_are_truth(values, name, arg)
  if (!holds_times(values) && prod(dim(values)[-1]) != 1) {
    stop_column(c(
      "{.arg {arg}} {.var {name}} is a matrix with {ncol(values)} columns.",
      i = if (arg == "truth" && ncol(values) == 2) {
        "For times and their status, use {.code survival::Surv(time, status)}, not {.fn cbind}."
      },
      i = if (arg == "score") {
        "For several scores, give {.code as.data.frame({as_code(name)})}. A column for each class
         must be named after it, and one for each horizon needs {.fn event_by} as {.arg truth}."
      }
    ))
  }
}
