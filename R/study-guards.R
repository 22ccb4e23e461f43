# Other packages' predictions have column names that show when a call misreads them.

# `columns` are those of read_columns(), from which `study` was built.
guard_call <- function(call, columns, study) {
  names <- if (is.data.frame(call$data)) attr(call$data, "names")
  if (!is.null(names) && any(startsWith(names, "."), startsWith(names, "prob."), na.rm = TRUE)) {
    warn_reversed_predictions(call$data, columns$scores, study)
    if (isTRUE(call$interval) && is.null(columns[["case"]])) {
      warn_repeated_rows(call$data, columns)
    }
  }
}

# Columns are recognised by their values, since the call may have renamed them.
warn_reversed_predictions <- function(data, scores, study) {
  outcome <- study$outcome
  of_class <- function(label) if (!is.null(label)) paste0(c(".pred_", "prob."), label)
  wrong <- list(
    higher = c(of_class(outcome[["negative"]]), ".pred_survival", ".pred_time"),
    lower = of_class(outcome[["positive"]])
  )
  if (!is.null(outcome$follow_up) && !outcome$follow_up$high_is_late) {
    wrong$higher <- of_class(outcome[["negative"]])
  }
  for (i in which(names(scores) %in% names(study$scores$direction))) {
    direction <- study$scores$direction[[names(scores)[[i]]]]
    found <- Find(function(name) identical(data[[name]], scores[[i]]$values),
                  intersect(wrong[[direction]], names(data)))
    if (!is.null(found)) {
      return(warn_exactroc(reversal_message(found, direction), "call"))
    }
  }
}

reversal_message <- function(found, direction) {
  if (direction == "lower") {
    c("{.var {found}} is the probability of the positive class, but {.arg direction} is \"lower\".",
      i = "Leave {.arg direction} out.")
  } else if (found %in% c(".pred_survival", ".pred_time")) {
    c("{.var {found}} is high for those who last, but is taken as a risk.",
      i = if (found == ".pred_time") "Use {.code direction = \"lower\"}.",
      i = if (found == ".pred_survival") "Give {.code 1 - .pred_survival}.")
  } else {
    c("{.var {found}} is the probability of the negative class, but is taken as the positive's.",
      i = "Give the column for {show_text(outcome$positive)}, or name the other class in
           {.arg positive}.")
  }
}
