# Multiclass AUCs as compositions of binary ones. `study` is a class_study().

# An AUC for each group, or with "each" for each cell. Raises the warnings about the rows.
multiclass_auc <- function(study, method) {
  if (method == "micro") {
    cells <- compute_pairs(pool_classes(study))
    auc <- replace(cells$auc, colSums(class_totals(study) > 0) < 2, NA)
    k <- length(study$predictors)
    cells <- list(n_pos = class_totals(study), n_missing = rep(cells$n_missing / k, each = k))
  } else {
    cells <- compute_pairs(if (method == "hand_till") balance_classes(study) else study)
    auc <- if (method == "each") cells$auc else class_mean(cells$auc, class_shares(study, method))
  }
  warn_absent_classes(study, cells, switch(method,
    each = "The AUC of a class without rows, or without rivals, is NA.",
    micro = "Its scores count only as negatives. With fewer than two classes the AUC is NA.",
    "The mean is over the classes that have rows, and NA if they are fewer than two."
  ))
  auc
}

class_cells <- function(study) {
  (row_groups(study) - 1L) * length(study$predictors) + study$outcome$class
}

# A matrix by class and group.
class_totals <- function(study, weights = study$design$weights$values) {
  cells <- class_cells(study)
  n <- cell_count(study)
  totals <- if (is.null(weights)) tabulate(cells, n) else sum_by(weights, cells, n)
  matrix(as.double(totals), nrow = length(study$predictors))
}

# What each class counts for in its group's mean, as a matrix by class and group.
class_shares <- function(study, method) {
  totals <- class_totals(study)
  if (method %in% c("weighted", "micro")) totals else (totals > 0) + 0
}

# Once every class has the same total weight, a class's AUC against the rest is the mean of its AUCs
# against each rival. So Hand and Till's k (k - 1) comparisons take k passes over the rows.
balance_classes <- function(study) {
  weights <- study$design$weights$values %||% rep(1, study$n)
  balanced <- weights / class_totals(study)[class_cells(study)]
  unknown <- is.na(balanced)
  with_weights(study, replace(balanced, unknown, weights[unknown]))
}

# One score in which each row appears once for each class. Its appearances are one sampling unit.
pool_classes <- function(study) {
  n <- study$n
  k <- length(study$predictors)
  if (length(unique(study$scores$direction)) > 1) {
    stop_call("{.code method = \"micro\"} pools the scores, so they need one {.arg direction}.")
  }
  if (as.double(n) * k > limits$rows) {
    stop_limit(c(
      "{.code method = \"micro\"} would pool {show_count(as.double(n) * k)} scores; the limit is
       {show_count(limits$rows)}.",
      i = "Use another {.arg method}, or fewer rows."
    ))
  }
  pooled <- unlist(lapply(study$outcome$truths, `[[`, "values"))
  groups <- study$groups
  design <- changed(study$design, cluster = NULL, unit = NULL, order = NULL)
  weights <- design$weights$values
  design$weights <- if (!is.null(weights)) {
    list(values = rep(weights, k), exact = design$weights$exact && sum(weights) * k < 2^53)
  }
  if (!is.null(groups$order) || !is.null(design$stratum)) {
    groups$order <- rep(groups$order %||% (seq_len(n) - 1L), each = k) + (seq_len(k) - 1L) * n
    groups$starts <- (groups$starts %||% c(0L, n)) * k
  }
  if (!is.null(design$stratum)) {
    design <- changed(design, unit = rep(seq_len(n), k), stratum = rep(design$stratum, k))
  }
  derive_study(
    study, outcome = changed(study$outcome, truths = list(flag_truth(pooled))),
    scores = list(
      values = list(pool_scores(study$scores$values)), direction = study$scores$direction[1]
    ),
    design = design, groups = groups, n = n * k
  )
}

pool_scores <- function(scores) {
  if (!any(vapply(scores, has_score_labels, NA))) {
    return(unlist(lapply(scores, unclass), use.names = FALSE))
  }
  with_exactroc_errors(
    vctrs::list_unchop(unname(scores)),
    "{.code method = \"micro\"} pools the scores, so they must be of one type.",
    "argument"
  )
}
