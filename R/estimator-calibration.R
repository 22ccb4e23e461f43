# Whether predicted risks come true. One pass gives all that an analysis wants of them.

measures_of_calibration <- function() {
  unbounded <- c(-Inf, Inf)
  list(
    loss_measure("brier", "Brier score", 30, in_batch = loss_in_batch("brier")),
    loss_measure("scaled_brier", "Scaled Brier score", 31, range = c(-Inf, 1),
                 scale = "log_complement"),
    loss_measure("log_loss", "Log loss", 33, range = c(0, Inf), scale = "log", by_default = FALSE,
                 in_batch = loss_in_batch("log_loss")),
    risk_measure(
      "observed_expected", "Observed/expected", 40, range = c(0, Inf), scale = "log", ideal = 1,
      digits = 2, interval = "event_ratio",
      interval_args = function(analysis, spread) validated(analysis)$cells["expected"]
    ),
    risk_measure("intercept", "Calibration intercept", 41, range = unbounded, scale = "identity",
                 ideal = 0, digits = 2),
    risk_measure("slope", "Calibration slope", 42, range = unbounded, scale = "identity",
                 ideal = 1, digits = 2),
    measure("ici", "ICI", 43, function(analysis) validated(analysis)$cells$ici,
            topic = "calibration", needs = c("classes", "risks", "variance"),
            default_needs = "graded")
  )
}

risk_measure <- function(name, title, place, ...) {
  measure(
    name, title, place, function(analysis) validated(analysis)$cells[[name]],
    derivatives = function(analysis) lapply(validated(analysis)$derivatives, `[[`, name),
    moments = function(analysis) validated(analysis)$moments[[name]],
    rule = "rarer_class", topic = "calibration", needs = c("classes", "risks"),
    default_needs = "graded", ...
  )
}

# Between independent levels, a loss that is in doubt gets the variance of one more large one.
loss_measure <- function(name, title, place, ...) {
  risk_measure(
    name, title, place, ..., interval = "loss",
    interval_args = function(analysis, spread) loss_args(analysis, spread, name),
    test_args = function(analysis, spread) {
      if (analysis$task != "paired") {
        args <- loss_args(analysis, spread, name)
        more <- another_loss(validated(analysis)$cells[[name]], spread, args)
        list(padding = more$doubt * (more$step / (args$flat %||% 1))^2 / 2)
      }
    }
  )
}

# For loss_interval(). Among n rows, a calibrated score gives what happens as little as 1 / n.
loss_args <- function(analysis, spread, name) {
  cells <- validated(analysis)$cells
  risk <- cells$n_pos / (cells$n_pos + cells$n_neg)
  sizes <- clustered_rows(analysis, spread) %||% spread
  rows <- sizes$effective_pos + sizes$effective_neg
  bounded <- name != "log_loss"
  list(rows = rows, largest = if (bounded) 1 else log(rows), most = if (bounded) 1 else Inf,
       flat = if (name == "scaled_brier") risk * (1 - risk))
}

loss_parts <- c("isotonic_brier", "flat_brier", "isotonic_log", "flat_log")

# The `cells` of validate_risks(), their `moments` and, where the analysis will use them, each
# score's `derivatives`.
validated <- function(analysis) {
  shared(analysis, "validation", {
    wanted <- intersect(analysis$wanted, c(varying_estimates, "ici", loss_parts))
    if (analysis$task == "paired" && !all(wanted %in% c("brier", "log_loss", "ici"))) {
      check_rows(analysis)
    }
    by_row <- !is.null(analysis$over$unit) || "integrated_brier" %in% analysis$wanted
    is_paired <- analysis$task == "paired" && any(wanted %in% varying_estimates)
    found <- if (is_paired && !by_row && has_rows(analysis)) {
      validate_together(analysis$study, wanted, analysis$test$contrast)
    } else {
      validate_each(analysis, wanted, by_row && has_rows(analysis))
    }
    warn_about_validation(analysis$study, counted(analysis, found$cells))
    found
  })
}

validate_each <- function(analysis, wanted, by_row) {
  found <- each_score(analysis, function(study, cells) {
    validate_risks(study, wanted, analysis$task %in% c("spread", "interval"), by_row)
  })
  cells <- vctrs::vec_interleave(!!!lapply(found, `[[`, "cells"))
  list(cells = cells, moments = cells[["moments"]],
       derivatives = lapply(found, `[[`, "derivatives"))
}

# The core pairs the scores itself, which spares R a vector for each score and estimate.
validate_together <- function(study, wanted, contrast) {
  paired_moments(study, contrast, function(predictors) {
    some <- only_predictor(study, predictors)
    found <- validate_rows(some, wanted, with_moments = TRUE, derivatives = FALSE)
    list(cells = validation_cells(some, found["cells"], wanted),
         moments = vctrs::new_data_frame(found$moments))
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

# `cells` are those of validate_risks().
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
