# The mean AUC over the groups of `within`, which are one stratum of clusters.

within_measure <- function(average) {
  measure(
    "auc_within", "AUC", estimate = function(analysis) within_pass(analysis, average)$cells$auc,
    moments = function(analysis) within_pass(analysis, average)$moments, interval = "pairs",
    interval_args = function(analysis, spread) {
      list(matched = rep(1, length(spread$variance)), rows = clustered_rows(analysis, spread))
    },
    too_few = function(study, affected) NULL
  )
}

# The `cells` of compute_within(), and the `moments` that the task needs.
within_pass <- function(analysis, average) {
  shared(analysis, "within", {
    study <- analysis$study
    within <- within_names(study)
    pass <- function(predictors) {
      part <- compute_within(only_predictor(study, predictors), average)
      paired <- analysis$task == "paired"
      units <- vctrs::vec_rep_each(part$cells, if (paired) length(predictors) else 1)
      list(cells = part$cells, moments = new_moments(
        if (paired) part$squares else units$squares, units$n_groups,
        effective_pos = units$effective, clustered = TRUE
      ))
    }
    found <- if (analysis$task == "paired") {
      paired_moments(study, analysis$test$contrast, pass)
    } else {
      pass(seq_along(study$predictors))
    }
    warn_about_groups(study, shared(analysis, "cells", found$cells), within)
    warn_cells(study, analysis$task != "estimate" & found$cells$n_groups == 1, c(
      "Only one group has both classes {where}.",
      i = "No variance can be estimated from one, so the interval is NA there."
    ), "inference")
    found
  })
}

check_average <- function(average) {
  check_choice(average, c("pairs", "equal", "rows", "cases"))
}

within_names <- function(study) {
  names(study$groups$within) %||% stop_column("{.arg within} must select at least one column.")
}

warn_about_groups <- function(study, cells, within) {
  warn_about_rows(drop_rows(study, NULL, within), cells$n_missing)
  warn_cells(study, cells$n_groups == 0, c(
    "No group of {.var {within}} has both classes of {.var {study$outcome$name}} {where}.",
    i = "There are no pairs to count, so the AUC is NA there."
  ), "undefined")
}
