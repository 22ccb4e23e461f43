# The AUC with its variance. Each function returns cells with `auc`, `variance`, `units_pos` and
# `units_neg`, and the columns of the statistics in `also`.

auc_statistic <- function() {
  statistic("auc", "auc")
}

delong_cells <- function(study, also = list()) {
  if (!is_simple_design(study)) {
    cells <- compute_statistics(study, c(list(auc_statistic()), also))
    return(vctrs::vec_cbind(cells, compute_design_variance(study)))
  }
  delong <- statistic("delong", c("auc", "spread_pos", "spread_neg"))
  cells <- compute_statistics(study, c(list(delong), also))
  cells$variance <- cells$spread_pos / (cells$n_pos - 1) + cells$spread_neg / (cells$n_neg - 1)
  cells[c("units_pos", "units_neg")] <- cells[c("n_pos", "n_neg")]
  cells
}

# `variance`, `units_pos` and `units_neg` of each cell, with sampling weights or clusters.
compute_design_variance <- function(study) {
  UseMethod("compute_design_variance")
}

#' @export
compute_design_variance.exactroc_rows <- function(study) {
  by_predictor(study, function(one) {
    joint <- native(cpp_joint_auc(one$input, machine()))
    vctrs::data_frame(variance = joint$variance, !!!joint$cells[c("units_pos", "units_neg")])
  })
}

# For any `wanted` statistic with one number. Also gives its percentile interval, `low` and `high`.
bootstrap_variance_cells <- function(study, wanted, times, level, also = list()) {
  spread <- bootstrap_cells(study, wanted, times, function(values) {
    areas <- values[[1]]
    vctrs::data_frame(variance = column_variances(areas), percentile_interval(areas, level))
  })
  vctrs::vec_cbind(compute_statistics(study, c(list(wanted), also)), spread)
}
