# The estimates that sum up a probability, for calibration_summary() and score_summary().

# `study` has passed check_risk_study(). `wanted` names some of `validation_scales`, "ici", and the
# losses of the isotonic fit and of the prevalence: "isotonic_" or "flat_", then "brier" or "log".
#
# Returns `cells`, with a column for each. A `level` adds `<name>_low`, `<name>_high` and the data
# frame `spread$<name>` for those that have a variance. With `derivatives`, for one score in memory,
# it also returns these by name: by the sampled weight of each of grouped_rows(). Those of the
# regressions allow for leverage.
varying_estimates <- c(
  "brier", "scaled_brier", "log_loss", "observed_expected", "intercept", "slope"
)

# `study` has passed check_risk_study(). `wanted` names some of `varying_estimates`, "ici", and the
# losses of the isotonic fit and of the prevalence: "isotonic_" or "flat_", then "brier" or "log".
#
# Returns `cells`, with a column for each. `with_moments` adds the data frame `moments$<name>` for
# those that vary. With `derivatives`, for one score in memory, it also returns these by name: by
# the sampled weight of each of grouped_rows(). Those of the regressions allow for leverage.
validate_risks <- function(study, wanted, with_moments = FALSE, derivatives = FALSE) {
  if (with_moments && !is_simple_design(study)) {
    # A table's tally has lost which rows were heavy.
    check_backend(study$backend, list(weight_type = "rows"))
  }
  if (is.null(study$n) && all(wanted %in% summed_estimates)) {
    return(list(cells = by_predictor(study, function(one) {
      validation_cells(one, validate_parts(one, wanted, with_moments), wanted)
    })))
  }
  summarise_tallies(study, function(rows) {
    found <- validate_rows(rows, wanted, with_moments, derivatives)
    list(cells = validation_cells(rows, found, wanted),
         derivatives = if (derivatives) found$derivatives)
  })
}

# Returns the `cells`, and the `moments` and `derivatives` of each estimate.
validate_rows <- function(study, wanted, with_moments, derivatives) {
  varying <- wanted[(with_moments || derivatives) & wanted %in% varying_estimates]
  computed <- union(wanted, if ("observed_expected" %in% wanted) "expected")
  found <- native(cpp_validation(core_input(study), machine(), computed, varying, with_moments,
                                 derivatives, apart = TRUE))
  moments <- lapply(found$moments, vctrs::new_data_frame)
  names(moments) <- if (with_moments) varying
  list(cells = vctrs::new_data_frame(found$cells), moments = moments,
       derivatives = found$derivatives)
}

# `found` is from validate_rows() or validate_parts().
validation_cells <- function(study, found, wanted) {
  cells <- found$cells
  unknown <- lacks_risks(study, cells)
  estimates <- Map(function(value, name) {
    replace(value, unknown | is.na(value) | (is.infinite(value) & name != "log_loss"), NA)
  }, cells[wanted], wanted)
  columns <- c(cells[c("n_pos", "n_neg", "n_missing", "certain", "wrong")], estimates)
  columns$expected <- cells[["expected"]]
  columns$moments <- if (length(found$moments) > 0) vctrs::new_data_frame(found$moments)
  vctrs::new_data_frame(columns)
}

validation_columns <- c(
  "brier", "log_loss", "miscalibration", "discrimination", "uncertainty", "observed_expected",
  "intercept", "slope"
)
