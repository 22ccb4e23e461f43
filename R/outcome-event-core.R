# What the core is told of an event by a horizon, and what it shows of the rows.

# For Event in src/core/design/horizons.h. Censoring is estimated on the rows that have the score.
event_input <- function(study, input) {
  event <- study$outcome$event
  count <- horizon_count(study)
  lacking <- lapply(study$scores$values, function(score) {
    columns <- seq_len(NCOL(score))
    missing_in <- function(j) which(is.na(if (NCOL(score) > 1) score[, j] else score))
    rep_len(if (anyNA(score)) lapply(columns, missing_in) else list(integer()), count)
  })
  lacking <- do.call(rbind, unname(lacking)) %||% list()
  dim(lacking) <- NULL
  ended <- study$outcome$truths[[1]]$values
  samples <- lapply(vctrs::vec_unique(lacking), function(rows) {
    kept <- if (all(is.na(ended[rows]))) ended else replace(ended, rows, NA)
    list(ended = kept, models = censoring_models(event, input, kept))
  })
  input$event <- list(
    of_interest = event$of_interest, horizons = event$tied_horizon %||% 0,
    own_horizon = event$own_horizon, event_free = study$outcome$leaves_out_competing,
    counts_rows = isTRUE(event$counts_rows), samples = samples,
    sample = as.vector(vctrs::vec_group_id(lacking)) - 1, by_horizon = varies_by_horizon(study),
    machine = machine()
  )
  input
}

# A pointer to the model of each group. The studies that derive from one call share `event$fits`,
# so censoring is estimated once for the same rows, weights and groups.
censoring_models <- function(event, input, ended) {
  key <- c(list(ended), input[c("weights", "frequency", "order", "starts")])
  fit <- Find(function(fit) identical(fit$key, key), event$fits$made)
  if (is.null(fit)) {
    by_time <- changed(input, scores = list(event$time), truths = list(flag_truth(ended)),
                       higher = TRUE)
    fit <- list(key = key, models = native(cpp_fit_censoring(by_time, event$terms, machine())))
    event$fits$made <- c(event$fits$made, list(fit))
  }
  fit$models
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
