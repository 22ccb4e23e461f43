# The C-index by listing every pair, and data with ties in scores, in times and on the horizon.

follow_up_rows <- function(seed, n = 70, steps = 4) {
  rows <- example_rows(seed, n) # nolint: object_usage_linter.
  withr::local_seed(seed)
  end <- ceiling(steps * stats::rexp(n, exp(rows$z / 2)))
  lost <- ceiling(steps * stats::rexp(n, 0.5))
  rows$time <- pmin(end, lost)
  rows$event <- end <= lost
  rows$start <- floor(rows$time * stats::runif(n))
  rows
}

# Returns the columns of c_index() that need no distribution, and each row's `influence`.
oracle_c_index <- function(time, event, s, w = rep(1, length(s)), horizon = Inf, uno = FALSE,
                           start = rep(-Inf, length(s)), stratum = rep(1, length(s)),
                           cluster = seq_along(s)) {
  later <- outer(time, time, "<") | outer(time, time, "==") & rep(!event, each = length(s))
  comparable <- event & time <= horizon & later & outer(time, start, ">") &
    outer(stratum, stratum, "==")
  uncensored <- rep(1, length(s))
  for (rows in if (uno) split(seq_along(s), stratum)) {
    rows <- rows[w[rows] > 0]
    uncensored[rows] <- oracle_uncensored(time[rows], time[rows], event[rows], w[rows]) # nolint
  }
  weight <- ifelse(comparable & w > 0, outer(w / uncensored^2, w), 0)
  wins <- outer(s, s, function(a, b) (a > b) + (a == b) / 2)
  estimate <- sum(weight * wins) / sum(weight)
  surplus <- weight * (wins - estimate) / sum(weight)
  influence <- rowSums(surplus) + colSums(surplus)
  list(
    c_index = estimate, std_error = sqrt(sum(rowsum(influence, cluster)^2)),
    concordant = sum(weight[wins == 1]), tied = sum(weight[wins == 0.5]),
    discordant = sum(weight[wins == 0]), influence = influence
  )
}

expect_c_index <- function(result, expected, tolerance = 1e-12) {
  columns <- c("c_index", "std_error", "concordant", "tied", "discordant")
  testthat::expect_equal(unlist(result[columns]), unlist(expected[columns]), tolerance = tolerance)
}
