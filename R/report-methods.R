# A report's account of what was done, as plain text. It reads the settings that the results carry,
# so that it states what was used and not what is usual.

quoted <- function(text) {
  listed(sprintf("\u201c%s\u201d", as_utf8(text)))
}

listed <- function(text, word = "and") {
  last <- length(text)
  if (last > 1) paste(toString(text[-last]), word, text[[last]]) else text
}

# Strings here may run over several lines of the source.
sentences <- function(...) {
  if (length(c(...)) > 0) gsub("\n +", " ", paste(c(...), collapse = " "))
}

describe_outcome <- function(study) {
  if (is_event(study)) {
    return(sprintf(
      "The data have %s rows. In the outcome %s, the positive class is %s by a horizon of %s.",
      show_count(study$n), quoted(study$outcome$name),
      if (is.null(study$outcome$event$cause)) "the event" else quoted(study$outcome$positive),
      listed(show_number(study$outcome$event$horizon, 7), "or")
    ))
  }
  label <- function(text) if (is.na(text)) "absent" else quoted(text)
  sprintf(
    "The data have %s rows. In the outcome %s, the positive class is %s and the negative %s.",
    show_count(study$n), quoted(study$outcome$name), label(study$outcome$positive),
    label(study$outcome$negative)
  )
}

# Paragraphs, about the sections that the report has.
report_methods <- function(report) {
  c(
    sentences(
      describe_directions(report$study$scores$direction),
      describe_measures(report),
      describe_rows(report$study)
    ),
    describe_censoring(report$study$outcome$event),
    sentences(
      if (!is.null(report$summary)) describe_interval(report$summary, report$times),
      describe_comparisons(result_settings(report$comparisons), report$times)
    ),
    if (!is.null(report$cutoffs)) describe_cutoffs(report$cutoff, result_settings(report$cutoffs)),
    describe_risks(report),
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
  missing <- rowSums(matrix(compute_pairs(study)$n_missing, nrow = length(study$predictors))) /
    horizon_count(study)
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

describe_censoring <- function(event) {
  if (is.null(event)) {
    return(NULL)
  }
  sentences(
    "Cases had the event at or before the horizon, and controls were followed past it.",
    if (event$competing && event$controls == "all") {
      "Rows with a competing event by then were controls too."
    } else if (event$competing) {
      "Rows with a competing event by then were left out."
    },
    "Each case and control was weighted by the inverse of its chance of staying uncensored, from
     the Kaplan-Meier estimate within each group. This assumes that censoring is unrelated to the
     score and the outcome. Counts after weighting estimate those of complete follow-up."
  )
}

describe_variance <- function(settings, times) {
  clusters <- if (!is.null(settings$cluster)) paste("clusters of", quoted(settings$cluster))
  censored <- !is.null(settings$event)
  if (settings$method == "bootstrap") {
    sprintf("%s bootstrap samples of %s, %s", show_count(times), clusters %||% "rows",
            if (censored) "with censoring estimated anew in each" else "stratified by class")
  } else if (censored) {
    paste0("the influence-function variance, which allows for the estimated censoring weights",
           sprintf(" and for %s", clusters))
  } else if (!is.null(clusters)) {
    paste("Obuchowski's (1997) variance for", clusters)
  } else if (identical(settings$weight_type, "sampling")) {
    "the linearised variance of a weighted sample drawn with replacement within each class"
  } else {
    "the variance of DeLong, DeLong and Clarke-Pearson (1988)"
  }
}

is_complex_design <- function(settings) {
  !is.null(settings$cluster %||% settings$event) || identical(settings$weight_type, "sampling")
}

describe_interval <- function(summary, times) {
  settings <- result_settings(summary)
  form <- switch(settings$method,
    logit = "are formed on the logit scale from",
    wald = "are symmetric Wald intervals, cut at 0 and 1, from",
    bootstrap = "are percentiles of"
  )
  c(
    sprintf("The %s%% confidence intervals (CI) of the AUC %s %s.", 100 * settings$level, form,
            describe_variance(settings, times)),
    if (is_complex_design(settings)) {
      "Margins allow for few clusters or uneven weights through Student's t."
    },
    if (settings$method != "wald") {
      "Where a score is nearly always one value in a class, the interval is built from Wilson's
       intervals for the rows on either side of that value."
    },
    if (any(summary$std_error == 0, na.rm = TRUE)) {
      "Where the variance is zero, the interval is Newcombe's (2006) score interval."
    }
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
    "on the rows complete on all scores, by a paired, two-sided",
    if (is_complex_design(settings)) "t test using" else "z test using",
    paste0(describe_variance(settings, times), "."),
    paste0("P-values were adjusted by Holm's method", if (length(settings$by) > 0) " in each group",
           "; the intervals were not.")
  )
}
