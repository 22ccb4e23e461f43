# Intervals for one AUC.
search_designs(
  crossing(n_pos = c(20, 100), n_neg = c(20, 100), auc = c(0.7, 0.95), sd_pos = c(1, 2)),
  function(studies, n_pos, n_neg, auc, sd_pos) {
    rows <- binormal_studies(studies, n_pos, n_neg, auc, sd_pos)
    list(`auc_interval()` = covers(noting_warnings(auc_interval(rows, y, s, by = study)), auc))
  }
)
