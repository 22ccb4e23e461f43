# The intervals of score_summary(fit), against what that fit achieves on 20,000 new rows. Three of a
# model's `terms` have the coefficient `effect`, and the others are noise. Each study is refitted 50
# times, which adds noise that the default of 200 does not have.

model_rows <- function(n, terms, effect, model) {
  x <- matrix(stats::rnorm(n * terms), n)
  linear <- effect * rowSums(x[, 1:3])
  if (model == "glm") {
    return(data.frame(x, y = stats::rbinom(n, 1, stats::plogis(linear - 1))))
  }
  event <- stats::rexp(n, 0.1 * exp(linear))
  lost <- stats::rexp(n, 0.1)
  data.frame(x, y = survival::Surv(pmin(event, lost), event <= lost))
}

designs <- data.frame(
  model = rep(c("glm", "cox"), c(4, 2)), n = c(200, 100, 200, 1000, 150, 300),
  terms = c(15, 8, 10, 10, 12, 5), effect = c(0, 1, 0.4, 0.6, 0.15, 0.5)
)

measure_designs(designs, studies = 300, function(studies, model, n, terms, effect) {
  new <- model_rows(2e4, terms, effect, model)
  measures <- c("auc", "brier", "observed_expected", "slope",
                if (model == "glm") c("sensitivity", "net_benefit") else "harrell_c")
  outcome <- if (model == "glm") quote(y) else quote(event_by(y, 5))
  summary <- function(data, ...) {
    suppressWarnings(score_summary(data, !!outcome, ..., measures = measures, threshold = 0.3))
  }
  results <- do.call(rbind, lapply(seq_len(studies), function(study) {
    rows <- model_rows(n, terms, effect, model)
    fit <- suppressWarnings(
      if (model == "glm") stats::glm(y ~ ., stats::binomial, rows) else survival::coxph(y ~ ., rows)
    )
    data.frame(as.list(summary(fit, times = 50))[c("measure", "conf_low", "conf_high")],
               truth = summary(new, fit, level = NULL)$estimate)
  }))
  rates <- lapply(split(results, results$measure, drop = TRUE),
                  function(one) covers(one, one$truth))
  stats::setNames(rates, paste0("score_summary(fit): ", names(rates)))
})
