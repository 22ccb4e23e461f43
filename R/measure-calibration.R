# Whether predicted risks come true. One pass gives all that an analysis wants of them.

measures_of_calibration <- function() {
  fitted <- c("rows_to_pair", "whole_tally")
  list(
    risk_measure("brier", "Brier score", 30, in_batch = loss_in_batch("brier")),
    risk_measure("scaled_brier", "Scaled Brier score", 31, "rows_to_pair", range = c(-Inf, 1)),
    risk_measure("log_loss", "Log loss", 33, usual = "name", range = c(0, Inf),
                 in_batch = loss_in_batch("log_loss")),
    risk_measure("observed_expected", "Observed/expected", 40, "rows_to_pair", range = c(0, Inf),
                 ideal = 1),
    risk_measure("intercept", "Calibration intercept", 41, fitted, range = c(-Inf, Inf), ideal = 0),
    risk_measure("slope", "Calibration slope", 42, fitted, range = c(-Inf, Inf), ideal = 1),
    measure("ici", "ICI", 43, function(analysis) validated(analysis)$cells$ici, NULL,
            needs = c("classes", "risks", "variance", "whole_tally"), usual = "graded")
  )
}

risk_measure <- function(name, title, place, needs = NULL, usual = "graded", ...) {
  spread <- function(analysis) as.list(validated(analysis)$cells$spread[[name]])
  measure(
    name, title, place, function(analysis) validated(analysis)$cells[[name]],
    function(analysis) lapply(validated(analysis)$derivatives, `[[`, name),
    scale = validation_scales[[name]], rule = "rarer_class", needs = c("classes", "risks", needs),
    usual = usual, ..., spread = spread, interval = function(analysis) {
      cells <- validated(analysis)$cells
      list(std_error = sqrt(spread(analysis)$variance), conf_low = cells[[paste0(name, "_low")]],
           conf_high = cells[[paste0(name, "_high")]])
    }
  )
}

# The `cells` of validate_risks() and, where the analysis will use them, each score's `derivatives`.
validated <- function(analysis) {
  shared(analysis, "validation", {
    check_risk_study(analysis$study)
    wanted <- intersect(analysis$wanted, c(names(validation_scales), "ici"))
    level <- if (analysis$task %in% c("spread", "interval")) analysis$level
    by_row <- has_rows(analysis) && (analysis$task == "paired" || !is.null(analysis$over$unit) ||
                                       "integrated_brier" %in% analysis$wanted)
    found <- each_score(analysis, function(study, cells) {
      validate_risks(study, wanted, level, by_row)
    })
    cells <- counted(analysis, vctrs::vec_interleave(!!!lapply(found, `[[`, "cells")))
    warn_about_validation(analysis$study, cells)
    list(cells = cells, derivatives = lapply(found, `[[`, "derivatives"))
  })
}

# A row's derivative is its loss less the mean, over the total weight: here the table's, not the
# batch's.
loss_in_batch <- function(name) {
  function(analysis, rows) {
    whole <- validated(analysis)$cells
    each_score(analysis, study = rows, function(study, cells) {
      batch <- validate_risks(study, name, derivatives = TRUE)
      group <- grouped_rows(study)$group
      loss <- batch$derivatives[[name]] * (batch$cells$n_pos + batch$cells$n_neg)[group] +
        batch$cells[[name]][group]
      (loss - whole[[name]][cells][group]) / (whole$n_pos + whole$n_neg)[cells][group]
    })
  }
}
