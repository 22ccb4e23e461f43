# What follow-up shows about the horizons, and about the assumptions behind the censoring weights.

comment_on_follow_up <- function(study) {
  if (cell_count(study) == 0) {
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
  defined <- observed$n_cases > 0 & observed$n_controls > 0
  known <- "weight" %in% colnames(study$outcome$event$terms)
  warn_cells(study, defined & !known & observed$stranded > 0, c(
    "Under some label of {.arg censoring}, nobody is followed to the horizon {where}.",
    i = "No row stands for its controls, so risks are overstated. Merge labels, or choose an
         earlier {.arg horizon}."
  ), "inference")
  warn_unconverged_model(study, defined & observed$converged == 0)
  warn_dominant_weights(study, replace(observed$efficiency, !defined, 1))
  if (!known) {
    tests <- native(cpp_censoring_dependence(core_input(study), machine()))
    warn_related_censoring(study, tests, defined & observed$n_unknown > 0)
  }
}

# `efficiency` is, by cell, Kish's effective size under the censoring weights as a share of that
# without them.
warn_dominant_weights <- function(study, efficiency) {
  warn_cells(study, efficiency < 0.5, c(
    "A few censoring weights dominate {where}: few rows are followed that long.",
    i = "The estimate and its interval are unreliable there. Choose an earlier {.arg horizon}."
  ), "inference")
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
    i = "Give {.arg censoring} what it depends on, such as the score itself or the predictors behind
         it."
  ), "censoring")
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

warn_unconverged_censoring <- function(study, affected) {
  warn_cells(study, affected, c(
    "The Cox model of censoring did not converge {where}.",
    i = "Too few rows are censored for it. Give {.arg censoring} fewer columns, or labels."
  ), "inference")
}

# For the `cells` of Uno's C.
comment_on_pair_weights <- function(study, cells, defined) {
  warn_dominant_weights(study, replace(cells$efficiency, !defined, 1))
  warn_cells(study, cells$lost > 0.05, c(
    "Follow-up ends early for some labels of {.arg censoring} {where}.",
    i = "No rows stand for their later pairs. Choose an earlier {.arg horizon}, or merge labels."
  ), "inference")
  warn_unconverged_model(study, defined & cells$converged == 0)
  warn_related_censoring(study, list(
    statistic = cells$censoring_statistic, log_ratio = cells$censoring_log_ratio,
    censored = cells$censored
  ), defined)
}

warn_unconverged_model <- function(study, affected) {
  warn_cells(study, affected, c(
    "The Cox model of censoring did not converge {where}.",
    i = "Too few rows are censored for it. Give {.arg censoring} fewer columns, or labels."
  ), "inference")
}
