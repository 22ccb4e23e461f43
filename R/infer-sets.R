# A set is the areas that are compared with one another: a group's scores, or one score's levels of
# `between` within a group. Both kinds are described alike:
#
# * `names`: what is compared. `estimate`: a matrix of areas, by name and set.
# * `variance`: of each difference, by name, name and set; NA where it cannot be estimated.
# * `units`: the size of the smallest class, by set. `paired`: whether the rows are shared.
# * `group`, `predictor`: by set. `set_of_cell`: by cell.

paired_sets <- function(study, estimator) {
  k <- length(study$predictors)
  if (k < 2) {
    stop_call(c(
      "There is nothing to compare {.var {study$predictors}} with.",
      i = "Select two or more scores, or name a column of independent groups in {.arg between}."
    ))
  }
  study <- common_rows(study)
  joint <- switch(estimator$method, delong = joint_delong(study), joint_bootstrap(study, estimator))
  cells <- joint$cells
  warn_about_cells(study, cells)
  warn_too_few(study, has_lone_unit(cells))
  groups <- seq_len(nrow(study$keys))
  variance <- replace(joint$variance, rep(!has_two_of_each(cells), each = k), NA)
  list(
    names = study$predictors, estimate = matrix(cells[[estimator$wanted$columns]], nrow = k),
    variance = array(variance, c(k, k, length(groups))),
    units = pmin(cells$units_pos, cells$units_neg)[groups * k], paired = TRUE,
    group = groups, predictor = NULL, set_of_cell = cell_group(study)
  )
}

joint_delong <- function(study) {
  joint <- compute_joint(study)
  first_of_cell <- seq(1, by = length(study$predictors), length.out = cell_count(study))
  units <- vctrs::vec_slice(joint$moments[c("units_pos", "units_neg")], first_of_cell)
  list(cells = vctrs::vec_cbind(joint$cells, units), variance = variance_of(joint$moments))
}

joint_bootstrap <- function(study, estimator) {
  sample <- resample(study, estimator$wanted, estimator$times)
  values <- sample$values[[1]]
  k <- length(study$predictors)
  group_start <- (cell_group(study) - 1L) * k
  variance <- vapply(seq_len(k), function(other) {
    column_variances(values - values[, group_start + other, drop = FALSE])
  }, double(ncol(values)))
  cells <- vctrs::vec_cbind(compute_statistics(study, list(estimator$wanted)), sample$cells)
  list(cells = cells, variance = t(variance))
}

unpaired_sets <- function(study, estimator) {
  layout <- split_between(study)
  split <- layout$study
  cells <- if (estimator$method == "delong") {
    delong_cells(split)
  } else {
    bootstrap_variance_cells(split, estimator$wanted, estimator$times, level = 0.95)
  }
  warn_about_rows(split, cells$n_missing)
  level <- layout$level[cell_group(split)]
  compared <- !is.na(level)
  warn_one_class(split, compared & !has_both_classes(cells))
  warn_too_few(split, has_lone_unit(cells))

  k <- length(layout$names)
  by_level <- order(parent_cells(layout, study), level, na.last = NA)
  arrange <- function(values) matrix(values[by_level], nrow = k)
  variance <- arrange(replace(cells$variance, !has_two_of_each(cells), NA))
  summed <- variance[rep(seq_len(k), k), ] + variance[rep(seq_len(k), each = k), ]
  list(
    names = layout$names, estimate = arrange(cells[[estimator$wanted$columns]]),
    variance = array(summed, c(k, k, cell_count(study))),
    units = rep(1, cell_count(study)), paired = FALSE,
    group = cell_group(study), predictor = predictor_factor(study),
    set_of_cell = seq_len(cell_count(study))
  )
}
