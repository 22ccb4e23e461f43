# A report's account of what was done, as plain text. It reads the settings that the results carry,
# so that it states what was used and not what is usual.

quoted <- function(text) {
  text <- sprintf("\u201c%s\u201d", as_utf8(text))
  last <- length(text)
  if (last > 1) paste(toString(text[-last]), "and", text[[last]]) else text
}

# Strings here may run over several lines of the source.
sentences <- function(...) {
  if (length(c(...)) > 0) gsub("\n +", " ", paste(c(...), collapse = " "))
}

describe_outcome <- function(study) {
  label <- function(text) if (is.na(text)) "absent" else quoted(text)
  sprintf(
    "The data have %s rows. In the outcome %s, the positive class is %s and the negative %s.",
    show_count(study$n), quoted(study$outcome$name), label(study$outcome$positive),
    label(study$outcome$negative)
  )
}

# Paragraphs, about the sections that the report has.
report_methods <- function(report) {
  settings <- result_settings(report$summary)
  c(
    sentences(
      describe_directions(report$study$scores$direction),
      describe_measures(report),
      describe_rows(report$study)
    ),
    sentences(
      if (!is.null(report$summary)) describe_interval(settings, report$times),
      describe_comparisons(result_settings(report$comparisons), report$times)
    ),
    if (!is.null(report$cutoffs)) describe_cutoffs(report$cutoff, result_settings(report$cutoffs)),
    sprintf("Computed with exactroc %s in R %s.", getNamespaceVersion("exactroc"), getRversion())
  )
}

describe_measures <- function(report) {
  tabled <- "summary" %in% report$sections
  c(
    if (!is.null(report$summary %||% report$comparisons)) {
      "The area under the ROC curve (AUC) is the share of positive-negative pairs ranked correctly,
       counted exactly, with a tied pair as one half."
    },
    if (tabled) {
      "Gini is 2 AUC \u2212 1, and KS is the largest gap between the true-positive and
       false-positive rates."
    },
    if (tabled || !is.null(report$pr)) {
      "Average precision is the mean precision at the positives' scores, without interpolation."
    },
    if (!is.null(report$gains)) {
      "For the gains, rows were ranked from the most positive score and cut into up to ten bins of
       equal size, without splitting ties."
    }
  )
}

describe_directions <- function(direction) {
  rules <- c(
    higher = "Higher values of %s point to the positive class: a row at or above a threshold is",
    lower = "Lower values of %s point to the positive class: a row at or below a threshold is"
  )
  scores <- split(names(direction), direction)
  paste(sprintf(rules[names(scores)], vapply(scores, quoted, "")), "predicted positive.")
}

describe_rows <- function(study) {
  design <- study$design
  missing <- rowSums(matrix(compute_pairs(study)$n_missing, nrow = length(study$predictors)))
  dropped <- paste(show_count(missing), "for", vapply(study$predictors, quoted, ""))[missing > 0]
  c(
    if (length(dropped) == 0) {
      "No outcome or score was missing."
    } else {
      sprintf("Rows missing the outcome or a score were dropped for that score: %s.",
              toString(dropped))
    },
    if (ncol(study$groups$keys) > 0) {
      sprintf("Each group of %s was analysed separately.", quoted(names(study$groups$keys)))
    },
    if (!is.null(design$weights)) {
      sprintf("Rows were weighted by %s, taken as %s weights, and counts are sums of weights.",
              quoted(design$weights$name), design$weight_type)
    }
  )
}

describe_variance <- function(settings, times) {
  clusters <- if (!is.null(settings$cluster)) paste("clusters of", quoted(settings$cluster))
  if (settings$method == "bootstrap") {
    sprintf("%s bootstrap samples of %s, stratified by class", show_count(times),
            clusters %||% "rows")
  } else if (!is.null(clusters)) {
    paste("Obuchowski's (1997) variance for", clusters)
  } else if (identical(settings$weight_type, "sampling")) {
    "the linearised variance of a weighted sample drawn with replacement within each class"
  } else {
    "the variance of DeLong, DeLong and Clarke-Pearson (1988)"
  }
}

describe_interval <- function(settings, times) {
  form <- switch(settings$method,
    logit = "are formed on the logit scale from",
    wald = "are symmetric Wald intervals, cut at 0 and 1, from",
    bootstrap = "are percentiles of"
  )
  c(
    sprintf("The %s%% confidence intervals (CI) of the AUC %s %s.", 100 * settings$level, form,
            describe_variance(settings, times)),
    "Where the variance is zero, the interval is Newcombe's (2006) score interval."
  )
}

describe_comparisons <- function(settings, times) {
  if (length(settings) == 0) {
    return(NULL)
  }
  c(
    if (settings$contrast == "pairwise") {
      "Every pair of scores was compared"
    } else {
      paste("Each score was compared with", quoted(names(settings$direction)[[1]]))
    },
    "on the rows complete on all scores, by a paired, two-sided z test using",
    paste0(describe_variance(settings, times), "."),
    paste0("P-values were adjusted by Holm's method", if (length(settings$by) > 0) " in each group",
           "; the intervals were not.")
  )
}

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
  restated <- !is.null(criterion$prevalence)
  fixed <- is_fixed_cutoff(criterion)
  sentences(
    if (fixed) "The cut-offs were fixed in advance." else describe_criterion(criterion),
    "Where a table rounds a cut-off, it still classifies every row alike.",
    if (restated) {
      searched <- any(criterion$method %in% c("f_score", "accuracy", "cost", "precision"))
      sprintf("Predictive values%s assume a prevalence of %s.",
              if (searched) " and the choice of cut-off" else "", criterion$prevalence)
    } else {
      "Predictive values are at the prevalence in the data."
    },
    if (is.null(settings$level)) {
      "No intervals are given at the cut-offs, since the rows are clustered."
    } else {
      paste0(
        "Intervals for ", if (restated) "sensitivity and specificity" else "these proportions",
        " are Clopper-Pearson intervals",
        if (identical(settings$weight_type, "sampling")) " at Kish's effective sample size",
        if (restated) ", and those for predictive values follow from the likelihood ratios",
        ". Those for likelihood ratios use the log method or, where a count is zero, the limits of",
        " the two rates."
      )
    },
    if (!fixed) "The cut-offs were chosen on the same rows, so their performance is optimistic."
  )
}
