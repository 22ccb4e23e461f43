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
    selection_rate = paste("the most rows called positive, up to a share of", criterion$target),
    sensitivity = paste("the highest specificity", reaching),
    paste("the highest sensitivity", reaching)
  )
  sprintf("Each cut-off is the observed score with %s; tied optima are all listed.", goal)
}

describe_cutoffs <- function(report) {
  criterion <- report$cutoff
  cutoffs <- report$cutoffs
  fixed <- is_fixed_cutoff(criterion)
  if (is_pooled(report)) {
    return("The cut-offs were fixed in advance.")
  }
  sentences(
    if (fixed) "The cut-offs were fixed in advance." else describe_criterion(criterion),
    if (any(cutoffs$threshold != signif(cutoffs$threshold, if (fixed) 6 else 4), na.rm = TRUE)) {
      "Where a cut-off is shown rounded, it still classifies every row alike."
    },
    if ("cutoffs" %in% report$sections) describe_rates(criterion, cutoffs),
    if (is_searched(report)) {
      sprintf("The cut-offs were chosen on the same rows, so their counts are optimistic. The rates
               are out of bag: the search was repeated on %s bootstrap samples, and its mean
               sensitivity and specificity on the rows left out gave all the rates. Each interval
               spans both that of the out-of-bag rate and that of the rate in these rows.",
              show_count(result_settings(cutoffs)$times))
    },
    if (inherits(criterion$threshold, "exactroc_roc_cutoff")) {
      "In any rows on which the cut-offs were chosen, their performance is optimistic."
    }
  )
}

describe_rates <- function(criterion, cutoffs) {
  restated <- !is.null(criterion$prevalence)
  searched <- any(criterion$method %in% c("f_score", "accuracy", "cost", "precision",
                                          "selection_rate"))
  paste0(
    if (restated) {
      sprintf("Predictive values%s assume a prevalence of %s.",
              if (searched) " and the choice of cut-off" else "", criterion$prevalence)
    } else {
      "Predictive values are at the prevalence in the data."
    },
    " Intervals for ", if (restated) "sensitivity and specificity" else "proportions",
    " are Clopper-Pearson intervals",
    if (is_complex_design(result_settings(cutoffs))) {
      " at the effective sample size (Korn and Graubard 1998)"
    },
    if (restated) ", and those for predictive values follow from the likelihood ratios",
    ". Those for likelihood ratios use the log method",
    if (any(cutoffs[count_names] < 5, na.rm = TRUE)) {
      " or, where a count is under five, the exact limits of the two rates"
    }, "."
  )
}
