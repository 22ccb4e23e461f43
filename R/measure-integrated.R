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
    needs = c("classes", "horizons", needs), usual = "name", uses = name
  )
}

by_horizon <- function(by_cell, study) {
  sizes <- c(length(study$predictors), horizon_count(study), nrow(study$groups$keys))
  matrix(aperm(array(by_cell, sizes), c(2, 1, 3)), nrow = horizon_count(study))
}

by_cell <- function(by_horizon, study) {
  sizes <- c(horizon_count(study), length(study$predictors), nrow(study$groups$keys))
  c(aperm(array(by_horizon, sizes), c(2, 1, 3)))
}

by_trapezoids <- function(analysis, values) {
  steps <- diff(analysis$study$keys$horizon[seq_len(nrow(values))])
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

# Every horizon has the same rows, so a row's derivatives add up.
integrated_derivatives <- function(analysis, derivatives, mean) {
  each_score(analysis, function(study, cells) {
    rows <- grouped_rows(study)
    cell <- cells[rows$group]
    own <- derivatives[[cell_predictor(analysis$study, cells[1])]] * mean$weights[cell]
    own[which(mean$weights[cell] == 0)] <- 0
    if (!is.null(mean$by_cases)) {
      own <- own + sampled_derivative(study, rows$positive * mean$by_cases[cell])
    }
    sum_by(own, rows$row, study$n)[rows$row]
  })
}
