# Intervals and tests for an event by a horizon where censoring depends on the marker, and how often
# the warning about that comes where independence was asked for.

# The five-year risk is 30% at x = 0, and about a third of the rows are lost before then.
true_risk <- function(x) pmin(1 - exp(-0.35 * exp(x)), 1 - 1e-9)

losses <- list(
  independent = function(x) stats::rexp(length(x), 0.1),
  `sick first` = function(x) stats::rexp(length(x), 0.1 * 1.5^x),
  `U-shaped` = function(x) stats::rexp(length(x), 0.07 * exp(pmin(x^2, 3) / 2)),
  # Those who enter later score higher, and the study closes on all at once.
  `late entry` = function(x) 10 - 9 * stats::pnorm(x / 2 + stats::rnorm(length(x), 0, sqrt(0.75))),
  `sick first, then closing` = function(x) {
    pmin(stats::rexp(length(x), 0.08 * 1.5^x), stats::runif(length(x), 5, 8))
  },
  `by sign` = function(x) stats::rexp(length(x), 0.1 * 1.5^sign(x))
)

lost_studies <- function(studies, n, loss, model = "default") {
  x <- stats::rnorm(studies * n)
  ends <- stats::rexp(length(x), 0.07 * exp(x))
  lost <- losses[[loss]](x)
  rows <- data.frame(study = rep(seq_len(studies), each = n), x, risk = true_risk(x),
                     a = x + stats::rnorm(length(x)), b = x + stats::rnorm(length(x)))
  surv <- survival::Surv(pmin(ends, lost), ends <= lost)
  rows$event <- switch(model,
    default = event_by(surv, 5), independent = event_by(surv, 5, censoring = "independent"),
    cox = event_by(surv, 5, censoring = x), labels = event_by(surv, 5, censoring = x > 0),
    given = event_by(surv, 5, censoring_weights = exp(0.1 * 1.5^x * pmin(ends, lost, 5)))
  )
  rows
}

grid <- stats::qnorm(stats::ppoints(1e5))
risk <- true_risk(grid)
uncensored <- data.frame(x = rep(grid, 10), time = stats::rexp(1e6, 0.07 * exp(grid)))
truth <- c(
  auc = sum(risk * (cumsum(1 - risk) - (1 - risk) / 2)) / sum(risk) / sum(1 - risk),
  uno_c = c_index(uncensored, survival::Surv(time), x, horizon = 5)$c_index,
  sensitivity = sum(risk[risk >= 0.3]) / sum(risk), brier = mean(risk * (1 - risk)),
  specificity = sum(1 - risk[risk < 0.3]) / sum(1 - risk), observed_expected = 1,
  net_benefit = mean((risk >= 0.3) * (risk - (1 - risk) * 3 / 7))
)

# nolint start: object_usage. The functions are those of bench/coverage.R.
every_measure <- function(studies, n, loss, model) {
  rows <- lost_studies(studies, n, loss, model)
  found <- noting_warnings(
    score_summary(rows, event, risk, measures = names(truth), threshold = 0.3, by = study)
  )
  rates <- Map(covers, split(found, factor(found$measure, names(truth))), truth)
  names(rates) <- sprintf("score_summary(), %s censoring, %s", model, names(rates))
  rates[[sprintf("auc_compare(), %s censoring", model)]] <-
    rejects(noting_warnings(auc_compare(rows, event, c(a, b), by = study)))
  rates
}
# nolint end

default <- crossing(n = c(300, 2000), loss = names(losses)[1:5], model = "default")
chosen <- data.frame(n = 300, loss = c("independent", "sick first", "by sign", "sick first"),
                     model = c("independent", "cox", "labels", "given"))
formulas <- rbind(measure_designs(rbind(default[default$n == 300, ], chosen), every_measure, 2000),
                  measure_designs(default[default$n > 300, ], every_measure, 1000))

designs <- crossing(n = 300, loss = "sick first")
bootstrap <- measure_designs(designs, studies = 400, function(studies, n, loss) {
  rows <- lost_studies(studies, n, loss)
  found <- auc_interval(rows, event, risk, by = study, method = "bootstrap", times = 400) |>
    noting_warnings()
  list(`auc_interval(), bootstrap, default censoring` = covers(found, truth[["auc"]]))
})

# One call for each study, since a call with many groups asks for stronger evidence.
designs <- crossing(n = 1000, loss = c("independent", "sick first"))
warnings <- measure_designs(designs, studies = 300, function(studies, n, loss) {
  warned <- vapply(seq_len(studies), function(study) {
    tryCatch(is.null(auc_exact(lost_studies(1, n, loss, "independent"), event, risk)),
             exactroc_warning_censoring = function(warning) TRUE)
  }, NA)
  list(`The warning about censoring` = rate(if (loss == "independent") "size" else "power", warned))
})

rbind(formulas, bootstrap, warnings)
