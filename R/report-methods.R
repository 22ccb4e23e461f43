# A report's account of what was done, as plain text. It reads the settings that the results carry,
# so that it states what was used and not what is usual.

quoted <- function(text) {
  listed(sprintf("\u201c%s\u201d", as_utf8(text)))
}

# Strings here may run over several lines of the source.
sentences <- function(...) {
  if (length(c(...)) > 0) gsub("\n +", " ", paste(c(...), collapse = " "))
}

describe_outcome <- function(study) {
  if (has_horizons(study)) {
    return(sprintf(
      "The data have %s rows. In the outcome %s, the positive class is %s by a horizon of %s.",
      show_count(study$n), quoted(study$outcome$name),
      if (is.null(study$outcome$event$cause)) "the event" else quoted(study$outcome$positive),
      listed(show_number(sort(unique(study$keys$horizon)), 7), "or")
    ))
  }
  label <- function(text) if (is.na(text)) "absent" else quoted(text)
  sprintf(
    "The data have %s rows. In the outcome %s, the positive class is %s and the negative %s.",
    show_count(study$n), quoted(study$outcome$name), label(study$outcome$positive),
    label(study$outcome$negative)
  )
}

# What a reader must know before any number.
describe_standing <- function(report) {
  study <- report$study
  c(
    if (is_pooled(report)) {
      sprintf("Results are pooled over %s (%s).", listed(unique(report$over$types)),
              quoted(report$over$names))
    },
    if (any(study$scores$apparent)) {
      sprintf("Results for %s are apparent: a model that was fitted to these same rows looks better
               on them than it will on new ones.", quoted(study$predictors[study$scores$apparent]))
    }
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
    describe_censoring(report$study),
    sentences(
      if (is_pooled(report)) describe_pooling(report),
      if (!is.null(report$summary) && !is_pooled(report)) describe_interval(report),
      if (!is.null(report$comparisons)) describe_comparisons(report)
    ),
    if (!is.null(report$cutoffs)) describe_cutoffs(report),
    describe_risks(report),
    sprintf("Computed with exactroc %s in R %s.", getNamespaceVersion("exactroc"), getRversion())
  )
}

describe_measures <- function(report) {
  c(
    if (!is.null(report$summary %||% report$comparisons)) {
      "The area under the ROC curve (AUC) is the share of positive-negative pairs ranked correctly,
       counted exactly, with a tied pair as one half."
    },
    if ("ranking" %in% report$sections) {
      "Gini is 2 AUC \u2212 1, and KS is the largest gap between the true-positive and
       false-positive rates."
    },
    if ("harrell_c" %in% c(report$summary$measure, report$comparisons$measure)) {
      "Harrell's C is the share of comparable pairs in which the earlier event, by the horizon, has
       the more positive score. Uno's C divides each pair by its chance of being uncensored."
    },
    if (!is.null(report$ranking)) {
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

describe_censoring <- function(study) {
  if (!has_horizons(study)) {
    return(NULL)
  }
  settings <- study$outcome$settings
  sentences(
    "Cases had the event at or before the horizon, and controls were followed past it.",
    if (any(study$observed$ends_there == 1)) {
      "Where follow-up ended on the horizon, rows censored on it were controls too."
    },
    if (identical(settings$controls, "all")) {
      "Rows with a competing event by then were controls too."
    } else if (!is.null(settings$controls)) {
      "Rows with a competing event by then were left out."
    },
    describe_censoring_model(settings[["censoring"]]),
    "Counts after weighting estimate those of complete follow-up."
  )
}

describe_censoring_model <- function(method) {
  if (identical(method, "as given")) {
    return("Cases and controls had the censoring weights given, which were taken as known.")
  }
  paste(
    "Each case and control was weighted by the inverse of its chance of staying uncensored, from",
    switch(method,
      `independent (Kaplan-Meier)` = "the Kaplan-Meier estimate. This assumes that censoring is
        unrelated to the score and the outcome.",
      `may depend on the score` = "a Cox model of censoring on a spline of the score's ranks (of all
        the scores, in a comparison), simplified where few rows were censored and split in time
        where hazards were not proportional. This assumes that, at a given score, censoring is
        unrelated to the outcome.",
      sprintf("a %s of the variables given. This assumes that censoring is otherwise unrelated to
               the score and the outcome.", sub("by stratum", "estimate for each stratum", method))
    )
  )
}
