# The horizons of an event, and scores that have a value for each. Such a score is held as a matrix
# with a column for each horizon, ascending.

# Returns the distinct `horizons`, ascending, and those `as_given`. Rows' own horizons are
# `by_row`. Values that never repeat would leave no two rows to compare, and so are shared by all.
event_horizons <- function(event) {
  own <- event_column(event, "horizon")
  if (is.null(own)) {
    shared <- event_definition(event)
    return(list(horizons = shared$horizon, as_given = shared$as_given %||% shared$horizon))
  }
  own <- tie_times(own)$times
  horizons <- sort(unique(own))
  if (length(horizons) < max(length(own), 2) || "weight" %in% colnames(event)) {
    return(list(horizons = horizons, as_given = horizons, by_row = own))
  }
  if (length(own) > 100) {
    stop_outcome(c(
      "{.arg horizon} is different in each of the {show_count(length(own))} rows.",
      i = "Rows are compared with others that have the same horizon. Choose one or a few."
    ))
  }
  list(horizons = horizons, as_given = own)
}

# For a column as read_columns() gives it; NULL unless it is an event with a horizon for each row.
own_horizons <- function(truth) {
  if (inherits(truth$values, "exactroc_event")) event_horizons(truth$values)$by_row
}

# As check_column(). A score that was made from tidymodels' chances of survival is `from_survival`.
event_score_column <- function(values, name, event) {
  nested <- is.list(values) && !is.data.frame(values) && any(vapply(values, is.data.frame, NA))
  if (!nested && !has_horizon_columns(values)) {
    return(check_column(values, name, "score", nrow(event)))
  }
  check_column_size(values, name, "score", nrow(event))
  times <- event_horizons(event)
  read <- if (nested) list(values = nested_risks(values, name, times), from_survival = TRUE) else
    ordered_risks(values, name, times)
  changed(read, name = name, values = if (NCOL(read$values) == 1) c(read$values) else read$values)
}

# Where in `horizons` each of `times` is, allowing for rounding.
match_horizons <- function(times, horizons) {
  match(tie_times(horizons, times)$horizons, tie_times(horizons, horizons)$horizons)
}

has_horizon_columns <- function(values) {
  is.matrix(values) && !holds_times(values) && (ncol(values) != 1 || !is.null(column_times(values)))
}

# The time in each column's name, as in "5" or "risk_5y"; NULL unless all have one. A lone column
# may well be a marker such as "ca125".
column_times <- function(values) {
  names <- colnames(values)
  times <- suppressWarnings(as.double(names))
  if (anyNA(times) && length(names) > 1 && !any(startsWith(names, "V"), na.rm = TRUE)) {
    times <- suppressWarnings(as.double(sub("^\\D*(\\d+([.]\\d+)?)\\D*$", "\\1", names)))
  }
  if (length(times) > 0 && !anyNA(times)) times
}

# The column of `values` for each distinct horizon, ascending; NA where there is none. Columns go by
# name if they are named after times, which may be in years or months, and otherwise `as_given`.
horizon_columns <- function(values, as_given) {
  horizons <- sort(unique(as_given))
  times <- column_times(values)
  for (unit in if (!is.null(times)) c(1, 12, 365.25, 365.25 / 12)) {
    gap <- abs(outer(horizons, times * unit, "-"))
    columns <- max.col(-gap, "first")
    if (all(gap[cbind(seq_along(horizons), columns)] <= horizons * if (unit > 1) 0.02 else 1e-3)) {
      return(columns)
    }
  }
  unnamed <- is.null(times) || setequal(times, seq_along(times))
  if (unnamed && NCOL(values) == length(as_given)) match(horizons, as_given) else NA
}

# Whether, from some horizon to the next, nearly all the chances that change go down.
falls_with_time <- function(risks) {
  some <- risks[seq(1, nrow(risks), length.out = min(nrow(risks), 1000)), , drop = FALSE]
  change <- some[, -1, drop = FALSE] - some[, -ncol(some), drop = FALSE]
  all(some >= 0 & some <= 1, na.rm = TRUE) &&
    any(colSums(change < -1e-9, na.rm = TRUE) > 9 * colSums(change > 0, na.rm = TRUE))
}

