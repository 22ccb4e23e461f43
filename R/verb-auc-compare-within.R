# auc_compare(within =): the groups are the units, and each gives an AUC for every score.

within_areas <- function(study, average) {
  check_several_scores(study)
  within <- within_names(study)
  study <- common_rows(study)
  found <- within_parts(study, average)
  cells <- found$cells
  warn_about_groups(study, cells, within)
  warn_lone_group(study, cells)
  k <- length(study$predictors)
  # Scores share their rows, so each group has a part for every score, in order.
  influence <- matrix(found$parts$influence, nrow = k)
  group <- cell_group(study, matrix(found$parts$cell, nrow = k)[1, ])
  pairs <- expand.grid(first = seq_len(k), second = seq_len(k))
  squares <- do.call(rbind, Map(function(first, second) {
    difference <- influence[first, ] - if (first == second) 0 else influence[second, ]
    sum_by(difference^2, group, nrow(study$keys))
  }, pairs$first, pairs$second))
  by_pair <- vctrs::vec_rep_each(cells, k)
  paired_sets(study, cells$auc, group_spread(c(squares), by_pair), cells[c("n_pos", "n_neg")])
}
