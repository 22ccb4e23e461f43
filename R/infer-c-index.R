# What the shared intervals and tests need to know about a C-index, and its warnings.

# Rows take part in unequal numbers of pairs, so it is the effective numbers of units in the two
# roles that limit what can be known.
# Uneven weights leave fewer still behind the variance; uneven clusters do too, but less so.
c_index_spread <- function(study, moments) {
  power <- if (is.null(study$design$cluster)) 1 else 0.5
  units <- function(effective, steady) {
    effective[!is.finite(effective)] <- 0
    ifelse(effective > 1 + 1e-9, pmax.int(effective * (steady / effective)^power, 2),
           round(effective))
  }
  spread_of(unbiased = FALSE, new_moments(
    moments$squares_pos, units(moments$effective_pos, moments$steady_pos),
    units_neg = units(moments$effective_neg, moments$steady_neg), units = moments$units,
    clustered = TRUE, pooled = TRUE
  ))
}

# `role_study()` is made only if it is needed, which is seldom in a large study.
c_index_interval <- function(study, cells, rule, level) {
  spread <- c_index_spread(study, cells)
  modes <- read_modes(role_study(study, rule), role_spread(study, spread), has_tied_pairs(cells))
  share_interval(cells$c_index, spread, "logit", level, modes = modes)
}

warn_sparse_roles <- function(study, cells, spread, rule) {
  warn_sparse(role_study(study, rule), role_spread(study, spread), has_tied_pairs(cells))
}

role_spread <- function(study, spread) {
  changed(spread, clustered = spread$clustered * !is.null(study$design$cluster))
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