# Returns the `values` at the horizons, and whether they `fall` with them.
ordered_risks <- function(values, name, times) {
  horizons <- times$horizons
  columns <- horizon_columns(values, times$as_given)
  if (anyNA(columns) || !is.numeric(values)) {
    stop_column(c(
      "{.arg score} {.var {name}} is a matrix with {ncol(values)} column{?s}, which are not numbers
       for each of the {length(times$as_given)} horizon{?s}.",
      x = if (!is.null(column_times(values))) "Its names are {show_some(colnames(values))}.",
      i = "Pick those columns, or name each after its time. Give several scores as {.code c(a, b)}."
    ))
  }
  if (!identical(columns, seq_len(ncol(values)))) {
    values <- values[, columns, drop = FALSE]
  }
  fall <- nrow(values) > 0 && falls_with_time(unclass(values))
  if (!is.null(times$by_row)) {
    values <- unclass(values)[cbind(seq_along(times$by_row), match(times$by_row, horizons))]
  }
  list(values = values, fall = fall)
}

# From a list with a data frame of `.eval_time` and `.pred_survival` for each row.
nested_risks <- function(values, name, times) {
  part <- function(column) lapply(unclass(values), function(x) if (is.list(x)) .subset2(x, column))
  at <- part(".eval_time")
  chances <- part(".pred_survival")
  sizes <- lengths(at)
  at <- unlist(at, use.names = FALSE)
  if (!is.numeric(at) || !identical(sizes, lengths(chances))) {
    stop_column(c(
      "{.arg score} {.var {name}} is a list, but not of {.var .eval_time} and
       {.var .pred_survival}.",
      i = "Predict with {.code type = \"survival\"}, or unnest the column first."
    ))
  }
  predicted <- unique(at)
  column <- match_horizons(predicted, times$horizons)
  absent <- times$horizons[!seq_along(times$horizons) %in% column]
  if (length(absent) > 0) {
    stop_column(c(
      "{.arg score} {.var {name}} has no prediction for the horizon {show_some(format(absent))}.",
      i = "Its {.var .eval_time} is {show_some(format(predicted, trim = TRUE), 8)}."
    ))
  }
  row <- rep(seq_along(sizes), sizes)
  column <- column[match(at, predicted)]
  if (!is.null(times$by_row)) {
    column <- ifelse(column == match(times$by_row, times$horizons)[row], 1L, NA)
  }
  survival <- matrix(NA_real_, length(sizes), max(column, 1, na.rm = TRUE))
  wanted <- !is.na(column)
  survival[cbind(row, column)[wanted, , drop = FALSE]] <- unlist(chances, use.names = FALSE)[wanted]
  1 - survival
}

# Whoever says "lower" of tidymodels' predictions means the chances of survival themselves.
with_survival_if_lower <- function(scores, direction) {
  nested <- vapply(scores, function(score) isTRUE(score$from_survival), NA)
  if (any(nested)) {
    lower <- nested & read_direction(direction, names(scores)) == "lower"
    scores[lower] <- lapply(scores[lower], function(x) changed(x, values = 1 - x$values))
  }
  scores
}

check_risks_rise <- function(scores, direction) {
  fall <- vapply(scores, function(score) isTRUE(score$fall), NA)
  wrong <- names(scores)[fall & read_direction(direction, names(scores)) == "higher"]
  if (length(wrong) > 0) {
    stop_column(c(
      "The rows of {.var {wrong[[1]]}} fall with the horizon, but a risk can only rise.",
      i = "If they are chances of survival, give one minus them.",
      i = "Otherwise put the columns in the order of {.arg horizon}, or name each after its time."
    ))
  }
}

# By predictor.
varies_by_horizon <- function(study) {
  vapply(study$scores$values, NCOL, 0, USE.NAMES = FALSE) > 1 & horizon_count(study) > 1
}

# Score `i` of each of grouped_rows().
score_of_rows <- function(study, i, rows) {
  score <- study$scores$values[[i]]
  at <- rows$row
  if (varies_by_horizon(study)[[i]]) {
    at <- at + (rows$group - 1) %% horizon_count(study) * study$n
  }
  if (inherits(score, "integer64")) score[at] else .subset(score, at)
}
