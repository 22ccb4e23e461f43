# The sections of a report for scores that are probabilities: calibration and net benefit.

# For each score, whether it looks like a predicted risk. A yes-no test does not, and a risk belongs
# to one horizon.
are_risks <- function(study) {
  vapply(seq_along(study$predictors), function(i) {
    one <- only_predictor(study, i)
    has_risks(one) && !is_yes_no(one$scores$values[[1]])
  }, NA) & (horizon_count(study) == 1 | varies_by_horizon(study))
}

# The user's own thresholds of risk: cut-offs fixed in advance that all the `risks` share.
risk_thresholds <- function(cutoff, study, risks) {
  if (!is_fixed_cutoff(cutoff) || is.data.frame(cutoff$threshold) || !any(risks)) {
    return(NULL)
  }
  shared <- unique(suppressWarnings(read_thresholds(cutoff$threshold, study))[risks])
  if (length(shared) == 1 && all(shared[[1]] >= 0 & shared[[1]] < 1)) shared[[1]]
}

# See report_results().
risk_results <- function(plan, interval) {
  calibration <- "calibration" %in% plan$sections
  benefit <- "net_benefit" %in% plan$sections
  list(
    calibration = if (calibration) {
      interval(calibration_points, method = "spline", scores = plan$risks)
    },
    calibrated = if (calibration) topic_summary(plan, "calibration", plan$risks),
    net_benefit = if (benefit) {
      plan$run(net_benefit, weight_type = plan$weight_type, scores = plan$risks)
    },
    benefit_table = if (benefit) {
      interval(net_benefit, threshold = plan$risk_thresholds %||% (c(5, 10, 20, 50) / 100),
               scores = plan$risks)
    }
  )
}

benefit_table <- function(benefit) {
  thresholds <- list(Threshold = paste0(show_number(100 * benefit$threshold), "%"))
  digits <- decimals(benefit$net_benefit, benefit$conf_low, benefit$conf_high)
  text <- interval_text(benefit$net_benefit, benefit$conf_low, benefit$conf_high, digits)
  md_table(blank_repeats(row_labels(benefit), thresholds), c(
    titled(text, "Net benefit", benefit), list(`Treat all` = fixed_text(benefit$treat_all, digits))
  ))
}

describe_risks <- function(report) {
  result <- report$calibration %||% report$net_benefit
  if (is.null(result)) {
    return(NULL)
  }
  sentences(
    sprintf("Values of %s were taken as predicted probabilities of the positive class, and checked
             at the prevalence in the data.", quoted(levels(result$predictor))),
    if (!is.null(report$calibration)) {
      "The Brier score is the mean squared error of the risks, and its scaled form the share of that
       saved over giving everyone the observed risk. The calibration slope is that of a logistic
       regression on the logit of the score, and the intercept is fitted with the slope fixed at 1.
       The calibration curve is a logistic regression on a natural cubic spline in that logit."
    },
    if ("ici" %in% report$calibrated$measure) {
      "The integrated calibration index (ICI) is the risks' mean distance from it."
    },
    if (!is.null(report$calibration) && !is_pooled(report)) {
      "Variances come from each row's influence, and do not assume that the score is calibrated."
    },
    if (!is.null(report$net_benefit)) {
      "Net benefit (Vickers and Elkin 2006) at a threshold t is the share of rows that are true
       positives, less t / (1 \u2212 t) times the share that are false positives, when rows at or
       above t are treated."
    },
    if (!is.null(report$net_benefit) && !is_pooled(report)) {
      "Its interval combines those of the two shares (Zou and Donner 2008)."
    }
  )
}
