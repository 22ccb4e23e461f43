# Intervals for the metrics at a threshold.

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
  # A miss rate and a false-positive rate each run against the rate whose correlation this is.
  against <- -sizes$correlation
  bounds <- list(
    sensitivity = clopper_pearson(metrics$sensitivity, n_pos, level),
    specificity = clopper_pearson(metrics$specificity, n_neg, level),
    fpr = clopper_pearson(metrics$fpr, n_neg, level),
    lr_pos = log_interval(metrics$sensitivity, n_pos, metrics$fpr, n_neg, level, against),
    lr_neg = log_interval(metrics$miss_rate, n_pos, metrics$specificity, n_neg, level, against)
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

# From a named list of intervals to the columns `<name>_low` and `<name>_high`.
bound_columns <- function(bounds) {
  columns <- unlist(lapply(bounds, `[`, c("low", "high")), recursive = FALSE, use.names = FALSE)
  rlang::set_names(columns, paste0(rep(names(bounds), each = 2), c("_low", "_high")))
}

# For the ratio of two proportions; NA where both are zero.
log_interval <- function(above, n_above, below, n_below, level, correlation = 0) {
  spread <- correlated_sum(sqrt(ratio(1 - above, above * n_above)),
                           sqrt(ratio(1 - below, below * n_below)), -correlation)
  factor <- exp(critical_value(level) * replace(spread, spread == 0, NA))
  bounds <- list(low = ratio(above, below) / factor, high = ratio(above, below) * factor)
  edge <- which(is.na(factor) & above + below > 0)
  if (length(edge) == 0) {
    return(bounds)
  }
  top <- clopper_pearson(above[edge], n_above[edge], level)
  bottom <- clopper_pearson(below[edge], n_below[edge], level)
  bounds$low[edge] <- least_ratio(above[edge], top$low, below[edge], bottom$high)
  bounds$high[edge] <- 1 / least_ratio(below[edge], bottom$low, above[edge], top$high)
  bounds
}

# Where the log method has no spread: the ratio r at which `above - r * below` is as far from zero
# as the two proportions' own margins reach in quadrature.
least_ratio <- function(above, above_low, below, below_high) {
  room <- above_low * (2 * above - above_low)
  product <- above * below
  root <- sqrt(pmax(product^2 - room * below_high * (2 * below - below_high), 0))
  replace(room / (product + root), room == 0, 0)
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
