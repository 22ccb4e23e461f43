# An outcome made by event_by(). Horizons act as further groups, in each of which the core gives the
# rows a class and a censoring weight; see src/core/design/horizons.h. Where each row has a horizon
# of its own, that is simply the last column to group by. The outcome's `truths` say only whether a
# row ends in an event of any kind.

event_study <- function(columns, call, predictors = names(columns$scores)) {
  truth <- columns$truth
  if (!is.null(call$positive)) {
    stop_call(c(
      "{.arg positive} has no meaning with {.fn event_by}: the cases are those with the event.",
      i = "Among several kinds of event, choose with its {.arg cause}."
    ))
  }
  times <- event_horizons(truth$values)
  columns$by <- by_own_horizon(columns, times$by_row)
  by_name <- missing(predictors)
  force(predictors)
  columns$scores <- if (by_name) {
    check_risks_rise(columns$scores, call$direction)
    with_survival_if_lower(columns$scores, call$direction)
  } else {
    separate_scores(columns$scores[[1]])
  }
  study <- memory_study(columns, call, function(...) read_event(truth, times), predictors)
  if (is.null(columns$between) && length(columns$scores) == length(predictors)) {
    comment_on_follow_up(study)
  }
  study
}

by_own_horizon <- function(columns, by_row) {
  by <- columns$by
  if (!is.null(by_row) && identical(as.double(unclass(by[["horizon"]])), by_row)) {
    by$horizon <- NULL
  }
  if ("horizon" %in% c(names(by), columns$between$name)) {
    stop_result(c(
      "The grouping column {.var horizon} would clash with the horizons of {.fn event_by}.",
      i = "Rename it in {.arg data}, or ungroup and use {.code by = c(group = horizon)}."
    ))
  }
  c(by, if (!is.null(by_row)) list(horizon = by_row))
}

# In auc_exact_vec(), each column of a matrix is a score.
separate_scores <- function(score) {
  if (!is.matrix(score$values)) {
    return(list(score))
  }
  lapply(seq_len(ncol(score$values)), function(j) changed(score, values = score$values[, j]))
}

# Rows go in order of time, in which the core reads its tables by time straight through.
read_event <- function(truth, times) {
  definition <- event_definition(truth$values)
  tied <- tie_times(event_column(truth$values, "time"), times$horizons)
  rows <- native(cpp_order_times(tied$times, machine()))
  status <- event_column(truth$values, "status", rows)
  terms <- terms_of_kind(truth$values, c("stratum", "covariate", "weight"))
  own <- times$by_row[rows]
  event <- changed(
    definition, horizon = times$horizons, time = tied$times[rows], of_interest = status == 1,
    terms = terms[rows, , drop = FALSE], fits = rlang::new_environment(),
    by_score = is.null(terms) && !isTRUE(definition$independent),
    tied_horizon = if (is.null(own)) tied$horizons,
    own_horizon = if (!is.null(own)) tied$horizons[match(own, times$horizons)]
  )
  check_known_weights(event, status, rows)
  label <- event_label(definition)
  list(
    name = truth$name, positive = label, negative = paste("no", label), event = event,
    truths = list(flag_truth(status != 0)), row_order = rows,
    required = if (!is.null(lacks_terms(terms))) "censoring",
    leaves_out_competing = definition$controls == "event_free",
    horizons = if (is.null(own)) times$horizons, reweighted = TRUE,
    columns = event[c("time", "of_interest", "own_horizon")], extend_input = event_input,
    observe = observe_horizons, comment = comment_on_follow_up,
    warn_one_class = warn_outside_follow_up,
    settings = c(definition[["levels"]], list(
      event = label, controls = if (definition$competing) definition$controls,
      censoring = censoring_method(event)
    ))
  )
}

# `rows` gives the number of each in the data.
check_known_weights <- function(event, status, rows) {
  weights <- terms_of_kind(event$terms, "weight")
  for (j in seq_len(if (is.null(weights)) 0 else ncol(weights))) {
    horizon <- event$own_horizon %||% event$tied_horizon[[j]]
    past <- event$time > horizon
    has_class <- status == 1 | status == 2 & event$controls == "all" | past & !is.na(status)
    lacking <- rows[which(has_class & is.na(weights[, j]))]
    if (length(lacking) > 0) {
      stop_design(c(
        "{.arg censoring_weights} is missing for {length(lacking)} case{?s} or control{?s}, first in
         row {min(lacking)}.",
        i = "It may be {.code NA} only where the row is censored by the horizon."
      ))
    }
    check_closing_weights(weights[, j], status, past, event$time == horizon)
  }
}

# Rows censored `on` the horizon are free of events until then. If they weigh nothing, those who are
# followed `past` it must stand for them, so that the weights add up to the number of rows.
check_closing_weights <- function(weights, status, past, on) {
  weights[is.na(weights)] <- 0
  unweighed <- sum(status == 0 & on & weights == 0, na.rm = TRUE)
  controls <- weights[which(past & !is.na(status))]
  shortfall <- sum(!is.na(status)) - sum(weights[which(status > 0 | status == 0 & (past | on))])
  lost <- unweighed * max(mean(controls), 1, na.rm = TRUE)
  # Under a fiftieth of the controls make no difference that matters.
  if (unweighed > length(controls) / 50 && shortfall > lost / 2) {
    stop_design(c(
      "{.arg censoring_weights} is missing for {unweighed} control{?s} censored on the horizon, and
       the other weights don't make up for {?it/them}.",
      i = "Leave {.arg censoring_weights} out, so that they are estimated from these rows."
    ))
  }
}

# The same study at the `k`th of its horizons alone.
at_horizon <- function(study, k) {
  if (horizon_count(study) == 1) {
    return(study)
  }
  event <- study$outcome$event
  event <- changed(event, horizon = event$horizon[[k]], tied_horizon = event$tied_horizon[[k]])
  if ("weight" %in% colnames(event$terms)) {
    event <- changed(event, terms = event$terms[, k, drop = FALSE], fits = rlang::new_environment())
  }
  column <- function(scores) {
    changed(scores, values = lapply(scores$values, function(x) if (NCOL(x) > 1) x[, k] else x))
  }
  compared <- if (!is.null(study$outcome$compared)) column(study$outcome$compared)
  outcome <- changed(study$outcome, event = event, horizons = event$horizon, compared = compared)
  derive_study(study, outcome, column(study$scores))
}

# The times behind a study with one horizon, much as read_surv() gives them. A `status` is 0 if
# censored, 1 for the event and 2 for a competing one.
event_follow_up <- function(study) {
  event <- study$outcome$event
  list(
    time = event$time, start = NULL, terms = event$terms, by_score = event$by_score,
    fits = event$fits, status = study$outcome$truths[[1]]$values * (2L - event$of_interest),
    horizon = event$own_horizon %||% event$tied_horizon
  )
}

check_not_event <- function(study) {
  if (isTRUE(study$outcome$reweighted)) {
    stop_outcome(c(
      "This function lists single rows, and can't take an outcome made by {.fn event_by}.",
      i = "The class of a censored row is unknown. {.fn auc_exact} counts the pairs without it."
    ))
  }
}
