# A report's account of its intervals and tests.

design_settings <- function(report) {
  study <- report$study
  list(method = report$method, cluster = study$design$cluster$name,
       weight_type = study$design$weight_type, event = if (has_horizons(study)) TRUE)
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

describe_interval <- function(report) {
  settings <- design_settings(report)
  form <- switch(settings$method,
    logit = "are formed on the logit scale from",
    wald = "are symmetric Wald intervals, cut at 0 and 1, from",
    bootstrap = "span both the percentiles and the logit interval of"
  )
  c(
    sprintf("The %s%% confidence intervals (CI) of the AUC %s %s.", 100 * report$level, form,
            describe_variance(settings, report$times)),
    if (is_complex_design(settings)) "Margins use Student's t at the effective sample size.",
    if (settings$method == "wald") {
      "Where the variance is zero, the interval is Newcombe's (2006) score interval."
    } else {
      "Where few rows are ranked wrongly, they are widened towards Newcombe's (2006) score interval
       or a beta interval; where a score is nearly constant in a class, they come from Wilson's."
    }
  )
}

describe_pooling <- function(report) {
  rules <- c(
    imputations = "Imputations were combined by Rubin's rules.",
    folds = "Folds were averaged, with Nadeau and Bengio's (2003) variance, which allows for their
             shared training rows.",
    readers = "Readers were averaged, with Obuchowski and Rockette's (1995) variance for new readers
               and new cases.",
    centres = "Centres were combined by a random-effects model, whose estimate is that of the
               average centre."
  )
  c(rules[names(rules) %in% report$over$types],
    sprintf("Curves were pooled point by point, and confidence intervals (CI) are at %s%%.",
            100 * report$level))
}

describe_comparisons <- function(report) {
  study <- report$study
  c(
    if (length(study$predictors) == 2) {
      "The two scores were compared"
    } else if (report$contrast == "pairwise") {
      "Every pair of scores was compared"
    } else {
      paste("Each score was compared with", quoted(study$predictors[[1]]))
    },
    "on the rows complete on all scores, by paired, two-sided tests.",
    if (!is_pooled(report)) describe_tests(report),
    if (were_adjusted(report)) {
      paste0("P-values were adjusted by Holm's method within each measure",
             if (ncol(study$keys) > 0) " and group", "; the intervals were not.")
    }
  )
}

describe_tests <- function(report) {
  design <- design_settings(report)
  measures <- report$comparisons$measure
  exact <- measure_field(measures, "test", "") == "rates" & !is_complex_design(design)
  c(
    sprintf("That of the AUC uses %s, with Student's t %s.",
            describe_variance(design, report$times),
            if (is_complex_design(design)) "at the effective sample size" else "for a small class"),
    if (any(exact)) "Sensitivity and specificity were compared at the cut-offs by McNemar's test.",
    if (!all(exact | measures == "auc")) {
      "The other differences have variances from each row's influence."
    }
  )
}
