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

# For oracle_c_index(): a Kaplan-Meier curve of censoring for each `label`.
kaplan_meier_of <- function(time, event, w, label = rep(1, length(w))) {
  function(at, rows) {
    curves <- vapply(split(rows, label[rows]), function(own) {
      oracle_uncensored(at, time[own], event[own], w[own]) # nolint: object_usage_linter.
    }, 0)
    unname(curves[as.character(label[rows])])
  }
}

# Returns the columns of c_index() that need no distribution, and each row's `influence`. A row
# whose `event` is `competing` pairs with every case. `uncensored(time, rows)` gives G just before
# one time for each of the rows of a stratum, and `weight` has the pairs' weights before G.
oracle_c_index <- function(time, event, s, w = rep(1, length(s)), horizon = Inf, uno = FALSE,
                           start = rep(-Inf, length(s)), stratum = rep(1, length(s)),
                           cluster = seq_along(s), competing = logical(length(s)),
                           uncensored = kaplan_meier_of(time, event, w), weight = outer(w, w)) {
  later <- outer(time, time, "<") | outer(time, time, "==") & rep(!event, each = length(s))
  comparable <- event & !competing & time <= horizon & outer(time, start, ">") &
    (later | rep(competing, each = length(s))) & outer(stratum, stratum, "==")
  for (rows in if (uno) split(which(w > 0), stratum[w > 0])) {
    # By time, and by the row whose chance it is.
    chance <- t(vapply(time[rows], uncensored, numeric(length(rows)), rows))
    until <- ifelse(later[rows, rows], chance, rep(diag(chance), each = length(rows)))
    weight[rows, rows] <- weight[rows, rows] / (diag(chance) * until)
  }
  weight <- ifelse(comparable & w > 0, weight, 0)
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
