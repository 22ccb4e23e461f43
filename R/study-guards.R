# Other packages' predictions have column names that show when a call misreads them.

# `columns` are those of read_columns(), from which `study` was built.
guard_call <- function(call, columns, study) {
  check_predictions(call, columns$scores, study)
  if (any(call$interval)) {
    if (any(call$stacked) && !"Resample" %in% names(columns$by)) {
      stop_design(c(
        "Resamples share their training rows, which this function can't allow for.",
        i = "Give the same results to {.fn score_summary} or {.fn score_compare}."
      ))
    }
    check_subjects_once(call$data, columns)
  }
}

# tidymodels' predictions for times to an event, which all rise with survival.
lasting_columns <- c(".pred_survival", ".pred_time", ".pred_linear_pred")

# A column of `data` is recognised by its values, since the call may have renamed it. Any other
# score is by its name, as in `predicted$.pred_no`.
check_predictions <- function(call, scores, study) {
  data <- if (inherits(call$data, "data.frame")) call$data
  if (!is.null(call$table)) {
    data <- call$table$prototype
  }
  outcome <- study$outcome
  directions <- study$scores$direction
  columns <- as.character(attr(data, "names"))
  classes <- c(higher = outcome[["negative"]], lower = outcome[["positive"]])
  # Most calls have none of the names that follow.
  if (!any(startsWith(columns, "."), startsWith(columns, "prob."), match(classes, columns, 0) > 0,
           anyNA(match(names(directions), columns)), na.rm = TRUE)) {
    return(invisible())
  }
  for (name in intersect(names(directions), names(scores) %||% names(directions))) {
    picked <- picked_column(name, data, call)
    # caret names its columns after the classes alone.
    alone <- picked != name || are_complements(data, classes)
    wrong <- reversed_columns(outcome, classes[directions[[name]]], directions[[name]], alone)
    found <- c(intersect(picked, wrong), Filter(function(column) {
      identical(data[[column]], scores[[name]]$values)
    }, intersect(wrong, columns)))
    if (length(found) > 0) {
      stop_reversed(found[[1]], directions[[name]], outcome)
    }
  }
}

reversed_columns <- function(outcome, class, direction, alone) {
  # A high outcome that is no time, such as a grade, may well go with a long predicted time.
  is_risk <- length(class) > 0 || isTRUE(outcome$follow_up$high_is_late)
  c(character(), if (length(class) > 0) paste0(c(".pred_", "prob.", if (alone) ""), class),
    if (is_risk && direction == "higher") lasting_columns)
}

# Of a table, only the columns that the call names are fetched.
are_complements <- function(data, classes) {
  length(classes) == 2 && all(classes %in% names(data)) &&
    all(vapply(.subset(data, classes), is.numeric, NA)) &&
    all(abs(data[[classes[[1]]]] + data[[classes[[2]]]] - 1) < 0.02, na.rm = TRUE)
}

# The `b` of `a$b`, `a[, "b"]` and `a[["b"]]`, or the name of the column `a[, 1]` if `a` can be had
# again without side effects. Any other name stays.
picked_column <- function(name, data, call) {
  code <- attempt(str2lang(name))
  if (!rlang::is_call(code, c("$", "[", "[["))) {
    return(name)
  }
  index <- as.list(code)[length(code)]
  functions <- setdiff(all.names(code[[2]]), all.vars(code[[2]]))
  if (length(code) == 4 && is.numeric(index[[1]]) && all(functions %in% c("$", "predict"))) {
    typed <- if (rlang::quo_is_missing(call$score)) call$truth else call$score
    found <- attempt(colnames(eval(code[[2]], data, rlang::quo_get_env(typed)))[[index[[1]]]])
    return(found %||% name)
  }
  if (rlang::is_call(code, "$") || is.character(index[[1]])) as.character(index) else name
}

stop_reversed <- function(found, direction, outcome) {
  stop_score(if (direction == "lower") {
    c("{.var {found}} is the probability of the positive class, but {.arg direction} is \"lower\".",
      i = "Leave {.arg direction} out.")
  } else if (found %in% lasting_columns) {
    c("{.var {found}} is high for those who last, but is taken as a risk.",
      i = if (found == ".pred_survival") "Give {.code 1 - .pred_survival}.",
      i = if (found != ".pred_survival") "Use {.code direction = \"lower\"}.",
      i = if (is.null(outcome[["event"]]) && !is.null(outcome[["positive"]])) {
        "If {show_text(outcome$positive)} is to last, give {.code I({found})}."
      })
  } else {
    c("{.var {found}} is the probability of the negative class, but is taken as the positive's.",
      i = "Give the column for {show_text(outcome$positive)}, or name the other class in
           {.arg positive}.")
  })
}
