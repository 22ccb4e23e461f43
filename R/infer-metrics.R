# Intervals for the metrics at a threshold.

metric_intervals <- function(study, curve, metrics, prevalence, level) {
  shares <- names(confusion_shares)[if (is.null(prevalence)) 1:5 else 1:2]
  sizes <- share_sizes(study, curve, level, shares)
  warn_without_size(study, curve, sizes)
  n_pos <- sizes$sensitivity
  n_neg <- sizes$specificity
  # A miss rate and a false-positive rate each run against the rate whose correlation this is.
  against <- -sizes$correlation
  miss_rate <- compute_metrics(curve$points, "miss_rate")[[1]]
  bounds <- list(
    sensitivity = clopper_pearson(metrics$sensitivity, n_pos, level),
    specificity = clopper_pearson(metrics$specificity, n_neg, level),
    fpr = clopper_pearson(metrics$fpr, n_neg, level),
    lr_pos = log_interval(metrics$sensitivity, n_pos, metrics$fpr, n_neg, level, against),
    lr_neg = log_interval(miss_rate, n_pos, metrics$specificity, n_neg, level, against)
  )
  bounds$recall <- bounds$sensitivity
  bounds <- c(bounds, if (is.null(prevalence)) {
    Map(clopper_pearson, metrics[shares[-(1:2)]], sizes[shares[-(1:2)]], level)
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

clopper_pearson <- function(share, n, level) {
  tail <- (1 - level) / 2
  # Along a curve, one rate stands still while the other moves.
  runs <- vctrs::vec_unrep(vctrs::data_frame(hits = share * n, misses = (1 - share) * n))
  hits <- runs$key$hits
  misses <- runs$key$misses
  list(
    low = rep(beta_quantiles(tail, hits, misses + 1), runs$times),
    high = rep(beta_quantiles(tail, hits + 1, misses, lower.tail = FALSE), runs$times)
  )
}

# In batches, since qbeta() is slow and never looks for an interrupt.
beta_quantiles <- function(p, shape1, shape2, ...) {
  batch <- 1e4
  quantiles <- double(length(shape1))
  for (done in seq(0, by = batch, length.out = ceiling(length(quantiles) / batch))) {
    at <- seq.int(done + 1, min(done + batch, length(quantiles)))
    quantiles[at] <- stats::qbeta(p, shape1[at], shape2[at], ...)
    Sys.sleep(0) # looks for one
  }
  quantiles
}

# For the ratio of two proportions; NA where both are zero.
log_interval <- function(above, n_above, below, n_below, level, correlation = 0) {
  spread <- correlated_sum(sqrt(ratio(1 - above, above * n_above)),
                           sqrt(ratio(1 - below, below * n_below)), -correlation)
  factor <- exp(critical_value(level) * replace(spread, spread == 0, NA))
  bounds <- list(low = ratio(above, below) / factor, high = ratio(above, below) * factor)
  edge <- which(is.na(factor) & above + below > 0)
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
