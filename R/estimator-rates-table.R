# All the metrics at each point of a curve, with their intervals.

# The columns that roc_metrics() and roc_cutoff() share.
metrics_table <- function(study, curve, prevalence, beta, level) {
  metrics <- metric_columns(curve$points, prevalence, beta)
  intervals <- if (!is.null(level)) metric_intervals(study, curve, metrics, prevalence, level)
  c(threshold_columns(study, curve), metrics, intervals)
}

metric_intervals <- function(study, curve, metrics, prevalence, level) {
  shares <- names(confusion_shares)[if (is.null(prevalence)) 1:5 else 1:2]
  sizes <- share_sizes(study, curve, level, shares)
  warn_without_size(study, curve, sizes)
  bounded <- c(names(confusion_shares), "recall", "fpr", "lr_pos", "lr_neg")
  metrics <- c(metrics[names(metrics) %in% bounded], compute_metrics(curve$points, "miss_rate"))
  in_batches(nrow(curve$points), "Intervals", function(at) {
    metric_bounds(lapply(metrics, `[`, at), lapply(sizes, `[`, at), prevalence, level)
  })
}

metric_bounds <- function(metrics, sizes, prevalence, level) {
  n_pos <- sizes$sensitivity
  n_neg <- sizes$specificity
  likelihood_ratio <- function(above, below) {
    rate_ratio_interval(ratio(above, below), NULL, level, ratio_args(above, below, sizes))
  }
  bounds <- list(
    sensitivity = clopper_pearson(metrics$sensitivity, n_pos, level),
    specificity = clopper_pearson(metrics$specificity, n_neg, level),
    fpr = clopper_pearson(metrics$fpr, n_neg, level),
    lr_pos = likelihood_ratio(metrics$sensitivity, metrics$fpr),
    lr_neg = likelihood_ratio(metrics$miss_rate, metrics$specificity)
  )
  bounds$recall <- bounds$sensitivity
  bounds <- c(bounds, if (is.null(prevalence)) {
    shares <- c("precision", "npv", "accuracy")
    Map(clopper_pearson, metrics[shares], sizes[shares], level)
  } else {
    restated_bounds(bounds, metrics, prevalence, sizes$correlation)
  })
  bound_columns(bounds[intersect(names(metrics), names(bounds))])
}

# At a stated prevalence these three are no longer shares of the sample. The predictive values are
# monotone in a likelihood ratio and take its bounds; accuracy combines the two rates' margins.
restated_bounds <- function(bounds, metrics, prevalence, correlation) {
  odds <- prevalence / (1 - prevalence)
  margin <- function(end) {
    correlated_sum(
      prevalence * (bounds$sensitivity[[end]] - metrics$sensitivity),
      (1 - prevalence) * (bounds$specificity[[end]] - metrics$specificity), correlation
    )
  }
  list(
    accuracy = list(low = pmax(metrics$accuracy - margin("low"), 0),
                    high = pmin(metrics$accuracy + margin("high"), 1)),
    precision = lapply(bounds$lr_pos, function(lr) 1 / (1 + 1 / (odds * lr))),
    npv = list(low = 1 / (1 + odds * bounds$lr_neg$high), high = 1 / (1 + odds * bounds$lr_neg$low))
  )
}
