# An outcome made by event_by(). Horizons act as further groups, in each of which the core gives the
# rows a class and a censoring weight; see src/core/design/horizons.h. Its `truths` say only whether
# a row ends in an event of any kind.

event_study <- function(columns, call, ...) {
  truth <- columns$truth
  if (!is.null(call$positive)) {
    stop_call(c(
      "{.arg positive} has no meaning with {.fn event_by}: the cases are those with the event.",
      i = "Among several kinds of event, choose with its {.arg cause}."
    ))
  }
  if ("horizon" %in% c(names(columns$by), columns$between$name)) {
    stop_result(c(
      "The grouping column {.var horizon} would clash with the horizons of {.fn event_by}.",
      i = "Rename it, as in {.code by = c(group = horizon)}."
    ))
  }
  study <- memory_study(columns, call, function(weights, scores) read_event(truth), ...)
  if (is.null(columns$between)) {
    comment_on_follow_up(study)
  }
  study
}

# Rows go in order of time, in which the core reads its tables by time straight through.
read_event <- function(truth) {
  definition <- attr(truth$values, "definition")
  n <- nrow(truth$values)
  rows <- order(.subset(truth$values, seq_len(n)), method = "radix")
  status <- .subset(truth$values, rows, 2L)
  label <- event_label(definition)
  list(
    name = truth$name, positive = label, negative = paste("no", label),
    truths = list(flag_truth(status != 0)), row_order = rows,
    event = c(definition, list(
      time = as.double(.subset(truth$values, rows)), of_interest = status == 1
    ))
  )
}

event_label <- function(definition) {
  paste(definition$cause %||% "event", collapse = " or ")
}

is_event <- function(study) {
  !is.null(study$outcome$event)
}

# Each group at each horizon, if there are any.
keys_at_horizons <- function(keys, horizon) {
  if (is.null(horizon)) {
    return(keys)
  }
  crossed <- vctrs::vec_rep_each(keys, length(horizon))
  crossed$horizon <- rep(horizon, nrow(keys))
  crossed
}

horizon_count <- function(study) {
  max(length(study$outcome$event$horizon), 1L)
}

# The parts of core_input() that differ. Censoring is estimated on the rows that have the score.
event_input <- function(study) {
  event <- study$outcome$event
  ended <- study$outcome$truths[[1]]$values
  scores <- study$scores$values
  own <- !isTRUE(study$outcome$common_rows) & vapply(scores, anyNA, NA)
  list(
    truths = lapply(seq_along(scores), function(i) {
      flag_truth(if (own[[i]]) replace(ended, is.na(scores[[i]]), NA) else ended)
    }),
    event = list(
      time = event$time, of_interest = event$of_interest, horizons = event$horizon,
      event_free = event$controls == "event_free", counts_rows = isTRUE(event$counts_rows),
      pattern = ifelse(own, seq_along(own), match(FALSE, own)) - 1, machine = machine()
    )
  )
}

# See Observed in src/core/design/horizons.h.
observe_horizons <- function(study) {
  native(cpp_observed(core_input(study), machine()))
}

# Columns by cell, and for an event the rows observed behind their `n_pos`.
with_observed <- function(columns, study) {
  if (!is_event(study) || !"n_pos" %in% names(columns) || "n_cases" %in% names(columns)) {
    return(columns)
  }
  c(columns, study$observed[c("n_cases", "n_controls")])
}

# The same counts among the rows called positive at each point of `curve`; NULL for other outcomes.
observed_at_points <- function(study, curve) {
  if (!is_event(study)) {
    return(NULL)
  }
  thresholds <- cell_thresholds(study, curve)
  counting <- changed(study$outcome, event = c(study$outcome$event, counts_rows = TRUE))
  points <- compute_points(derive_study(study, outcome = counting), pick_at(thresholds))$points
  list(n_cases = points$tp, n_controls = points$fp)
}

comment_on_follow_up <- function(study) {
  observed <- study$observed
  ended <- which(observed$ends_there == 1)
  if (length(ended) > 0) {
    inform_exactroc(c(
      "Nobody is followed past the horizon {describe_cells(study, ended)}.",
      i = "The rows censored on it are taken as controls there."
    ))
  }
  defined <- observed$n_cases > 0 & observed$n_controls > 0
  warn_dominant_weights(study, replace(observed$efficiency, !defined, 1))
}

warn_outside_follow_up <- function(study, affected) {
  if (!any(affected, na.rm = TRUE)) {
    return(invisible())
  }
  groups <- (cell_group(study, which(affected)) - 1L) %/% horizon_count(study) + 1L
  ended <- replace(study$outcome$truths[[1]]$values, !row_groups(study) %in% groups, NA)
  span <- function(rows) {
    times <- study$outcome$event$time[rows]
    if (length(rows) > 0) paste(format(range(times), trim = TRUE), collapse = " to ")
  }
  follow_up <- span(which(!is.na(ended)))
  events <- span(which(!is.na(ended) & study$outcome$event$of_interest))
  warn_cells(study, affected, c(
    "There are no cases or no controls {where}.",
    i = if (!is.null(follow_up)) "Follow-up there runs from {follow_up}.",
    i = if (is.null(events)) "Nobody there has the event." else "Events occur from {events}.",
    i = "Statistics that need both are NA. Give {.arg horizon} in the same units as the times."
  ), "undefined")
}

check_not_event <- function(study) {
  if (is_event(study)) {
    stop_outcome(c(
      "This function lists single rows, and can't take an outcome made by {.fn event_by}.",
      i = "The class of a censored row is unknown. {.fn auc_exact} counts the pairs without it."
    ))
  }
}
