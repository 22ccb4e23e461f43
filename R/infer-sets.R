# A set is the areas that are compared with one another: a group's scores, or one score's levels of
# `between` within a group. Both kinds are described alike:
#
# * `names`: what is compared. `estimate`: a matrix of areas, by name and set.
# * `variance`: of each difference, by name, name and set; NA where it cannot be estimated.
# * `units`: the size of the smallest class, by set. `paired`: whether the rows are shared.
# * `group`, `predictor`: by set. `set_of_cell`: by cell. `design`: weight type and cluster.

paired_sets <- function(study, estimator) {
  k <- length(study$predictors)
  if (k < 2) {
    stop_exactroc(c(
      "There is nothing to compare {.var {study$predictors}} with.",
      i = "Select two or more scores, or name a column of independent groups in {.arg between}."
    ))
  }
  study <- drop_rows(study, lacks_a_score(study))
  study$paired <- TRUE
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
    group = groups, predictor = NULL, set_of_cell = cell_group(study),
    design = list(study$weight_type, study$cluster)
  )
}

joint_delong <- function(study) {
  joint <- native(cpp_joint_auc(study$input, machine()))
  list(cells = vctrs::new_data_frame(joint$cells), variance = joint$variance)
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

unpaired_sets <- function(study, between, add_design, estimator) {
  layout <- between_layout(study, between)
  split <- add_design(layout$study)
  check_clusters_nested(split, study, between)
  cells <- if (estimator$method == "delong") {
    delong_cells(split)
  } else {
    bootstrap_variance_cells(split, estimator$wanted, estimator$times, level = 0.95)
  }
  split$also_required <- between$name
  warn_about_rows(split, cells$n_missing)
  compared <- layout$compared[cell_group(split)]
  warn_one_class(split, compared & !has_both_classes(cells))
  warn_too_few(split, has_lone_unit(cells))

  # From cells, which run by group, level and score, to a matrix by level and cell of `study`.
  k <- length(layout$names)
  scores <- length(study$predictors)
  arrange <- function(values) {
    full <- array(values[compared], c(scores, k, nrow(study$keys)))
    matrix(aperm(full, c(2, 1, 3)), nrow = k)
  }
  variance <- arrange(replace(cells$variance, !has_two_of_each(cells), NA))
  summed <- variance[rep(seq_len(k), k), ] + variance[rep(seq_len(k), each = k), ]
  list(
    names = layout$names, estimate = arrange(cells[[estimator$wanted$columns]]),
    variance = array(summed, c(k, k, cell_count(study))),
    units = rep(1, cell_count(study)), paired = FALSE,
    group = cell_group(study), predictor = predictor_factor(study),
    set_of_cell = seq_len(cell_count(study)),
    design = list(split$weight_type, split$cluster)
  )
}

# The study with each group split by every level of `between`, whether it occurs there or not, and
# a last part for rows without a level, which are dropped. `compared` is FALSE for those.
between_layout <- function(study, between) {
  n <- study$input$n
  values <- mask_user_missing(between$values)
  levels <- group_rows(list(level = values), n)
  unknown <- vctrs::vec_detect_missing(levels$keys$level)
  if (sum(!unknown) < 2) {
    stop_exactroc("{.arg between} {.var {between$name}} must have two or more levels to compare.")
  }
  level <- group_ids(levels, n)
  groups <- nrow(study$keys)
  part <- (group_ids(study$input, n) - 1L) * length(unknown) + level
  keys <- vctrs::vec_rep_each(study$keys, length(unknown))
  keys[[between$name]] <- vctrs::vec_rep(levels$keys$level, groups)
  split <- set_groups(drop_rows(study, if (any(unknown)) unknown[level]), list(
    keys = keys, order = order(part) - 1L, starts = c(0L, cumsum(tabulate(part, nrow(keys))))
  ))
  split$by <- list(part = part)
  first_rows <- levels$order[levels$starts[which(!unknown)] + 1L] + 1L
  names <- label_aliases(values, first_rows)
  names[is.na(names)] <- label_text(values, first_rows)[is.na(names)]
  list(study = split, names = replace(names, is.na(names), ""), compared = rep(!unknown, groups))
}

check_clusters_nested <- function(split, study, between) {
  if (is.null(split$cluster)) {
    return(invisible())
  }
  known <- !vctrs::vec_detect_missing(mask_user_missing(between$values))
  units <- vctrs::data_frame(
    group = group_ids(study$input, study$input$n), cluster = split$cluster_values,
    part = split$by$part
  )
  if (vctrs::vec_duplicate_any(vctrs::vec_unique(units[known, ])[c("group", "cluster")])) {
    stop_exactroc(c(
      "The levels of {.var {between$name}} are not independent: a cluster of {.var {split$cluster}}
       has rows in more than one.",
      i = "If each row was measured at every level, put the measurements in separate score columns
           for a paired test."
    ))
  }
}
