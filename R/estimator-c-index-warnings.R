# What there is to say about the pairs of a C-index.

# `shown` leaves out the cells that only hold dropped rows.
warn_about_pairs <- function(study, cells, shown) {
  strata <- names(study$groups$within)
  outcome <- changed(study$outcome, required = c(study$outcome$required, strata))
  warn_about_rows(derive_study(study, outcome = outcome), cells$n_missing)
  undefined <- is.na(cells$c_index)
  warn_cells(study, shown & undefined, c(
    "No pair of rows can be compared {where}, so the C-index is NA.",
    i = "{why_no_pairs(outcome)}{if (length(strata) > 0) ' Both must be in one stratum.'}"
  ), "undefined")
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

warn_lone_role <- function(study, affected) {
  warn_cells(study, affected, c(
    "One {if (is.null(study$design$cluster)) 'row' else 'cluster'} is in every pair {where}.",
    i = "No variance can be estimated from one, so intervals and tests are NA there."
  ), "inference")
}
