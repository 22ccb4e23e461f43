# The Mann-Whitney test. A row's lead is the number of rows that it outscores, less the number that
# outscore it.

# The sum of all rows' squared leads, which allows for ties.
rank_spread_statistic <- function() {
  statistic(
    "rank_spread", "rank_spread", merge = added_over_ranges("rank_spread"),
    sql = function(study) {
      lead <- "((pos_total + neg_total - pos_after - neg_after) - (pos_before + neg_before))"
      list(totals = sprintf("SUM((pos + neg) * %1$s * %1$s)", lead))
    }
  )
}

# `lead` is that of all the positives: the concordant pairs less the discordant ones. If labels were
# shuffled its mean would be 0. It moves in steps of 2, so the correction for continuity is 1.
rank_test_p_value <- function(lead, n_pos, n_neg, rank_spread, alternative) {
  n <- n_pos + n_neg
  deviation <- sqrt(n_pos / n * n_neg / (n - 1) * rank_spread)
  p_value <- switch(alternative,
    two.sided = 2 * stats::pnorm(-pmax.int(abs(lead) - 1, 0) / deviation),
    greater = stats::pnorm((1 - lead) / deviation),
    less = stats::pnorm((lead + 1) / deviation)
  )
  # Every shuffle of a constant score gives the same lead.
  p_value[which(deviation == 0)] <- 1
  replace(p_value, n_pos == 0 | n_neg == 0, NA)
}
