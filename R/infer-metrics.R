# Intervals for the metrics at a threshold.

metric_intervals <- function(study, curve, metrics, prevalence, level) {
  size <- effective_sizes(study, curve)
  n_pos <- size(c("tp", "fn"))
  n_neg <- size(c("tn", "fp"))
  miss_rate <- compute_metrics(curve$points, "miss_rate")[[1]]
  bounds <- list(
    sensitivity = clopper_pearson(metrics$sensitivity, n_pos, level),
    specificity = clopper_pearson(metrics$specificity, n_neg, level),
    fpr = clopper_pearson(metrics$fpr, n_neg, level),
    lr_pos = log_interval(metrics$sensitivity, n_pos, metrics$fpr, n_neg, level),
    lr_neg = log_interval(miss_rate, n_pos, metrics$specificity, n_neg, level)
  )
  bounds$recall <- bounds$sensitivity
  bounds <- c(bounds, if (is.null(prevalence)) {
    list(
      accuracy = clopper_pearson(metrics$accuracy, size(c("tp", "fn", "tn", "fp")), level),
      precision = clopper_pearson(metrics$precision, size(c("tp", "fp")), level),
      npv = clopper_pearson(metrics$npv, size(c("tn", "fn")), level)
    )
  } else {
    restated_bounds(bounds, metrics, prevalence)
  })
  bound_columns(bounds[intersect(names(metrics), names(bounds))])
}

# From a named list of intervals to the columns `<name>_low` and `<name>_high`.
bound_columns <- function(bounds) {
  columns <- unlist(lapply(bounds, `[`, c("low", "high")), recursive = FALSE, use.names = FALSE)
  rlang::set_names(columns, paste0(rep(names(bounds), each = 2), c("_low", "_high")))
}

# A function that gives the number of independent rows behind some counts of the confusion matrix:
# their count, or with sampling weights Kish's effective size.
effective_sizes <- function(study, curve) {
  count <- function(points, counts) Reduce(`+`, points[counts])
  if (!identical(study$design$weight_type, "sampling")) {
    return(function(counts) count(curve$points, counts))
  }
  squared <- square_weights(study)
  squares <- compute_points(squared$study, pick_at(cell_thresholds(study, curve)))$points
  function(counts) ratio((count(curve$points, counts) / squared$unit)^2, count(squares, counts))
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

# For the ratio of two independent proportions; NA where both are zero.
log_interval <- function(above, n_above, below, n_below, level) {
  spread <- sqrt(ratio(1 - above, above * n_above) + ratio(1 - below, below * n_below))
  factor <- exp(critical_value(level) * replace(spread, spread == 0, NA))
  bounds <- list(low = ratio(above, below) / factor, high = ratio(above, below) * factor)
  edge <- which(is.na(factor) & above + below > 0)
  top <- clopper_pearson(above[edge], n_above[edge], level)
  bottom <- clopper_pearson(below[edge], n_below[edge], level)
  bounds$low[edge] <- least_ratio(above[edge], top$low, below[edge], bottom$high)
  bounds$high[edge] <- 1 / least_ratio(below[edge], bottom$low, above[edge], top$high)
  bounds
}

# Where the log method has no spread: the ratio r at which `above - r * below` is as far from zero as
# the two proportions' own margins reach in quadrature.
least_ratio <- function(above, above_low, below, below_high) {
  room <- above_low * (2 * above - above_low)
  product <- above * below
  root <- sqrt(pmax(product^2 - room * below_high * (2 * below - below_high), 0))
  replace(room / (product + root), room == 0, 0)
}

# At a stated prevalence these three are no longer shares of the sample. The predictive values are
# monotone in a likelihood ratio and take its bounds; accuracy combines the two rates' margins.
restated_bounds <- function(bounds, metrics, prevalence) {
  odds <- prevalence / (1 - prevalence)
  margin <- function(end) {
    sqrt(
      (prevalence * (bounds$sensitivity[[end]] - metrics$sensitivity))^2 +
        ((1 - prevalence) * (bounds$specificity[[end]] - metrics$specificity))^2
    )
  }
  list(
    accuracy = list(low = pmax(metrics$accuracy - margin("low"), 0),
                    high = pmin(metrics$accuracy + margin("high"), 1)),
    precision = lapply(bounds$lr_pos, function(lr) 1 / (1 + 1 / (odds * lr))),
    npv = list(low = 1 / (1 + odds * bounds$lr_neg$high), high = 1 / (1 + odds * bounds$lr_neg$low))
  )
}
