# Intervals and tests for an event by a horizon, with heavy censoring and few events.

# The hazard is exp(effect * s), and `risk` sets the horizon by the share with an event at s = 0.
# Censoring is exponential, and leaves the share `followed` at the horizon.
followed_studies <- function(studies, n, risk, effect, followed) {
  s <- stats::rnorm(studies * n)
  ends <- stats::rexp(length(s), -log(1 - risk) * exp(effect * s))
  lost <- stats::rexp(length(s), -log(followed))
  rows <- data.frame(study = rep(seq_len(studies), each = n), a = s + stats::rnorm(length(s)),
                     b = s + stats::rnorm(length(s)), s)
  rows$event <- event_by(survival::Surv(pmin(ends, lost), ends <= lost), 1)
  rows
}

search_designs(
  crossing(n = c(100, 400), risk = c(0.1, 0.4), effect = c(0.5, 1.5), followed = c(0.25, 0.7)),
  function(studies, n, risk, effect, followed) {
    grid <- stats::qnorm(stats::ppoints(1e5))
    case <- 1 - (1 - risk)^exp(effect * grid)
    auc <- sum(case * (cumsum(1 - case) - (1 - case) / 2)) / sum(case) / sum(1 - case)
    sensitivity <- sum(case[grid >= 0.5]) / sum(case)
    rows <- followed_studies(studies, n, risk, effect, followed)
    metrics <- noting_warnings(
      roc_metrics(rows, event, s, threshold = 0.5, level = 0.95, by = study)
    )
    list(
      `auc_interval(), event_by()` =
        covers(noting_warnings(auc_interval(rows, event, s, by = study)), auc),
      `auc_compare(), event_by()` =
        rejects(noting_warnings(auc_compare(rows, event, c(a, b), by = study))),
      `roc_metrics(), event_by()` =
        covers(metrics, sensitivity, "sensitivity_low", "sensitivity_high")
    )
  }, 400, 2000
)
