# The metrics of a confusion matrix. `points` is as fold_points() gives it.

# The four cells as they would be at a stated prevalence; otherwise as observed.
restated_counts <- function(points, prevalence) {
  if (is.null(prevalence)) {
    return(points[c("tp", "fp", "tn", "fn")])
  }
  list(
    tp = points$tpr * prevalence,
    fp = points$fpr * (1 - prevalence),
    tn = specificity_of(points) * (1 - prevalence),
    fn = miss_rate_of(points) * prevalence
  )
}

specificity_of <- function(points) {
  ratio(points$tn, points$tn + points$fp)
}

miss_rate_of <- function(points) {
  ratio(points$fn, points$tp + points$fn)
}

precision_of <- function(counts) {
  ratio(counts$tp, counts$tp + counts$fp)
}

metric_columns <- function(points, prevalence, beta) {
  n <- restated_counts(points, prevalence)
  specificity <- specificity_of(points)
  youden <- points$tpr - points$fpr
  list(
    tp = points$tp, fp = points$fp, tn = points$tn, fn = points$fn,
    accuracy = ratio(n$tp + n$tn, n$tp + n$fn + n$tn + n$fp),
    sensitivity = points$tpr,
    specificity = specificity,
    precision = precision_of(n),
    recall = points$tpr,
    npv = ratio(n$tn, n$tn + n$fn),
    fpr = points$fpr,
    f_score = ratio((1 + beta^2) * n$tp, (1 + beta^2) * n$tp + beta^2 * n$fn + n$fp),
    # In this form no product of counts can overflow.
    mcc = youden * sqrt(ratio(n$tp + n$fn, n$tp + n$fp) * ratio(n$tn + n$fp, n$tn + n$fn)),
    youden = youden,
    lr_pos = ratio(points$tpr, points$fpr),
    lr_neg = ratio(miss_rate_of(points), specificity)
  )
}

# The columns that roc_metrics() and roc_cutoff() share.
metrics_table <- function(study, curve, prevalence, beta, level) {
  metrics <- metric_columns(curve$points, prevalence, beta)
  intervals <- if (!is.null(level)) metric_intervals(study, curve, metrics, prevalence, level)
  c(threshold_columns(study, curve), metrics, intervals)
}
