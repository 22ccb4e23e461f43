# What the core is told of an event by a horizon, and what it shows of the rows.

# For Event in src/core/design/horizons.h. Censoring is estimated on the rows that have the score.
event_input <- function(study, input) {
  event <- study$outcome$event
  count <- horizon_count(study)
  check_model_count(event, length(study$predictors))
  samples <- lapply(seq_along(study$predictors), function(i) {
    rep_len(censoring_samples(study, event, input, i), count)
  })
  samples <- c(do.call(rbind, samples))
  ids <- vapply(samples, `[[`, "", "id")
  input$event <- list(
    of_interest = event$of_interest, horizons = event$tied_horizon %||% 0,
    own_horizon = event$own_horizon, event_free = study$outcome$leaves_out_competing,
    counts_rows = isTRUE(event$counts_rows), samples = samples[!duplicated(ids)],
    sample = match(ids, unique(ids)) - 1, by_horizon = varies_by_horizon(study),
    machine = machine()
  )
  input
}

# See Observed in src/core/design/horizons.h.
observe_horizons <- function(study) {
  native(cpp_observed(core_input(study), machine()))
}

# By cell, whether no row is censored too early to have a class.
outcomes_known <- function(study) {
  (study$observed$n_unknown %||% 0) == 0
}

# Columns by cell, and for an event the rows observed behind their `n_pos`.
with_observed <- function(columns, study) {
  if (is.null(study$outcome$observe) || is.null(columns[["n_pos"]]) ||
        "n_cases" %in% names(columns)) {
    return(columns)
  }
  c(columns, study$observed[c("n_cases", "n_controls")])
}

# The same counts among the rows called positive at each point of `curve`; NULL for other outcomes.
observed_at_points <- function(study, curve) {
  if (is.null(study$observed)) {
    return(NULL)
  }
  thresholds <- cell_thresholds(study, curve)
  counting <- changed(study$outcome, event = c(study$outcome$event, counts_rows = TRUE))
  points <- compute_points(derive_study(study, outcome = counting), pick_at(thresholds))$points
  list(n_cases = points$tp, n_controls = points$fp)
}
