# Means over the horizons. Each horizon's cell holds its group's mean, and the last one is shown.

measures_of_integration <- function() {
  list(
    integrated_measure("auc", "Integrated AUC", 14, by_risk_gained),
    integrated_measure("brier", "Integrated Brier score", 32, by_trapezoids, needs = "risks")
  )
}

# `weigh(analysis, values)` takes a matrix by horizon, and by score and group. It gives their
# `weights` alike and, if these are estimated, the mean's derivative `by_cases`: by each `n_pos`.
integrated_measure <- function(name, title, place, weigh, needs = NULL) {
  integrate <- function(analysis) {
    values <- by_horizon(find_measure(name)$estimate(analysis), analysis$study)
    found <- weigh(analysis, values)
    mean <- colSums(replace(values * found$weights, which(found$weights == 0), 0))
    lapply(c(found, list(estimate = rep(mean, each = nrow(values)))), by_cell, analysis$study)
  }
  measure(
    paste0("integrated_", name), title, place, function(analysis) integrate(analysis)$estimate,
    function(analysis) {
      integrated_derivatives(analysis, find_measure(name)$derivatives(analysis),
                             integrate(analysis))
    },
    needs = c("classes", "horizons", needs), by_default = FALSE, uses = name,
    topic = if (is.null(needs)) "discrimination" else "calibration"
  )
}

# The numbers of the cells, as a matrix by horizon, and by score and group. NULL unless every group
# has the same two or more horizons.
horizon_grid <- function(study) {
  keys <- study$keys
  count <- if (has_horizons(study)) vctrs::vec_unique_count(keys$horizon) else 0
  group <- vctrs::vec_group_id(keys[names(keys) != "horizon"])
  if (count > 1 && all(tabulate(group) == count)) {
    cell <- cell_group(study)
    matrix(order(group[cell], cell_predictor(study), keys$horizon[cell]), nrow = count)
  }
}

by_horizon <- function(by_cell, study) {
  grid <- horizon_grid(study)
  array(by_cell[grid], dim(grid))
}

by_cell <- function(by_horizon, study) {
  c(by_horizon)[order(horizon_grid(study))]
}

by_trapezoids <- function(analysis, values) {
  steps <- diff(sort(unique(analysis$study$keys$horizon)))
  list(weights = array((c(0, steps) + c(steps, 0)) / 2 / sum(steps), dim(values)))
}

by_risk_gained <- function(analysis, values) {
  cases <- by_horizon(class_counts(analysis)$n_pos, analysis$study)
  last <- nrow(cases)
  all_cases <- rep(cases[last, ], each = last)
  weights <- ratio(cases - rbind(0, cases[-last, , drop = FALSE]), all_cases)
  values[cases == 0] <- 0
  mean <- colSums(values * weights)
  list(weights = weights, by_cases = (values - rbind(values[-1, , drop = FALSE], mean)) / all_cases)
}

# Every horizon has the same subjects, so a subject's derivatives add up.
integrated_derivatives <- function(analysis, derivatives, mean) {
  each_score(analysis, function(study, cells) {
    rows <- sampled_rows(study)
    cell <- cells[rows$group]
    own <- derivatives[[cell_predictor(analysis$study, cells[1])]] * mean$weights[cell]
    own[which(mean$weights[cell] == 0)] <- 0
    if (!is.null(mean$by_cases)) {
      own <- own + sampled_derivative(study, rows$positive * mean$by_cases[cell])
    }
    subject <- subjects_across_horizons(analysis, study, rows)
    sum_by(own, subject, attr(subject, "n"))[subject]
  })
}

# Numbers the subjects of `rows`. Where each row has a horizon of its own, only a case links them.
subjects_across_horizons <- function(analysis, study, rows) {
  if (horizon_count(study) > 1) {
    return(structure(rows$row, n = study$n))
  }
  group <- vctrs::vec_group_id(study$keys[names(study$keys) != "horizon"])
  subject <- vctrs::vec_group_id(key_table(list(group[rows$group], analysis$case[rows$row])))
  seen <- tabulate(subject[rows$sampled > 0])
  if (is.null(analysis$case) || !all(seen %in% c(0, nrow(horizon_grid(study))))) {
    stop_design(c(
      "A mean over horizons needs each subject once at every horizon, and to know its rows.",
      i = "Name the subject in {.arg case}, and keep those that have a score at every horizon."
    ))
  }
  subject
}
