# The metrics of a confusion matrix. `points` is as compute_points() gives it.

# The `wanted` ones of those in src/core/stats/metrics.h, as a list of columns.
compute_metrics <- function(points, wanted, prevalence = NULL, beta = 1) {
  counts <- lapply(.subset(points, c("tp", "fp", "tn", "fn", "tpr", "fpr")), as.double)
  native(cpp_metrics(counts, wanted, prevalence, beta, machine()))
}

metric_columns <- function(points, prevalence, beta) {
  columns <- c(
    "tp", "fp", "tn", "fn", "accuracy", "sensitivity", "specificity", "precision", "recall", "npv",
    "fpr", "f_score", "mcc", "youden", "lr_pos", "lr_neg"
  )
  known <- .subset(points, c("tp", "fp", "tn", "fn", "fpr"))
  known$sensitivity <- known$recall <- points$tpr
  c(known, compute_metrics(points, columns[!columns %in% names(known)], prevalence, beta))[columns]
}

check_beta <- function(beta) {
  check_number(beta, 0, 1e6, open = TRUE)
}
