# What follow-up shows about the horizons, and about the assumptions behind the censoring weights.

comment_on_follow_up <- function(study) {
  event <- study$outcome$event
  # Mostly there is nothing to say, and a comparison would have no other use for each score's model.
  on_horizon <- any(event$time %in% (event$tied_horizon %||% event$own_horizon))
  if (cell_count(study) == 0 || !on_horizon && !is_chosen_model(event)) {
    return(invisible())
  }
  observed <- study$observed
  ended <- which(observed$ends_there == 1)
  if (length(ended) > 0) {
    inform_exactroc(c(
      "Nobody is followed past the horizon {describe_cells(study, ended)}.",
      i = "The rows censored on it are taken as controls there."
    ))
  }
  if (is_chosen_model(event)) {
    tests <- native(cpp_censoring_dependence(core_input(study), machine()))
    defined <- observed$n_cases > 0 & observed$n_controls > 0 & !has_faulty_weights(observed)
    warn_related_censoring(study, tests, defined & observed$n_unknown > 0)
  }
}

has_faulty_weights <- function(faults) {
  faults$dominated == 1 | faults$stranded == 1 | faults$converged == 0
}

# Says why some cells are NA, and returns which. See Observed in src/core/design/horizons.h.
warn_faulty_weights <- function(study, faults) {
  warn_cells(study, faults$stranded == 1, c(
    "Under some label of {.arg censoring}, nobody is followed to the horizon {where}.",
    i = "No row stands for those who were lost, so results are NA there. Merge labels, or choose an
         earlier {.arg horizon}."
  ), "undefined")
  warn_cells(study, faults$converged == 0, c(
    "The Cox model of censoring did not converge {where}, so results are NA there.",
    i = "Too few rows are censored for it. Give {.arg censoring} fewer columns, or labels."
  ), "undefined")
  warn_cells(study, faults$dominated == 1 & faults$stranded == 0 & faults$converged == 1, c(
    "A few censoring weights dominate {where}, so results are NA there.",
    i = "Too few rows are followed that long. Choose an earlier {.arg horizon}."
  ), "undefined")
  has_faulty_weights(faults)
}

# Warns where the relation is both clear and large enough to matter. The evidence has to stand for
# the call as a whole, so that many groups or scores raise no more false alarms than one.
# `tests` go by group of rows and score; see src/core/design/dependence.h. `exposed` goes by cell.
warn_related_censoring <- function(study, tests, exposed = TRUE) {
  matters <- abs(tests$log_ratio) > log(1.15) & tests$censored > 0.02
  p_value <- ifelse(matters, 2 * stats::pnorm(-abs(tests$statistic)), 1)
  if (min(p_value, 1) * length(p_value) >= 0.005) {
    return(invisible())
  }
  group <- (cell_group(study) - 1L) %/% horizon_count(study)
  related <- p_value[group * length(study$predictors) + cell_predictor(study)] < 0.005
  warn_cells(study, related & exposed, c(
    "Censoring is related to the score {where}, which biases estimates and intervals.",
    i = "Leave {.arg censoring} out, so that it may depend on the score, or add the score to it."
  ), "censoring")
}

warn_outside_follow_up <- function(study, affected) {
  if (any(affected, na.rm = TRUE)) {
    affected <- affected & !warn_faulty_weights(study, study$observed)
  }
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
