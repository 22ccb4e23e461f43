# From a call that may have `over` and `case` to its studies.

# Returns a list with one entry or, where `case` pairs the levels of `between`, one for each score.
# An entry has its `study`; each row's `case`, if known; `over`, which is NULL or as describe_over()
# gives it; and for paired levels `score` and `between`.
read_measured <- function(over_type, frame = parent.frame()) {
  read <- read_study(list(), interval = TRUE, frame = frame, build = function(columns, call) {
    type <- read_over_type(call$over_type %||% over_type, columns$over, columns$case)
    measured_studies(columns, call, type)
  })
  if (is.environment(read)) list(list(study = read)) else read
}

# The same entry for a verb that gives a curve. `needs` and `interval` are those of read_study().
read_for_curve <- function(needs, interval, frame = parent.frame()) {
  read <- read_study(needs, interval, frame = frame, build = function(columns, call) {
    type <- read_over_type(call$over_type, columns$over, columns$case)
    if (is.null(type) && is.null(columns$case)) {
      return(binary_study(columns, call))
    }
    # Pooling takes each part's variance, even for a curve without a band.
    call$interval <- interval || !is.null(type)
    measured_studies(columns, call, type, timed = FALSE)[[1]]
  })
  if (is.environment(read)) list(study = read) else read
}

measured_studies <- function(columns, call, type,
                             timed = inherits(columns$truth$values, c("Surv", "Surv2"))) {
  columns <- with_subjects(changed(columns, types = type$given), call)
  parts <- with_parts(columns, type)
  check_cases(parts, type)
  if (!pairs_cases(parts, type)) {
    entry <- measured_study(parts, call, type, timed)
    guard_call(call, columns, entry$study)
    return(list(entry))
  }
  direction <- read_direction(call$direction, names(parts$scores))
  Map(function(paired, score) {
    entry <- measured_study(paired, changed(call, direction = direction[[score]]), type, timed)
    guard_call(call, changed(columns, scores = columns$scores[score]),
               list(outcome = entry$study$outcome, scores = list(direction = direction)))
    c(entry, list(score = score, between = columns$between$name))
  }, paired_columns(parts), names(parts$scores))
}

# Adds the data's own row numbers as `numbered`. They stand as `case` where models are stacked.
with_subjects <- function(columns, call) {
  columns$numbered <- columns$numbered %||% row_number_column(call$data)
  if (!is.null(columns$case)) {
    columns$case <- complete_labels(columns$case, "case")
  } else if (shares_subjects(columns, columns$numbered) &&
               is.null(first_split_case(group_columns(columns), columns$numbered$values,
                                        columns$truth$values))) {
    columns$case <- columns$numbered
  }
  if (!is.null(columns$case) && identical(columns$case$values, columns$numbered$values)) {
    # This names the columns that tell a subject's rows apart.
    by <- c(columns$by, list(columns$between$values))
    check_subjects_once(call$data, changed(columns, case = NULL, by = by))
  }
  columns
}

measured_study <- function(columns, call, type, timed) {
  if (timed && length(attr(columns$truth$values, "states")) > 1) {
    stop_outcome(c(
      "{.arg truth} {.var {columns$truth$name}} has several kinds of event.",
      i = "Say which counts, and by when: {.code event_by({columns$truth$name}, horizon, cause)}."
    ))
  }
  build <- function(columns) (if (timed) ordered_study else binary_study)(columns, call)
  if (identical(type$name, "readers") && !is.null(columns$between)) {
    columns$between$may_share <- TRUE
  }
  study <- build(columns)
  in_study <- function(column) {
    if (!is.null(column)) {
      as.integer(vctrs::vec_group_id(column$values))[study$outcome$row_order %||% TRUE]
    }
  }
  over <- if (!is.null(type)) describe_over(columns, type)
  if (identical(type$name, "readers")) {
    over$unit <- in_study(read_labels(columns$cluster, "cluster") %||% columns$case)
  } else if (identical(type$name, "folds")) {
    over <- c(over, describe_folds(columns, over, build))
  }
  list(study = study, case = in_study(columns$case), over = over)
}

# The `type`, and the `names` and `types` of the columns for a result's settings. `kinds` are the
# type and then any imputations besides, each with its `columns`. Readers add each row's sampling
# `unit`, and folds what describe_folds() gives.
describe_over <- function(columns, type) {
  names <- names(columns$over)
  kinds <- lapply(union(type$name, type$given), function(name) {
    c(over_type_of(name), list(columns = names[type$given == name]))
  })
  list(type = type, names = names, kinds = kinds,
       types = if (length(kinds) == 1) type$name else type$given)
}

# Where levels stand as the scores, thresholds that were given for the score or by level are theirs.
thresholds_of_levels <- function(threshold, entry) {
  if (is.null(entry$score)) {
    return(threshold)
  }
  levels <- entry$study$predictors
  if (!is.data.frame(threshold)) {
    own <- names(threshold) %in% entry$score
    return(if (any(own)) unname(do.call(c, as.list(unname(threshold[own])))) else threshold)
  }
  check_result_columns(threshold, c("predictor", "threshold"), "roc_cutoff", "threshold")
  own <- vctrs::vec_slice(threshold, threshold$predictor == entry$score)
  if (nrow(own) == 0) {
    return(threshold)
  }
  between <- intersect(c(entry$between, strsplit(entry$between, ", ", TRUE)[[1]]), names(own))
  level <- if (length(between) > 0) joined_labels(as.list(own)[between])$values
  own[between] <- NULL
  if (is.null(level)) {
    own <- vctrs::vec_rep_each(own, length(levels))
  }
  own$predictor <- rep_len(as.character(level %||% levels), nrow(own))
  own
}
