# The C-index of the cells of an ordered_study(), and its spread.

# Which pairs count, and how they are weighted.
read_pair_rule <- function(method, horizon) {
  check_choice(method, c("harrell", "uno"))
  if (inherits(horizon, "difftime") || length(horizon) > 1) {
    stop_argument("horizon", "one number, in the unit of the times", horizon)
  }
  list(method = method, horizon = check_number(horizon, 0))
}

# The `follow_up` that src/bind-c-index.cpp reads.
apply_pair_rule <- function(outcome, rule) {
  follow_up <- outcome$follow_up
  if (is.finite(rule$horizon) && !follow_up$high_is_late) {
    stop_call(c(
      "{.arg horizon} needs times to an event, but {.arg truth} {.var {outcome$name}} has none.",
      i = "Give them as {.code Surv(time, event)}, or as {.code Surv(time)} if none is censored."
    ))
  }
  if (rule$method == "uno" && !is.null(follow_up$start)) {
    stop_call(c(
      "Uno's weights are not defined for the start-stop rows of {.var {outcome$name}}.",
      i = "Use {.code method = \"harrell\"}."
    ))
  }
  c(follow_up, list(
    horizon = rule$horizon, inverse_censoring = rule$method == "uno" && follow_up$high_is_late
  ))
}

# The `cells` and their `moments`, which are by score, score and group if `joint`. No score may be
# missing unless the truth is too.
count_ordered_pairs <- function(study, rule, joint) {
  groups <- seq_len(nrow(study$keys))
  strata <- list(study = study, parent = groups)
  if (!is.null(study$groups$within)) {
    strata <- split_within(study)
  }
  first <- c(0L, cumsum(tabulate(strata$parent, length(groups))))
  follow_up <- apply_pair_rule(study$outcome, rule)
  native(
    cpp_c_index(core_input(study), machine(), core_input(strata$study), first, follow_up, joint)
  )
}

# Cells with their moments, each score on the rows that it has.
c_index_cells <- function(study, rule) {
  on_common_rows <- function(study) {
    counted <- count_ordered_pairs(common_rows(study), rule, joint = FALSE)
    vctrs::new_data_frame(c(counted$cells, counted$moments))
  }
  if (any(vapply(study$scores$values, anyNA, NA))) {
    by_predictor(study, on_common_rows)
  } else {
    on_common_rows(study)
  }
}

# Rows take part in unequal numbers of pairs, so it is the effective numbers of units in the two
# roles that limit what can be known.
c_index_spread <- function(moments) {
  units <- function(effective) {
    effective[!is.finite(effective)] <- 0
    ifelse(effective > 1 + 1e-9, pmax.int(effective, 2), round(effective))
  }
  spread_of(unbiased = FALSE, new_moments(
    moments$squares_pos, units(moments$effective_pos), units_neg = units(moments$effective_neg),
    units = moments$units, clustered = TRUE, pooled = TRUE
  ))
}

# `spread` is by cell, and `shown` leaves out the cells that only hold dropped rows.
warn_about_pairs <- function(study, cells, spread, rule, shown = TRUE) {
  strata <- names(study$groups$within)
  outcome <- changed(study$outcome, required = c(study$outcome$required, strata))
  warn_about_rows(derive_study(study, outcome = outcome), cells$n_missing)
  undefined <- is.na(cells$c_index)
  warn_cells(study, shown & undefined, c(
    "No pair of rows can be compared {where}, so the C-index is NA.",
    i = "{why_no_pairs(outcome, rule)}{if (length(strata) > 0) ' Both must be in one stratum.'}"
  ), "undefined")
  warn_cells(study, !undefined & has_lone_unit(spread), c(
    "One {if (is.null(study$design$cluster)) 'row' else 'cluster'} is in every pair {where}.",
    i = "No variance can be estimated from one, so intervals and tests are NA there."
  ), "inference")
  warn_dominant_weights(study, cells$efficiency)
}

why_no_pairs <- function(outcome, rule) {
  if (!outcome$follow_up$high_is_late) {
    return("A pair needs two different outcomes.")
  }
  time <- outcome$follow_up$time
  time <- time[!is.na(time)]
  paste0(
    "A pair needs an event", if (is.finite(rule$horizon)) paste(" by", format(rule$horizon)),
    ", and a row that is followed longer.",
    if (length(time) > 0) {
      sprintf(" Follow-up runs from %s to %s.", format(min(time)), format(max(time)))
    }
  )
}
