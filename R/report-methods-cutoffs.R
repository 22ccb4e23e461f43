# A report's account of its cut-offs.

describe_criterion <- function(criterion) {
  reaching <- sprintf("among those with a %s of at least %s", criterion$method, criterion$target)
  goal <- switch(criterion$method,
    youden = "the highest Youden index (sensitivity + specificity \u2212 1)",
    closest = sprintf("the shortest distance (norm %s) to the corner (0, 1)", criterion$norm),
    f_score = sprintf("the highest F-score (beta = %s)", criterion$beta),
    accuracy = "the highest accuracy",
    cost = sprintf("the lowest cost, at %s for a false positive and %s for a false negative",
                   criterion$cost_fp, criterion$cost_fn),
    sensitivity = paste("the highest specificity", reaching),
    paste("the highest sensitivity", reaching)
  )
  sprintf("Each cut-off is the observed score with %s; tied optima are all listed.", goal)
}

describe_cutoffs <- function(criterion, settings) {
  fixed <- is_fixed_cutoff(criterion)
  searched <- any(criterion$method %in% c("f_score", "accuracy", "cost", "precision"))
  sentences(
    if (fixed) "The cut-offs were fixed in advance." else describe_criterion(criterion),
    "Where a table rounds a cut-off, it still classifies every row alike.",
    if (is.null(criterion$prevalence)) {
      "Predictive values are at the prevalence in the data."
    } else {
      sprintf("Predictive values%s assume a prevalence of %s.",
              if (searched) " and the choice of cut-off" else "", criterion$prevalence)
    },
    describe_rate_intervals(settings),
    if (!fixed) "The cut-offs were chosen on the same rows, so their performance is optimistic.",
    if (inherits(criterion$threshold, "exactroc_roc_cutoff")) {
      "In any rows on which the cut-offs were chosen, their performance is optimistic."
    }
  )
}

describe_rate_intervals <- function(settings) {
  restated <- !is.null(settings$prevalence)
  paste0(
    "Intervals for ", if (restated) "sensitivity and specificity" else "these proportions",
    " are Clopper-Pearson intervals",
    if (is_complex_design(settings)) " at the effective sample size (Korn and Graubard 1998)",
    if (restated) ", and those for predictive values follow from the likelihood ratios",
    ". Those for likelihood ratios use the log method or, where a count is zero, the limits of the",
    " two rates."
  )
}
