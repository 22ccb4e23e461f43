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
  summary <- report$summary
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
    if ("wilson" %in% summary$method) {
      "Where a score is nearly always one value in a class, the interval is built from Wilson's
       intervals for the rows on either side of that value."
    },
    if ("newcombe" %in% summary$method) {
      "Where the variance is zero, the interval is Newcombe's (2006) score interval."
    }
  )
}

describe_comparisons <- function(report) {
  study <- report$study
  design <- design_settings(report)
  rates <- c("sensitivity", "specificity")
  measures <- report$comparisons$measure
  c(
    if (length(study$predictors) == 2) {
      "The two scores were compared"
    } else if (report$contrast == "pairwise") {
      "Every pair of scores was compared"
    } else {
      paste("Each score was compared with", quoted(study$predictors[[1]]))
    },
    "on the rows complete on all scores, by paired, two-sided tests. That of the AUC is a",
    if (is_complex_design(design)) "t test using" else "z test using",
    paste0(describe_variance(design, report$times), "."),
    if (any(rates %in% measures) && !is_complex_design(design)) {
      "Sensitivity and specificity were compared at the cut-offs by McNemar's test."
    },
    if (!all(measures %in% c("auc", if (!is_complex_design(design)) rates))) {
      "The other differences have t tests, with variances from each row's influence."
    },
    if (were_adjusted(report)) {
      paste0("P-values were adjusted by Holm's method within each measure",
             if (ncol(study$keys) > 0) " and group", "; the intervals were not.")
    }
  )
}
