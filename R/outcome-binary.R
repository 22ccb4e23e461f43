# An outcome with two classes, and which of them is positive.

binary_study <- function(columns, call, ...) {
  if (inherits(columns$truth$values, "exactroc_event")) {
    return(event_study(columns, call, ...))
  }
  check_not_times(columns$truth)
  memory_study(columns, call, function(weights, scores) {
    read_truth(columns$truth, call$positive, weights)
  }, ...)
}

# The remedies are those that take this kind of times.
check_not_times <- function(truth) {
  if (!inherits(truth$values, c("Surv", "Surv2"))) {
    return(invisible())
  }
  surv <- read_surv(truth$values, truth$name)
  stop_outcome(c(
    "{.arg truth} {.var {truth$name}} holds times to an event, not classes.",
    i = if (is.null(surv$start)) {
      "For the event by a given time, make
       {.code event_by({as_code(truth$name)}, horizon{cause_code(surv)})} the {.arg truth} of a
       function for two classes, such as {.fn auc_exact}."
    },
    i = "For the order of all the times, use {.code c_index(data, truth, score{cause_code(surv)})}."
  ))
}

cause_code <- function(surv) {
  if (length(surv$causes) > 1) paste(", cause =", show_text(surv$causes[[1]], 200)) else ""
}

# Positive labels, named by their negative counterparts.
known_labels <- c(
  false = "true", f = "t", `0` = "1", `-1` = "1", no = "yes", n = "y", negative = "positive",
  neg = "pos", control = "case"
)

# Returns the column's `name`, the `positive` and `negative` labels (NA if there is none), its
# `values`, and as `truths` the form that the core reads. Labels seen only at zero weight vanish.
read_truth <- function(column, positive, weights = NULL) {
  known <- recall_classes(column$values, positive)
  if (!is.null(known)) {
    return(list(
      name = column$name, positive = known$positive, negative = known$negative,
      values = column$values, truths = list(list(values = column$values, rows = known$rows))
    ))
  }
  values <- mask_user_missing(column$values)
  labels <- distinct_labels(values)
  if (length(present_labels(labels)) > 2 && any(weights == 0)) {
    values[weights == 0] <- NA
    labels <- distinct_labels(values)
  }
  labels <- merge_spellings(labels, column$name)
  if (length(present_labels(labels)) > 2) {
    stop_extra_labels(labels, tabulate(label_positions(values, labels), nrow(labels)), column$name)
  }
  truth <- choose_positive(labels, positive, column$name)
  truth$values <- column$values
  truth$truths <- list(native_truth(values, labels, truth$is_positive))
  remember_classes(truth, positive)
  truth
}

# Where each class is stored as one value, the core reads the caller's column in place.
native_truth <- function(values, labels, is_positive) {
  rows <- list(labels$row[which(is_positive)], labels$row[which(!is_positive)])
  if (all(lengths(rows) == 1)) {
    list(values = values, rows = unlist(rows))
  } else {
    flag_truth(is_positive[label_positions(values, labels)])
  }
}

flag_truth <- function(is_positive) {
  list(values = is_positive, rows = NULL)
}

# The reverse: TRUE, FALSE or NA for each row of a truth in its native form.
positive_flags <- function(native) {
  if (is.null(native$rows)) {
    return(native$values)
  }
  label_positions(native$values, list(row = native$rows)) == 1
}

# `labels` has at most two present labels. `is_positive` in the result goes with its rows.
choose_positive <- function(labels, positive, name) {
  classes <- vctrs::vec_slice(labels, match(present_labels(labels), labels$label))
  chosen <- if (is.null(positive)) {
    infer_positive(classes, name)
  } else {
    match_positive(classes, positive, name)
  }
  shown <- ifelse(is.na(classes$alias), classes$label, classes$alias)
  list(
    name = name,
    positive = c(shown[chosen], if (!is.null(positive)) as_utf8(positive), NA_character_)[[1]],
    negative = c(shown[!chosen], NA_character_)[[1]],
    is_positive = chosen[match(labels$label, classes$label)]
  )
}

# Plainly spelt text, in which "1.0" and "+1" read as "1". Long whole numbers keep every digit.
comparable_label <- function(text) {
  text <- plain_spelling(text)
  numbers <- which(is_plain_number(text) & !grepl("^[-+]?[0-9]{16,}$", text))
  replace(text, numbers, number_text(text[numbers]))
}

# Which of one or two labels is positive by convention; NULL where no convention says.
conventional_positive <- function(text) {
  if (anyNA(text)) {
    return(NULL)
  }
  if (!all(text %in% c(known_labels, names(known_labels)))) {
    text <- comparable_label(text)
  }
  for (i in seq_along(known_labels)) {
    if (all(text %in% c(known_labels[[i]], names(known_labels)[[i]])) && !anyDuplicated(text)) {
      return(text == known_labels[[i]])
    }
  }
  NULL
}

infer_positive <- function(classes, name) {
  readings <- unique(
    list(conventional_positive(classes$label), conventional_positive(classes$alias))
  )
  readings <- without_nulls(readings)
  if (length(readings) != 1) {
    stop_outcome(c(
      "Can't tell which label of {.arg truth} {.var {name}} is the positive class.",
      x = "Its labels are {show_classes(classes)}.",
      i = "Name it with {.or {.code {paste('positive =', show_text(classes$label, 200))}}}."
    ))
  }
  readings[[1]]
}

match_positive <- function(classes, positive, name) {
  if (!is.atomic(positive) || length(positive) != 1 || is.na(label_text(positive, 1))) {
    stop_argument("positive", "one label", positive)
  }
  wanted <- label_text(positive, 1)
  as_flag <- function(text) sub("^true$", "1", sub("^false$", "0", comparable_label(text)))
  for (reading in list(identity, as_flag)) {
    chosen <- reading(classes$label) %in% reading(wanted) |
      reading(classes$alias) %in% reading(wanted)
    if (sum(chosen) == 1) {
      return(chosen)
    }
  }
  if (nrow(classes) < 2) {
    return(chosen)
  }
  stop_outcome(c(
    "{.arg positive} = {show_text(wanted)} must match one label of {.arg truth} {.var {name}}.",
    x = "Its labels are {show_classes(classes)}.",
    i = "Give one of them exactly. If they look garbled, read the file again with its encoding."
  ))
}

show_classes <- function(classes) {
  aliases <- ifelse(is.na(classes$alias), "", paste0(" (", show_text(classes$alias), ")"))
  paste0(show_text(classes$label), aliases, collapse = " and ")
}
