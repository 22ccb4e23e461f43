# auc_compare(within =): the groups are the units, and each gives an AUC for every score.

within_areas <- function(study, average) {
  check_several_scores(study)
  within <- within_names(study)
  study <- common_rows(study)
  found <- compute_within(study, average)
  cells <- found$cells
  warn_about_groups(study, cells, within)
  warn_lone_group(study, cells)
  by_pair <- vctrs::vec_rep_each(cells, length(study$predictors))
  paired_sets(study, cells$auc, group_spread(found$squares, by_pair), cells[c("n_pos", "n_neg")])
}
