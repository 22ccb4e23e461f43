# Intervals for the AUC, and tests, where most rows share a score.
# The shared functions are in bench/coverage.R, where lintr does not look.
# nolint start: object_usage_linter.

# Each way of tying cuts a normal score at these quantiles of the negatives. Beyond a `ceiling` or
# a `floor` the scores stay distinct, which 200 cuts stand for.
cuts_of <- function(ties, rare) {
  stats::qnorm(switch(ties,
    flag = 1 - rare,
    `two flags` = c(rare / 2, 1 - rare / 2),
    floor = 1 - rare * (200:1) / 200,
    ceiling = rare * (1:200) / 200,
    ratings = (1:4) / 5
  ))
}

# `separation` is the AUC before the cuts.
tied_auc <- function(cuts, separation) {
  pos <- diff(stats::pnorm(c(-Inf, cuts, Inf), binormal_shift(separation)))
  neg <- diff(stats::pnorm(c(-Inf, cuts, Inf)))
  sum(pos * (cumsum(neg) - neg / 2))
}

tied_studies <- function(studies, n_pos, n_neg, separation, cuts) {
  rows <- binormal_studies(studies, n_pos, n_neg, separation)
  transform(rows, s = findInterval(rows$s, cuts))
}

designs <- crossing(
  n_pos = c(20, 50, 200), n_neg = c(50, 600), separation = c(0.5, 0.7, 0.9),
  ties = c("flag", "two flags", "floor", "ceiling", "ratings"), rare = c(0.02, 0.15)
)
intervals <- search_designs(
  subset(designs, ties != "ratings" | rare == 0.02),
  function(studies, n_pos, n_neg, separation, ties, rare) {
    cuts <- cuts_of(ties, rare)
    rows <- tied_studies(studies, n_pos, n_neg, separation, cuts)
    result <- noting_warnings(auc_interval(rows, y, s, by = study))
    list(`auc_interval(), heavy ties` = covers(result, tied_auc(cuts, separation)))
  }, 300, 4000, keep = 4
)

tests <- search_designs(
  crossing(n_pos = c(20, 100), separation = c(0.5, 0.8), ties = c("flag", "ceiling"),
           rare = c(0.02, 0.15)),
  function(studies, n_pos, separation, ties, rare) {
    draw <- function(times) {
      tied_studies(studies, times * n_pos, times * 200, separation, cuts_of(ties, rare))
    }
    paired <- cbind(draw(1), z = draw(1)$s)
    arms <- rbind(cbind(draw(1), arm = 1), cbind(draw(3), arm = 2))
    list(
      `auc_compare(), heavy ties` =
        rejects(noting_warnings(auc_compare(paired, y, c(s, z), by = study))),
      `auc_compare(between =), heavy ties` =
        rejects(noting_warnings(auc_compare(arms, y, s, between = arm, by = study)))
    )
  }, 300, 3000
)
rbind(intervals, tests)
# nolint end
