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
  if (is.null(study$n) && all(wanted %in% summed_estimates)) {
    return(list(cells = by_predictor(study, function(one) {
      validation_cells(one, validate_parts(one, wanted, level), wanted, level)
    })))
  }
  summarise_tallies(study, function(rows) {
    found <- validate_rows(rows, wanted, !is.null(level), derivatives)
    list(cells = validation_cells(rows, found, wanted, level),
         derivatives = if (derivatives) found$derivatives)
  })
}

# Returns the `cells`, and the `moments` and `derivatives` of each estimate.
validate_rows <- function(study, wanted, with_moments, derivatives) {
  varying <- wanted[(with_moments || derivatives) & wanted %in% names(validation_scales)]
  computed <- union(wanted, if ("observed_expected" %in% wanted) "expected")
  found <- native(
    cpp_validation(core_input(study), machine(), computed, varying, with_moments, derivatives)
  )
  cells <- vctrs::new_data_frame(found$cells)
  summed <- if (with_moments) varying else character()
  moments <- lapply(rlang::set_names(seq_along(summed), summed), function(i) {
    moments_of(vctrs::new_data_frame(found$moments), nrow(cells), i, i)
  })
  list(cells = cells, moments = moments, derivatives = found$derivatives)
}

# `found` is from validate_rows() or validate_parts().
validation_cells <- function(study, found, wanted, level) {
  cells <- found$cells
  unknown <- lacks_risks(study, cells)
  estimates <- Map(function(value, name) {
    replace(value, unknown | is.na(value) | (is.infinite(value) & name != "log_loss"), NA)
  }, cells[wanted], wanted)
  columns <- c(cells[c("n_pos", "n_neg", "n_missing", "certain", "wrong")], estimates)
  varying <- names(found$moments)
  if (is.null(level) || length(varying) == 0) {
    return(vctrs::new_data_frame(columns))
  }
  spreads <- lapply(found$moments, spread_of, "rarer_class")
  bounds <- Map(validation_interval, estimates[varying], spreads, level, validation_scales[varying])
  if ("observed_expected" %in% varying) {
    bounds$observed_expected <-
      ratio_interval(cells, found$moments$observed_expected, bounds$observed_expected, level)
  }
  spreads <- vctrs::new_data_frame(lapply(spreads, vctrs::new_data_frame))
  vctrs::new_data_frame(c(columns, bound_columns(bounds), list(spread = spreads)))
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
    warn_few_losses(study, cells)
  }
}

# A mean loss is worth as many equal ones as its squared ratio to its standard error. The large
# losses of an accurate score are rare, and a sample that lacks them can't show it.
warn_few_losses <- function(study, cells) {
  few <- lapply(intersect(c("brier", "log_loss"), names(cells$spread)), function(name) {
    are_few(cells[[name]]^2 / cells$spread[[name]]$variance)
  })
  units <- cells$spread[[1]]
  many <- !are_few(pmin(units$effective_pos, units$effective_neg))
  warn_cells(study, many & Reduce(`|`, few, FALSE), c(
    "A few large errors make up most of the loss {where}.",
    i = "The intervals of the Brier score and the log loss there may be too low."
  ), "inference")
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

validation_columns <- c(
  "brier", "log_loss", "miscalibration", "discrimination", "uncertainty", "observed_expected",
  "intercept", "slope"
)
