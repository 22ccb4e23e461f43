# From bootstrap replicates to variances and intervals.

percentile_interval <- function(values, level, type = 7) {
  bounds <- vapply(seq_len(ncol(values)), function(cell) {
    stats::quantile(values[, cell], c(1 - level, 1 + level) / 2, TRUE, names = FALSE, type = type)
  }, double(2))
  vctrs::data_frame(low = bounds[1, ], high = bounds[2, ])
}

# Of the replicates that have a value.
column_variances <- function(values) {
  centred <- values - rep(colMeans(values, na.rm = TRUE), each = nrow(values))
  ratio(colSums(centred^2, na.rm = TRUE), pmax.int(colSums(!is.na(values)) - 1, 0))
}

# Percentiles know nothing of few clusters or uneven weights. Stretches the `low` and `high` of a
# share, on the logit scale, by as much as the spread's corrections stretch a margin.
widen_percentiles <- function(estimate, bounds, spread, level) {
  stretch <- stretch_of(spread, level)
  at <- which(stretch > 1 & estimate > 0 & estimate < 1)
  centre <- stats::qlogis(estimate[at])
  lapply(as.list(bounds)[c("low", "high")], function(bound) {
    replace(bound, at, stats::plogis(centre + stretch[at] * (stats::qlogis(bound[at]) - centre)))
  })
}
