# What the shared intervals and tests need to know about a C-index, and its warnings.

# `role_study()` is made only if it is needed, which is seldom in a large study.
c_index_interval <- function(study, cells, rule, level) {
  spread <- spread_of(cells, "roles")
  modes <- read_modes(role_study(study, rule), spread, has_tied_pairs(cells))
  interval <- share_interval(cells$c_index, spread, "logit", level, modes = modes)
  # Newcombe's interval would pair every unit with every other, but a matched set is one trial.
  flat <- which(interval$method == "newcombe" & cells$matched == 1)
  wilson <- wilson_interval(cells$c_index[flat], spread$effective_pos[flat], level)
  interval$conf_low[flat] <- wilson$low
  interval$conf_high[flat] <- wilson$high
  interval
}

# `cells` has the columns of c_index_interval() too.
warn_about_intervals <- function(study, cells, spread) {
  warn_cells(study, cells$method == "newcombe", c(
    "The C-index has zero variance {where}, as with a perfect or a constant score.",
    i = "Its interval there is a score interval."
  ), "inference")
  warn_nearly_separated(study, cells$c_index, spread, cells$method == "logit", smallest = 5)
}

warn_sparse_roles <- function(study, cells, spread, rule) {
  warn_sparse(role_study(study, rule), spread, has_tied_pairs(cells))
}

# The product of tiny weights can be zero although pairs are tied.
has_tied_pairs <- function(cells) {
  cells$tied > 0 | cells$concordant + cells$discordant == 0
}

# `spread` is by cell, and `shown` leaves out the cells that only hold dropped rows.
warn_about_pairs <- function(study, cells, spread, rule, shown = TRUE) {
  strata <- names(study$groups$within)
  outcome <- changed(study$outcome, required = c(study$outcome$required, strata))
  warn_about_rows(derive_study(study, outcome = outcome), cells$n_missing)
  undefined <- is.na(cells$c_index)
  warn_cells(study, shown & undefined, c(
    "No pair of rows can be compared {where}, so the C-index is NA.",
    i = "{why_no_pairs(outcome)}{if (length(strata) > 0) ' Both must be in one stratum.'}"
  ), "undefined")
  warn_cells(study, !undefined & has_lone_unit(spread), c(
    "One {if (is.null(study$design$cluster)) 'row' else 'cluster'} is in every pair {where}.",
    i = "No variance can be estimated from one, so intervals and tests are NA there."
  ), "inference")
  if (rule$method == "uno") {
    warn_about_censoring(study, cells, !undefined)
  }
  if (!is.null(outcome$follow_up$start) && is.null(study$design$cluster)) {
    inform_exactroc(c(
      "Each start-stop row of {.var {outcome$name}} is taken as a subject of its own.",
      i = "If a subject has several, name the subject in {.arg cluster}, or the standard error may
           be too small."
    ))
  }
}

warn_about_censoring <- function(study, cells, defined) {
  warn_dominant_weights(study, replace(cells$efficiency, !defined, 1))
  warn_cells(study, cells$lost > 0.05, c(
    "Follow-up ends early for some labels of {.arg censoring} {where}.",
    i = "No rows stand for their later pairs. Choose an earlier {.arg horizon}, or merge labels."
  ), "inference")
  warn_unconverged_censoring(study, defined & cells$converged == 0)
  warn_related_censoring(study, list(
    statistic = cells$censoring_statistic, log_ratio = cells$censoring_log_ratio,
    censored = cells$censored
  ), defined)
}

why_no_pairs <- function(outcome) {
  if (!outcome$follow_up$high_is_late) {
    return("A pair needs two different outcomes.")
  }
  time <- outcome$follow_up$time
  time <- time[!is.na(time)]
  horizon <- unique(outcome$follow_up$horizon)
  paste0(
    "A pair needs an event", if (any(is.finite(horizon))) paste(" by", show_some(format(horizon))),
    ", and a row that is followed longer.",
    if (length(time) > 0) {
      sprintf(" Follow-up runs from %s to %s.", format(min(time)), format(max(time)))
    }
  )
}
