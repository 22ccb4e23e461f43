# The bootstrap of a multiclass AUC. Classes are resampled one at a time, to spare memory. With one
# seed, and the same rows in the same strata, each of them sees the same samples.

multiclass_interval <- function(study, method, auc, level, times) {
  study$input$stratum <- replace(study$class, is.na(study$class), 1L) - 1L
  values <- multiclass_replicates(study, method, times)
  weights <- study$weights$values
  units <- class_totals(study, if (is_simple_design(study)) weights else weights > 0)
  k <- nrow(units)
  cells <- vctrs::data_frame(
    units_pos = as.vector(units), units_neg = rep(colSums(units), each = k) - as.vector(units)
  )
  each <- method == "each"
  by_cell <- function(x) if (each) x else rep(x, each = k)
  lone <- has_lone_unit(cells)
  usable <- !is.na(auc) & if (each) !lone else colSums(matrix(lone, k)) == 0
  variance <- replace(column_variances(values), !usable, NA)
  flat <- is_zero_variance(variance, 1)
  bounds <- vctrs::vec_assign(percentile_interval(values, level), !usable, NA)
  if (any(flat)) {
    score <- newcombe_interval(by_cell(auc), cells$units_pos, cells$units_neg, level)
    if (!each) {
      score <- vctrs::new_data_frame(lapply(score, class_mean, class_shares(study, method)))
    }
    bounds[flat, ] <- score[flat, ]
  }
  warn_too_few(study, lone)
  warn_newcombe(study, by_cell(flat))
  list(
    std_error = sqrt(replace(variance, flat, 0)), conf_low = bounds$low, conf_high = bounds$high
  )
}

# A matrix by replicate and group, or with "each" by replicate and cell.
multiclass_replicates <- function(study, method, times) {
  if (method == "micro") {
    return(resample(pool_classes(study), auc_statistic(), times)$values$auc)
  }
  k <- length(study$predictors)
  # Weights make the classes' totals vary between samples, or are themselves what is drawn, so they
  # cannot be balanced beforehand.
  by_rival <- method == "hand_till" && !is.null(study$weights)
  run <- bootstrap_run(if (by_rival) class_pairs(study) else study, auc_statistic(), times)
  source <- if (method == "hand_till" && !by_rival) balance_classes(study) else study
  values <- matrix(NA_real_, times, cell_count(study))
  for (i in seq_len(k)) {
    one <- only_predictor(source, i)
    one$input$truths <- study$input$truths[i]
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
  rivals <- setdiff(sort(unique(one$class)), i)
  if (length(rivals) == 0 || !i %in% one$class) {
    return(NA)
  }
  pairs <- only_predictor(one, rep(1, length(rivals)))
  pairs$input$truths <- lapply(match(rivals, one$class), function(row) {
    list(values = one$class, rows = c(match(i, one$class), row))
  })
  sample <- resample(pairs, auc_statistic(), times, run)
  replicate_means(sample$values$auc, matrix(sample$cells$units_neg > 0, length(rivals)))
}
