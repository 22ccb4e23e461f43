# Intervals and tests for an event by a horizon where censoring depends on the marker, and how often
# the warning about that comes.

# The five-year risk is 30% at x = 0. Censoring has the hazard `ratio` for each standard deviation
# of x: smoothly or, for the model "labels", in one step at 0.
lost_studies <- function(studies, n, ratio, model) {
  x <- stats::rnorm(studies * n)
  hazard <- 0.1 * ratio^(if (model == "labels") sign(x) else x)
  ends <- stats::rexp(length(x), 0.07 * exp(x))
  lost <- stats::rexp(length(x), hazard)
  rows <- data.frame(study = rep(seq_len(studies), each = n), x, risk = true_risk(x),
                     a = x + stats::rnorm(length(x)), b = x + stats::rnorm(length(x)))
  surv <- survival::Surv(pmin(ends, lost), ends <= lost)
  rows$event <- switch(model,
    none = event_by(surv, 5), cox = event_by(surv, 5, censoring = x),
    labels = event_by(surv, 5, censoring = x > 0),
    given = event_by(surv, 5, censoring_weights = exp(hazard * pmin(ends, lost, 5)))
  )
  rows
}

true_risk <- function(x) pmin(1 - exp(-0.35 * exp(x)), 1 - 1e-9)

risk <- true_risk(stats::qnorm(stats::ppoints(1e5)))
truth <- list(
  auc = sum(risk * (cumsum(1 - risk) - (1 - risk) / 2)) / sum(risk) / sum(1 - risk),
  sensitivity = sum(risk[risk >= 0.3]) / sum(risk), brier = mean(risk * (1 - risk)),
  specificity = sum(1 - risk[risk < 0.3]) / sum(1 - risk),
  net_benefit = mean((risk >= 0.3) * (risk - (1 - risk) * 3 / 7))
)

designs <- crossing(n = c(200, 1000), ratio = 1.5, model = c("cox", "labels", "given"))
formulas <- measure_designs(designs, studies = 1000, function(studies, n, ratio, model) {
  rows <- lost_studies(studies, n, ratio, model)
  run <- function(verb, ...) noting_warnings(verb(rows, event, ..., by = study))
  of <- function(result, column) {
    covers(result, truth[[column]], paste0(column, "_low"), paste0(column, "_high"))
  }
  metrics <- run(roc_metrics, risk, threshold = 0.3, level = 0.95)
  rates <- list(
    `auc_interval()` = covers(run(auc_interval, risk), truth$auc),
    `auc_compare()` = rejects(run(auc_compare, c(a, b))),
    `roc_metrics(), sensitivity` = of(metrics, "sensitivity"),
    `roc_metrics(), specificity` = of(metrics, "specificity"),
    `calibration_summary(), Brier` = of(run(calibration_summary, risk, level = 0.95), "brier"),
    `net_benefit()` =
      covers(run(net_benefit, risk, threshold = 0.3, level = 0.95), truth$net_benefit)
  )
  stats::setNames(rates, paste0(names(rates), ", censoring"))
})

designs <- crossing(n = 300, ratio = 1.5, model = "cox")
bootstrap <- measure_designs(designs, studies = 400, function(studies, n, ratio, model) {
  rows <- lost_studies(studies, n, ratio, model)
  found <- auc_interval(rows, event, risk, by = study, method = "bootstrap", times = 400) |>
    noting_warnings()
  list(`auc_interval(), bootstrap, censoring` = covers(found, truth$auc))
})

# One call for each study, since a call with many groups asks for stronger evidence.
designs <- crossing(n = 1000, ratio = c(1, 1.5), model = "none")
warnings <- measure_designs(designs, studies = 500, function(studies, n, ratio, model) {
  warned <- vapply(seq_len(studies), function(study) {
    tryCatch(is.null(auc_exact(lost_studies(1, n, ratio, model), event, risk)),
             exactroc_warning_censoring = function(warning) TRUE)
  }, NA)
  list(`The warning about censoring` = rate(if (ratio == 1) "size" else "power", warned))
})

rbind(formulas, bootstrap, warnings)
