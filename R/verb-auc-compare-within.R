# auc_compare(within =): the groups are the units, and each gives an AUC for every score.

within_areas <- function(study, average, contrast) {
  check_several_scores(study)
  within <- within_names(study)
  study <- common_rows(study)
  found <- paired_moments(study, contrast, function(predictors) {
    part <- compute_within(only_predictor(study, predictors), average)
    by_pair <- vctrs::vec_rep_each(part$cells, length(predictors))
    list(cells = part$cells, moments = group_moments(part$squares, by_pair))
  })
  cells <- found$cells
  warn_about_groups(study, cells, within)
  warn_lone_group(study, cells)
  paired_sets(study, cells$auc, spread_of(found$moments), cells[c("n_pos", "n_neg")])
}
