# The sections of a report for scores that are probabilities: calibration and net benefit.

# For each score, whether it looks like a predicted risk. A yes-no test does not.
are_risks <- function(study) {
  shares <- vapply(study$scores$values, function(score) {
    is.double(score) && !has_score_labels(score) &&
      all(unclass(score) >= 0 & unclass(score) <= 1, na.rm = TRUE) &&
      any(unclass(score) > 0 & unclass(score) < 1, na.rm = TRUE)
  }, NA)
  unname(shares & study$scores$direction == "higher")
}

# See report_results(). Where no score is a risk, the verbs say why not.
risk_results <- function(plan, run, interval) {
  risks <- are_risks(plan$study)
  scores <- if (any(risks)) risks else TRUE
  calibrated <- "calibration" %in% plan$sections
  list(
    calibration = if (calibrated) interval(calibration_points, method = "bins", scores = scores),
    calibration_summary = if (calibrated) interval(calibration_summary, scores = scores),
    net_benefit = if ("net_benefit" %in% plan$sections) run(net_benefit, scores = scores)
  )
}

calibration_tables <- function(summary) {
  labels <- row_labels(summary)
  c(
    "Accuracy of the predicted risks; lower is better:",
    md_table(labels, estimate_columns(summary, brier = "Brier score", log_loss = "Log loss")),
    "A calibrated score has a ratio and a slope of 1, and an intercept of 0:",
    md_table(labels, estimate_columns(
      summary, observed_expected = "Observed / expected", intercept = "Intercept", slope = "Slope",
      show = function(x) sprintf("%.2f", x)
    ))
  )
}

benefit_table <- function(benefit) {
  shown <- c(2, 5, 10, 20, 30, 50)
  at <- lapply(shown / 100, function(risk) vctrs::vec_slice(benefit, benefit$threshold == risk))
  columns <- lapply(at, function(rows) {
    sprintf("%s (%s)", show_area(rows$net_benefit), show_area(rows$treat_all))
  })
  c(
    "Net benefit at each threshold of risk, and in brackets that of treating everyone:",
    md_table(row_labels(at[[1]]), rlang::set_names(columns, paste0(shown, "%")))
  )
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
      "The calibration plot has up to ten bins of equal size. The slope is that of a logistic
       regression on the logit of the score, and the intercept is fitted with the slope fixed at 1.
       Their variances come from each row's influence, and do not assume that the score is
       calibrated."
    },
    if (!is.null(report$net_benefit)) {
      "Net benefit (Vickers and Elkin 2006) at a threshold t is the share of rows that are true
       positives, less t / (1 \u2212 t) times the share that are false positives, when rows at or
       above t are treated."
    }
  )
}
