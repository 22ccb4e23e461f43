# A report's account of its intervals and tests.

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
