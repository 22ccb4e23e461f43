# Multiclass AUCs as compositions of binary ones. `study` is a new_class_study().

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

# Sums of `values` for each of `n` codes, of which some may not occur.
sum_by <- function(values, codes, n) {
  known <- !is.na(codes)
  sums <- double(n)
  sums[unique(codes[known])] <- rowsum(as.double(values[known]), codes[known], reorder = FALSE)
  sums
}

class_cells <- function(study) {
  (group_ids(study$input, study$input$n) - 1L) * length(study$predictors) + study$class
}

# A matrix by class and group.
class_totals <- function(study, weights = study$weights$values) {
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

class_mean <- function(values, shares) {
  ratio(colSums(replace(values, shares == 0, 0) * shares), colSums(shares))
}

# Once every class has the same total weight, a class's AUC against the rest is the mean of its AUCs
# against each rival. So Hand and Till's k (k - 1) comparisons take k passes over the rows.
balance_classes <- function(study) {
  weights <- study$weights$values %||% rep(1, study$input$n)
  balanced <- weights / class_totals(study)[class_cells(study)]
  unknown <- is.na(balanced)
  study$input$weights <- replace(balanced, unknown, weights[unknown])
  study$input$whole <- FALSE
  study
}

# One score in which each row appears once for each class. Its appearances are one sampling unit.
pool_classes <- function(study) {
  n <- study$input$n
  k <- length(study$predictors)
  if (length(unique(study$direction)) > 1) {
    stop_exactroc("{.code method = \"micro\"} pools the scores, so they need one {.arg direction}.")
  }
  if (as.double(n) * k > limits$rows) {
    stop_exactroc(c(
      "{.code method = \"micro\"} would pool {show_count(as.double(n) * k)} scores; the limit is
       {show_count(limits$rows)}.",
      i = "Use another {.arg method}, or fewer rows."
    ))
  }
  input <- study$input
  pooled <- only_predictor(study, 1)
  pooled$input$scores <- list(pool_scores(study$scores))
  pooled$input$truths <- list(flag_truth(unlist(lapply(input$truths, `[[`, "values"))))
  pooled$input$n <- n * k
  pooled$input["weights"] <- list(rep(input$weights, k))
  pooled$input$whole <- input$whole && sum(input$weights) * k < 2^53
  if (!is.null(input$order) || !is.null(input$stratum)) {
    pooled$input$order <- rep(input$order %||% (seq_len(n) - 1L), each = k) + (seq_len(k) - 1L) * n
    pooled$input$starts <- (input$starts %||% c(0L, n)) * k
  }
  if (!is.null(input$stratum)) {
    pooled$input[c("unit", "stratum")] <- list(rep(seq_len(n), k), rep(input$stratum, k))
  }
  pooled
}

pool_scores <- function(scores) {
  if (!any(vapply(scores, has_score_labels, NA))) {
    return(unlist(lapply(scores, unclass), use.names = FALSE))
  }
  with_exactroc_errors(
    vctrs::list_unchop(unname(scores)),
    "{.code method = \"micro\"} pools the scores, so they must be of one type."
  )
}
