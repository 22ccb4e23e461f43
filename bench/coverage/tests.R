# Comparisons of continuous scores on independent rows.
# The shared functions are in bench/coverage.R, where lintr does not look.
# nolint start: object_usage_linter.

# Scores `s1`, `s2`, ... with these `aucs`, which correlate within each class.
paired_studies <- function(studies, n_pos, n_neg, aucs, correlation) {
  rows <- binormal_studies(studies, n_pos, n_neg, 0.5)
  rows[paste0("s", seq_along(aucs))] <- lapply(aucs, function(auc) {
    rows$y * binormal_shift(auc) + sqrt(correlation) * rows$s +
      stats::rnorm(nrow(rows), sd = sqrt(1 - correlation))
  })
  rows[names(rows) != "s"]
}

compare <- function(rows, ...) {
  noting_warnings(auc_compare(rows, "y", tidyselect::matches("^s[0-9]*$"), ..., by = "study"))
}

# A level of `arm` for each of `aucs`, whose rows are `times` the numbers given.
unpaired_studies <- function(studies, n_pos, n_neg, aucs, times) {
  vctrs::vec_rbind(!!!Map(function(arm, auc, times) {
    cbind(binormal_studies(studies, times * n_pos, times * n_neg, auc), arm)
  }, seq_along(aucs), aucs, times))
}

both_tests <- function(label) {
  function(studies, n_pos, n_neg, auc, unequal) {
    paired <- paired_studies(studies, n_pos, n_neg, c(auc, auc), 0.5)
    arms <- unpaired_studies(studies, n_pos, n_neg, c(auc, auc), c(1, unequal))
    stats::setNames(list(rejects(compare(paired)), rejects(compare(arms, between = arm))),
                    paste0(c("auc_compare()", "auc_compare(between =)"), label))
  }
}
two <- rbind(
  search_designs(
    crossing(n_pos = c(15, 50), n_neg = c(15, 150), auc = c(0.6, 0.8, 0.95), unequal = c(1, 4)),
    both_tests(""), 500, 4000
  ),
  search_designs(
    merge(data.frame(n_pos = c(2, 3, 5, 10, 2, 4, 6), n_neg = c(80, 80, 80, 80, 5, 8, 18)),
          crossing(auc = c(0.6, 0.9), unequal = c(1, 5))),
    both_tests(", 2 to 10 in a class"), 500, 4000
  )
)

# A difference's interval fails first where both AUCs are high, and they do differ.
differences <- search_designs(
  merge(data.frame(n_pos = c(3, 5, 5, 10, 10, 20, 40), n_neg = c(80, 5, 80, 10, 200, 20, 200)),
        merge(data.frame(auc = c(0.6, 0.7, 0.85, 0.9), better = c(0.7, 0.95, 0.95, 0.98)),
              data.frame(correlation = c(0.3, 0.8)))),
  function(studies, n_pos, n_neg, auc, better, correlation) {
    rows <- paired_studies(studies, n_pos, n_neg, c(auc, better), correlation)
    list(`auc_compare()` = covers(compare(rows), better - auc))
  }, 500, 4000, keep = 4
)

paired_omnibus <- search_designs(
  crossing(scores = c(3, 6), n_pos = c(8, 15, 40), n_neg = c(15, 150), auc = c(0.6, 0.9)),
  function(studies, scores, n_pos, n_neg, auc) {
    rows <- paired_studies(studies, n_pos, n_neg, rep(auc, scores), 0.5)
    list(`auc_compare(), omnibus` = rejects(compare(rows, contrast = "omnibus")))
  }, 600, 5000
)

omnibus <- function(studies, levels, n_pos, auc, unequal, higher = 0) {
  aucs <- auc + higher * (seq_len(levels) <= levels / 4)
  rows <- unpaired_studies(studies, n_pos, 40, aucs, rep_len(c(1, unequal), levels))
  result <- compare(rows, between = arm, contrast = "omnibus")
  list(`auc_compare(between =), omnibus` = rejects(result, if (higher == 0) "size" else "power"))
}
unpaired_omnibus <- rbind(
  search_designs(
    crossing(levels = c(3, 12, 36), n_pos = c(3, 8, 20), auc = c(0.6, 0.9), unequal = c(1, 3)),
    omnibus, 300, 2000
  ),
  measure_designs(crossing(levels = 24, n_pos = 20, auc = 0.7, unequal = 1, higher = c(0.1, 0.15)),
                  omnibus, 1000)
)

resampled <- search_designs(
  crossing(n_pos = c(20, 50), n_neg = c(20, 80), auc = c(0.7, 0.9)),
  function(studies, n_pos, n_neg, auc) {
    rows <- paired_studies(studies, n_pos, n_neg, c(auc, auc), 0.5)
    list(
      `auc_compare(), bootstrap` = rejects(compare(rows, method = "bootstrap", times = 200)),
      `auc_compare(fpr =)` = rejects(compare(rows, fpr = c(0, 0.3), times = 200))
    )
  }, 500, 3000, keep = 1
)

# The power of the paired test at the size that auc_power() asks for. The correlation of the two
# AUCs is that of a large pilot study.
planned <- measure_designs(
  crossing(auc = c(0.7, 0.85), gain = c(0.05, 0.1), ratio = c(1, 3)),
  function(studies, auc, gain, ratio) {
    draw <- function(studies, n) paired_studies(studies, n, ratio * n, auc + c(0, gain), 0.6)
    pilot <- draw(1, 50000)
    each <- auc_interval(pilot, y, c(s1, s2))$std_error
    correlation <- (sum(each^2) - compare(pilot)$std_error^2) / (2 * prod(each))
    plan <- auc_power(auc + gain, power = 0.8, auc_null = auc, ratio = ratio,
                      correlation = correlation)
    rows <- draw(studies, ceiling(plan$n_pos))
    list(`auc_power(), paired, planned for 80%` = rejects(compare(rows), "power"))
  }, 1500
)
rbind(two, differences, paired_omnibus, unpaired_omnibus, resampled, planned)
# nolint end
