# The interval of a multiclass AUC on clustered rows, from each row's influence. A bootstrap would
# have samples that lack a class, and is too narrow with few clusters.

clustered_class_interval <- function(study, method, auc, level) {
  k <- length(study$predictors)
  each <- method == "each"
  units <- class_clusters(study)
  lone <- units == 1
  parts <- NULL
  if (each) {
    spread <- spread_of(delong_cells(study))
    lone <- has_lone_unit(spread)
  } else {
    rows <- grouped_rows(study)
    derivative <- multiclass_derivative(study, method, auc)[rows$row]
    moments <- influence_moments(study, list(derivative), by_class = FALSE)
    parts <- list(
      units_pos = units, units_neg = pmax(rep(moments$units, each = k) - units, units),
      share = class_shares(study, method)
    )
    spread <- spread_of(moments, "classes", units = units, share = parts$share)
  }
  warn_too_few(study, c(lone))
  interval_of("pairs", auc, spread, level, list(parts = parts))[interval_columns]
}

# How many clusters hold each class, as a matrix by class and group.
class_clusters <- function(study) {
  used <- which(!is.na(study$outcome$class) & (study$design$weights$values %||% 1) > 0)
  held <- vctrs::vec_unique(
    vctrs::data_frame(cell = class_cells(study)[used], unit = study$design$unit[used])
  )
  matrix(tabulate(held$cell, cell_count(study)), nrow = length(study$predictors))
}

# Of the mean `auc` of a row's group by the row's weight, for each row of the data.
multiclass_derivative <- function(study, method, auc) {
  weights <- study$design$weights$values %||% rep(1, study$n)
  source <- switch(method,
    micro = pool_classes(study), hand_till = balance_classes(study), study
  )
  placed <- place_rows(source)
  cells <- compute_pairs(source)
  shares <- class_shares(study, method)
  share <- if (method == "micro") 1 else c(shares) / rep(colSums(shares), each = nrow(shares))
  cell <- placed$rows$cell
  pull <- ifelse(placed$rows$positive, (share / cells$n_pos)[cell], (share / cells$n_neg)[cell]) *
    (placed$rows$placement - cells$auc[cell])
  row <- (placed$rows$row - 1L) %% study$n + 1L
  derivative <- sum_by(replace(pull, is.na(pull), 0), row, study$n)
  own <- class_cells(study)
  totals <- class_totals(study)
  if (method == "hand_till") {
    # More weight on one row is less on the rest of its class.
    class_average <- class_totals(study, weights * derivative) / totals
    derivative <- (derivative - class_average[own]) / totals[own]
  } else if (method == "weighted") {
    group <- row_groups(study)
    derivative <- derivative + (cells$auc[own] - auc[group]) / colSums(totals)[group]
  }
  replace(derivative, !is.finite(derivative), 0)
}
