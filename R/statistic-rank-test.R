# The Mann-Whitney test; see src/core/stats/rank-test.h.

# The rows of the runs that lie wholly in either half of the ranking, and the cubes of their sizes.
ties_statistic <- function() {
  columns <- c("first_rows", "first_cubes", "last_rows", "last_cubes")
  statistic("ties", columns, merge = added_over_ranges(columns), sql = function(study) {
    flanks <- c("2 * (pos_after + neg_after) <= pos_total + neg_total",
                "2 * (pos_before + neg_before) >= pos_total + neg_total")
    powers <- c("pos + neg", "(pos + neg) * (pos + neg) * (pos + neg)")
    list(totals = sprintf("SUM(%s)", sql_if(rep(flanks, each = 2), rep(powers, 2), "0")))
  })
}

# Checks the arguments of a verb, and describes its test for the core.
rank_test <- function(alternative, method) {
  check_alternative(alternative)
  check_choice(method, c("auto", "normal"))
  list(side = switch(alternative, less = -1L, two.sided = 0L, greater = 1L),
       normal = method == "normal")
}

rank_p_value <- function(deviate, test) {
  pmin.int((2 - abs(test$side)) * stats::pnorm(-deviate), 1)
}

# It goes on where the `p_value` is too small for a double.
rank_log10_p <- function(p_value, deviate, test) {
  tiny <- which(p_value < 1e-300)
  log_p <- log(2 - abs(test$side)) + stats::pnorm(-deviate[tiny], log.p = TRUE)
  replace(log10(p_value), tiny, log_p / log(10))
}
