# Every measure from its definition, as a function of the sampled weights.

# Two risks, `old` and `new`, for rows with classes `y` and follow-up `surv`.
two_risk_rows <- function(seed, n = 120) {
  rows <- followed_rows(seed, n) # nolint: object_usage. It is in another helper.
  rows$old <- stats::plogis(rows$s / 2 - 0.8)
  rows$new <- stats::plogis(rows$z / 2 - 0.8)
  rows
}

# `y` and `w` are the classes and their weights, and `sampled` the weights before any censoring.
oracle_measures <- function(y, p, w, threshold, sampled = w) {
  mean_of <- function(x, weights = w) sum(x * weights) / sum(weights)
  called <- p >= threshold
  risk <- mean_of(y)
  precision <- vapply(p, function(cut) mean_of(y, w * (p >= cut)), 0)
  auc <- oracle_auc(y, p, w) # nolint: object_usage. It is in another helper.
  c(
    auc = auc, gini = 2 * auc - 1,
    average_precision = mean_of(replace(precision, w == 0, 0), w * y),
    brier = mean_of((y - p)^2), scaled_brier = 1 - mean_of((y - p)^2) / (risk * (1 - risk)),
    log_loss = -mean_of(log(ifelse(y == 1, p, 1 - p))),
    observed_expected = risk / mean_of(p, sampled),
    sensitivity = mean_of(called, w * y), specificity = mean_of(!called, w * (1 - y)),
    ppv = mean_of(y, w * called), npv = mean_of(1 - y, w * !called),
    lr_pos = mean_of(called, w * y) / mean_of(called, w * (1 - y)),
    lr_neg = mean_of(!called, w * y) / mean_of(!called, w * (1 - y)),
    accuracy = mean_of(called == y), f_score = 2 * mean_of(called * y) / mean_of(called + y),
    selection_rate = mean_of(called, sampled),
    net_benefit = mean_of(called * (y - (1 - y) * threshold / (1 - threshold)))
  )
}

oracle_event_measures <- function(rows, p, horizon, threshold, w = rep(1, nrow(rows))) {
  classes <- oracle_classes(rows$time, rows$status, horizon, w) # nolint: object_usage. As above.
  oracle_measures(classes$y, p, classes$w, threshold, w)
}

# A matrix by row and measure: the row's weight times the derivative of `measures(w)` by it.
oracle_influences <- function(measures, w) {
  t(vapply(seq_along(w), function(i) {
    moved <- function(by) measures(replace(w, i, w[[i]] * (1 + by)))
    (moved(1e-5) - moved(-1e-5)) / 2e-5
  }, measures(w)))
}

# Warnings about small samples are tested where they are raised.
unwarned <- function(expr) {
  suppressWarnings(expr, classes = c("exactroc_warning_inference", "exactroc_warning_censoring"))
}

limit_columns <- c("estimate", "conf_low", "conf_high")

numbers_of <- function(table, columns) {
  unlist(as.list(table)[columns], use.names = FALSE)
}

# Each of `readers` rates `cases` subjects twice.
read_cases <- function(seed, cases = 40, readers = 4) {
  withr::local_seed(seed)
  y <- rep(0:1, length.out = cases)
  hidden <- stats::rnorm(cases) + 1.2 * y
  rate <- function() stats::plogis(hidden - 0.6 + stats::rnorm(cases * readers, sd = 0.8))
  tibble::tibble(
    case = rep(seq_len(cases), readers), reader = rep(letters[seq_len(readers)], each = cases),
    y = rep(y, readers), old = rate(), new = rate()
  )
}
