# Every measure of score_summary() and score_compare() where its rows are few, its errors are rare,
# or low risks are seldom verified. Two risks are equally good and a third is better; all are
# calibrated.
# The shared functions are in bench/coverage.R, where lintr does not look.
# nolint start: object_usage_linter.

every <- c("auc", "brier", "scaled_brier", "log_loss", "observed_expected", "intercept", "slope",
           "sensitivity", "specificity", "ppv", "npv", "lr_pos", "lr_neg", "accuracy", "f_score",
           "selection_rate", "net_benefit", "average_precision")

# Risks below the `prevalence` are verified for one row in `one_in`.
two_risks <- function(studies, n, prevalence, auc, one_in = 1) {
  y <- stats::rbinom(studies * n, 1, prevalence)
  shared <- stats::rnorm(length(y), sd = sqrt(0.5))
  risk <- function(shift = binormal_shift(auc)) {
    marker <- y * shift + shared + stats::rnorm(length(y), sd = sqrt(0.5))
    stats::plogis(stats::qlogis(prevalence) + shift * marker - shift^2 / 2)
  }
  rows <- data.frame(study = rep(seq_len(studies), each = n), y, old = risk(), new = risk(),
                     better = risk(binormal_shift(auc) + 0.6))
  rows$w <- ifelse(rows$old < prevalence, one_in, 1)
  rows[stats::runif(nrow(rows)) < 1 / rows$w, ]
}

by_measure <- function(result, method, rate_of) {
  parts <- split(result, factor(result$measure, every))
  stats::setNames(Map(rate_of, parts, every), paste0(method, ", ", every))
}

measured <- function(label) {
  function(studies, n, prevalence, auc, one_in) {
    run <- function(verb, rows, ...) {
      noting_warnings(verb(rows, y, ..., measures = every, threshold = prevalence, by = study,
                           weights = !!if (one_in > 1) rows$w, weight_type = "sampling"))
    }
    rows <- two_risks(studies, n, prevalence, auc, one_in)
    truth <- score_summary(two_risks(1, 5e5, prevalence, auc), y, c(old, better), measures = every,
                           threshold = prevalence, level = NULL)
    truth <- split(truth$estimate, truth$measure)
    arms <- rbind(cbind(rows, arm = 1),
                  cbind(two_risks(studies, 3 * n, prevalence, auc, one_in), arm = 2))
    size <- function(part, name) rejects(part)
    c(
      by_measure(run(score_summary, rows, old), paste0("score_summary(), ", label),
                 function(part, name) covers(part, truth[[name]][[1]])),
      by_measure(run(score_compare, rows, c(old, better)), paste0("score_compare(), ", label),
                 function(part, name) covers(part, diff(truth[[name]]))),
      by_measure(run(score_compare, rows, c(old, new)), paste0("score_compare(), ", label), size),
      by_measure(run(score_compare, arms, old, between = arm),
                 paste0("score_compare(between =), ", label), size)
    )
  }
}

few <- data.frame(n = c(30, 100, 100, 200, 200), prevalence = c(0.3, 0.04, 0.12, 0.05, 0.3),
                  auc = c(0.8, 0.7, 0.85, 0.95, 0.995), one_in = 1)
two_phase <- data.frame(n = c(500, 500, 1000), prevalence = c(0.1, 0.2, 0.1),
                        auc = c(0.8, 0.9, 0.8), one_in = c(10, 5, 20))
rbind(measure_designs(few, measured("few events"), 1500),
      measure_designs(two_phase, measured("two-phase"), 1000))
# nolint end
