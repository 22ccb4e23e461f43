# Rates from their definitions.

# The best rate on the polygon of oracle_curve(), where the other has this `value`.
oracle_rate_at <- function(y, s, value, given = "specificity", w = rep(1, length(y))) {
  curve <- rbind(0, oracle_curve(y, s, w)[c("tpr", "fpr")]) # nolint: object_usage_linter.
  rates <- list(sensitivity = curve$tpr, specificity = 1 - curve$fpr)
  x <- rates[[given]]
  read <- rates[[setdiff(names(rates), given)]]
  on_point <- abs(x - value) < 1e-12
  if (any(on_point)) {
    return(max(read[on_point]))
  }
  step <- which((x[-1] - value) * (x[-length(x)] - value) < 0) + 0:1
  stats::approx(x[step], read[step], value)$y
}

# The variance of `estimate(w)` over the clusters for which `held` is true of some row.
oracle_cluster_variance <- function(estimate, w, cluster, held = TRUE) {
  sums <- tapply(oracle_influence(estimate, w), cluster, sum) # nolint: object_usage_linter.
  units <- length(unique(cluster[held]))
  units / (units - 1) * sum(sums^2)
}
