# The estimates that sum up a probability, for calibration_summary() and score_summary().

# Those that have a variance, and the scale on which their interval is symmetric. "log_complement"
# is the log of one minus the estimate.
validation_scales <- c(
  brier = "logit", scaled_brier = "log_complement", log_loss = "log", observed_expected = "log",
  intercept = "identity", slope = "identity"
)

# `study` has passed check_risk_study(). `wanted` names some of `validation_scales`, "ici", and the
# losses of the isotonic fit and of the prevalence: "isotonic_" or "flat_", then "brier" or "log".
#
# Returns `cells`, with a column for each. A `level` adds `<name>_low`, `<name>_high` and the data
# frame `spread$<name>` for those that have a variance. With `derivatives`, for one score in memory,
# it also returns these by name: by the sampled weight of each of grouped_rows(). Those of the
# regressions allow for leverage.
validate_risks <- function(study, wanted, level = NULL, derivatives = FALSE) {
  summarise_tallies(study, function(rows) validate_rows(rows, wanted, level, derivatives))
}

validate_rows <- function(study, wanted, level, derivatives) {
  varying <- if (derivatives || !is.null(level)) intersect(wanted, names(validation_scales))
  found <- native(cpp_validation(core_input(study), machine(), wanted, as.character(varying),
                                 derivatives))
  cells <- vctrs::new_data_frame(found$cells)
  unknown <- lacks_risks(study, cells)
  for (name in wanted) {
    cells[[name]][unknown | (is.infinite(cells[[name]]) & name != "log_loss")] <- NA
  }
  if (!is.null(level) && length(varying) > 0) {
    cells <- with_validation_intervals(cells, vctrs::new_data_frame(found$moments), varying, level)
  }
  list(cells = cells, derivatives = if (derivatives) found$derivatives)
}

# `moments` are by estimate, estimate and cell, for the `varying` estimates.
with_validation_intervals <- function(cells, moments, varying, level) {
  spreads <- lapply(rlang::set_names(seq_along(varying), varying), function(i) {
    spread_of(moments_of(moments, nrow(cells), i, i), "rarer_class")
  })
  bounds <- Map(validation_interval, cells[varying], spreads, level, validation_scales[varying])
  spreads <- vctrs::new_data_frame(lapply(spreads, vctrs::new_data_frame))
  vctrs::new_data_frame(c(cells, bound_columns(bounds), list(spread = spreads)))
}

# `cells` are those of validate_risks(). The caller raises warn_about_cells() besides.
warn_about_validation <- function(study, cells) {
  if (any(c("log_loss", "intercept", "slope") %in% names(cells))) {
    warn_about_certainty(study, cells)
  }
  fittable <- has_both_classes(cells) & cells$wrong == 0 & !only_certain(cells)
  warn_cells(study, fittable & is.na(cells[["slope"]] %||% 0), c(
    "The calibration slope has no finite estimate {where}, so it is NA there.",
    i = "The score is constant, or separates the classes perfectly."
  ), "undefined")
  warn_cells(study, has_both_classes(cells) & is.na(cells[["ici"]] %||% 0), c(
    "No spline can be fitted {where}, so {.var ici} is NA there.",
    i = "The scores between 0 and 1 are constant, or separate the classes perfectly."
  ), "undefined")
  if (!is.null(cells[["spread"]])) {
    warn_about_units(study, cells$spread[[1]])
  }
}

# Whether a class has no score but 0 or 1.
only_certain <- function(cells) {
  cells$certain > 0 & cells$wrong == 0 & is.na(cells[["intercept"]] %||% 0)
}

warn_about_certainty <- function(study, cells) {
  warn_cells(study, cells$certain > 0, c(
    "Some scores are exactly 0 or 1 {where}.",
    i = if (any(cells$wrong > 0)) {
      "Where one of them is wrong, {.var log_loss} is infinite, and {.var intercept} and
       {.var slope} are NA."
    },
    i = if (any(cells$certain > 0 & cells$wrong == 0)) {
      "Where all are right, {.var intercept} and {.var slope} rest on the other
       rows{if (any(only_certain(cells))) ', and are NA unless those have both classes' else ''}."
    },
    i = "Nothing was clipped. If they were rounded, give the unrounded probabilities."
  ), "undefined")
}
