# The bootstrap of a multiclass AUC. Classes are resampled one at a time, to spare memory. With one
# seed, and the same rows in the same strata, each of them sees the same samples.

multiclass_interval <- function(study, method, auc, level, times) {
  if (needs_influence(study)) {
    return(clustered_class_interval(study, method, auc, level))
  }
  class <- study$outcome$class
  stratified <- changed(study$design, stratum = replace(class, is.na(class), 1L) - 1L)
  values <- multiclass_replicates(derive_study(study, design = stratified), method, times)
  weights <- study$design$weights$values
  units <- class_totals(study, if (is_simple_design(study)) weights else weights > 0)
  k <- nrow(units)
  parts <- list(
    units_pos = units, units_neg = rep(colSums(units), each = k) - units,
    share = class_shares(study, method)
  )
  cells <- lapply(parts, as.vector)
  each <- method == "each"
  lone <- has_lone_unit(cells)
  # A mean needs two rows of every class in it, and has as many on each side as its shares make
  # them.
  rows <- kish_size(colSums(parts$share), colSums(parts$share^2 / units, na.rm = TRUE))
  rows <- replace(rows, is.na(auc[seq_along(rows)]) | colSums(matrix(lone, k)) > 0, 0)
  counted <- if (each) cells else list(units_pos = rows, units_neg = rows)
  moments <- new_moments(NA * auc, counted$units_pos, units_neg = counted$units_neg)
  variance <- column_variances(values) + class_size_variance(study, method, auc, units)
  spread <- spread_of(c(moments, list(variance = variance)))
  drawn <- widest(percentile_interval(values, level),
                  margin_interval(auc, margin_of_error(spread, level), "logit"))
  warn_too_few(study, lone)
  args <- list(method = "bootstrap", percentiles = drawn, parts = if (!each) parts)
  interval_of("pairs", auc, spread, level, args)[interval_columns]
}

# The bootstrap keeps the class sizes, the `units`. Two methods weigh the classes by them, and in a
# test set they are random.
class_size_variance <- function(study, method, auc, units) {
  if (!method %in% c("weighted", "micro")) {
    return(0)
  }
  influence <- (study$design$weights$values %||% 1) * multiclass_derivative(study, method, auc)
  colSums(class_totals(study, influence)^2 / units, na.rm = TRUE)
}

# A matrix by replicate and group, or with "each" by replicate and cell.
multiclass_replicates <- function(study, method, times) {
  if (method == "micro") {
    return(resample(pool_classes(study), auc_statistic(), times)$values$auc)
  }
  k <- length(study$predictors)
  # Weights make the classes' totals vary between samples, or are themselves what is drawn, so they
  # cannot be balanced beforehand.
  by_rival <- method == "hand_till" && !is.null(study$design$weights)
  check_replicates(as.double(cell_count(study)) * times * if (by_rival) k - 1 else 1, times)
  run <- bootstrap_run(if (by_rival) class_pairs(study) else study, auc_statistic(), times)
  source <- if (method == "hand_till" && !by_rival) balance_classes(study) else study
  values <- matrix(NA_real_, times, cell_count(study))
  for (i in seq_len(k)) {
    one <- only_predictor(source, i)
    values[, cell_predictor(study) == i] <- if (by_rival) {
      rival_replicates(one, i, times, run)
    } else {
      resample(one, auc_statistic(), times, run)$values$auc
    }
  }
  if (method == "each") {
    return(values)
  }
  replicate_means(values, class_shares(study, method))
}

# `values` is by replicate and cell, and `shares` by class and group.
replicate_means <- function(values, shares) {
  by_class <- function(x) matrix(x, nrow = nrow(shares))
  means <- class_mean(by_class(t(values)), by_class(rep(shares, nrow(values))))
  matrix(means, nrow = nrow(values), byrow = TRUE)
}

# A stand-in with a cell for each ordered pair of classes, by which to size the run.
class_pairs <- function(study) {
  k <- length(study$predictors)
  only_predictor(study, rep(seq_len(k), k - 1))
}

# The mean AUC of class `i`, whose score `one` holds, against each rival in turn.
rival_replicates <- function(one, i, times, run) {
  rivals <- setdiff(sort(unique(one$outcome$class)), i)
  if (length(rivals) == 0 || !i %in% one$outcome$class) {
    return(NA)
  }
  class <- one$outcome$class
  truths <- lapply(match(rivals, class), function(row) {
    list(values = class, rows = c(match(i, class), row))
  })
  pairs <- derive_study(only_predictor(one, rep(1, length(rivals))),
                        outcome = changed(one$outcome, truths = truths))
  sample <- resample(pairs, auc_statistic(), times, run)
  replicate_means(sample$values$auc, matrix(sample$cells$units_neg > 0, length(rivals)))
}
