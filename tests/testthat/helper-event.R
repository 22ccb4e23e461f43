# An event by a horizon, from its definition. `status` is 0 if censored, 1 for the event and 2 for a
# competing one.

# The chance of staying uncensored up to, or also `through`, each of `at`. At a tied time, events
# leave first.
oracle_uncensored <- function(at, time, status, w, through = FALSE) {
  drops <- sort(unique(time[status == 0]))
  stays <- vapply(drops, function(t) {
    1 - sum(w[time == t & status == 0]) / sum(w[time > t | time == t & status == 0])
  }, 0)
  vapply(at, function(t) prod(stays[drops < t | through & drops == t]), 0)
}

# Each row's class `y` and weight `w` at the horizon. `uncensored(at, through)` gives each row's
# chance of staying uncensored at its own value of `at`.
oracle_classes <- function(time, status, horizon, w = rep(1, length(time)), controls = "all",
                           uncensored = function(at, through) {
                             oracle_uncensored(at, time, status, w, through)
                           }) {
  ended <- time <= horizon & (status == 1 | status == 2 & controls == "all")
  on_it <- time == horizon & status == 0
  closes <- 9 * sum(w[on_it]) > sum(w[time > horizon])
  free <- time > horizon | closes & on_it
  weight <- ifelse(ended, w / uncensored(time, FALSE), 0)
  weight[free] <- (w / uncensored(rep(horizon, length(time)), !closes))[free]
  list(y = as.integer(time <= horizon & status == 1), w = weight)
}

oracle_event_auc <- function(rows, horizon, w = rep(1, nrow(rows)), controls = "all", s = rows$s) {
  classes <- oracle_classes(rows$time, rows$status, horizon, w, controls)
  oracle_auc(classes$y, s, classes$w) # nolint: object_usage. It is in another helper.
}

# Each row's weight times the derivative of `estimate(w)` by it.
oracle_influence <- function(estimate, w) {
  vapply(seq_along(w), function(i) {
    moved <- function(by) estimate(replace(w, i, w[[i]] * (1 + by)))
    (moved(1e-5) - moved(-1e-5)) / 2e-5
  }, 0)
}

# Whole times, so that events, censoring and horizons all tie.
followed_rows <- function(seed, n = 80) {
  rows <- example_rows(seed, n) # nolint: object_usage. It is in another helper.
  withr::local_seed(seed)
  ends <- ceiling(stats::rexp(n, exp(rows$s / 2) / 8))
  lost <- sample(14, n, replace = TRUE)
  rows$time <- pmin(ends, lost)
  rows$status <- ifelse(ends <= lost, sample(c(1, 1, 2), n, replace = TRUE), 0)
  rows$surv <- survival::Surv(rows$time, factor(rows$status, 0:2, c("lost", "ill", "other")))
  rows
}

# With the weights of oracle_classes(), which are also those of other packages.
km_event_by <- function(...) event_by(..., censoring = "independent")
