# Risks, and calibration by its definitions.

# A miscalibrated score `p`, another `q`, and a design to go with them.
risk_rows <- function(n = 300, seed = 1, digits = 15) {
  withr::local_seed(seed)
  x <- stats::rnorm(n)
  shown <- function(log_odds) pmin(pmax(round(stats::plogis(log_odds), digits), 0.01), 0.99)
  tibble::tibble(
    y = stats::rbinom(n, 1, stats::plogis(x - 0.5)), p = shown(1.3 * x - 0.2),
    q = shown(x / 2 + stats::rnorm(n)), g = sample(c("a", "b"), n, TRUE),
    copies = sample(0:3, n, TRUE), w = stats::runif(n, 0.5, 2), id = sample(n %/% 3, n, TRUE)
  )
}

pima_risks <- function() {
  fit <- stats::glm(type ~ ., stats::binomial, MASS::Pima.tr)
  tibble::tibble(y = as.integer(MASS::Pima.te$type == "Yes"),
                 p = unname(stats::predict(fit, MASS::Pima.te, type = "response")))
}

# Each row's isotonic fit, by the max-min formula.
oracle_isotonic <- function(y, p, w = rep(1, length(y))) {
  hits <- c(0, cumsum(rowsum(w * y, p)))
  total <- c(0, cumsum(rowsum(w, p)))
  k <- length(hits) - 1
  fit <- vapply(seq_len(k), function(i) {
    max(vapply(seq_len(i), function(from) {
      min((hits[i:k + 1] - hits[[from]]) / (total[i:k + 1] - total[[from]]))
    }, 0))
  }, 0)
  fit[match(p, sort(unique(p)))]
}

exact_glm <- function(formula, w) {
  environment(formula) <- rlang::env(environment(formula), w = w)
  stats::glm(formula, stats::quasibinomial, weights = w, control = list(epsilon = 1e-13))
}

oracle_validation <- function(y, p, w = rep(1, length(y))) {
  c(
    brier = stats::weighted.mean((y - p)^2, w),
    log_loss = stats::weighted.mean(-stats::dbinom(y, 1, p, log = TRUE), w),
    observed_expected = sum(w * y) / sum(w * p),
    intercept = stats::coef(exact_glm(y ~ offset(stats::qlogis(p)), w))[[1]],
    slope = stats::coef(exact_glm(y ~ stats::qlogis(p), w))[[2]]
  )
}

oracle_net_benefit <- function(y, p, threshold, w = rep(1, length(y))) {
  vapply(threshold, function(t) stats::weighted.mean((p >= t) * (y - (1 - y) * t / (1 - t)), w), 0)
}

# The three verbs in all their forms, as functions of the data and further arguments.
validation_verbs <- function() {
  forms <- list(
    isotonic = list(calibration_points), bins = list(calibration_points, method = "bins"),
    spline = list(calibration_points, method = "spline"), summary = list(calibration_summary),
    logistic = list(calibration_points, method = "logistic"),
    breaks = list(calibration_points, breaks = c(0.2, 0.3, 0.7)),
    benefit = list(net_benefit, threshold = c(0.1, 0.3, 0.6)),
    restated = list(net_benefit, threshold = c(0.1, 0.3), prevalence = 0.2)
  )
  lapply(forms, function(form) function(...) rlang::inject(form[[1]](..., !!!form[-1])))
}

result_numbers <- function(result) {
  as.list(Filter(is.double, plain_tibble(result)))
}
