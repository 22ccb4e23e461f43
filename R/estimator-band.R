# The band around a ROC curve.

# A row for each cell and `fpr`, with `tpr`, `conf_low` and `conf_high`. Large samples have the
# intervals of roc_at(), and small ones a bootstrap.
roc_band_points <- function(study, fpr, type, level, times) {
  check_result_rows(as.double(length(fpr)) * cell_count(study),
                    "Lower {.arg n}, or pass fewer groups.")
  cells <- delong_cells(study)
  resampled <- is_resampled(times, effective_rows(study, cells, cells), cells)
  times <- times %||% default_times
  if (any(resampled)) {
    check_replicates(as.double(cell_count(study)) * length(fpr) * times, times)
  }
  at <- changed(at_rates("specificity", 1 - fpr), rates = fpr)
  curve <- curve_at(study, at)
  drawn <- if (any(resampled)) {
    bootstrap_band(only_resampled(study, resampled), cells, fpr, curve$height, type, level, times)
  }
  each <- if (type == "pointwise") level else equal_precision_level(level, length(fpr))
  sizes <- rate_sizes(study, curve, each)
  bounds <- rate_interval(study, at, curve, sizes, each)
  cell <- point_cells(curve)
  fpr <- rep_len(fpr, length(cell))
  # With fewer than ten of a class on one side of the threshold, neither a normal approximation nor
  # a bootstrap reaches far enough.
  fewer <- function(rate, size) pmin.int(rate, 1 - rate) * size
  is_few <- fewer(fpr, sizes$specificity) < 10 | fewer(curve$height, sizes$sensitivity) < 10
  exact <- clopper_pearson(curve$height, sizes$sensitivity, each)
  bounds <- replace_limits(bounds, is_few & fpr < 1, widest(bounds, exact))
  if (any(resampled)) {
    unseen <- unseen_shares(study)
    lacks_heavy <- if (is.null(unseen)) FALSE else (unseen$pos + unseen$neg > 0)[cell]
    drawn <- replace_limits(drawn, is_few & type == "pointwise" | lacks_heavy,
                            widest(drawn, bounds))
    bounds <- replace_limits(bounds, resampled[cell] & !is.na(drawn$low), drawn)
  }
  bounds <- lapply(bounds, replace, !has_two_of_each(cells)[cell], NA)
  warn_about_cells(study, cells)
  warn_too_few(study, has_lone_unit(cells))
  vctrs::data_frame(fpr = fpr, tpr = curve$height, conf_low = bounds$low, conf_high = bounds$high)
}

replace_limits <- function(limits, where, others) {
  at <- which(where)
  Map(function(own, other) replace(own, at, other[at]), limits, others)
}

# The level at which intervals at `n` rates hold all of them `level` of the time. The errors are
# much like a Brownian bridge, whose largest in standard errors has the tail that Miller and
# Siegmund (1982) give. Bonferroni's bound is closer for a few rates.
equal_precision_level <- function(level, n) {
  span <- 2 * log(max(n - 2, 3))
  is_exceeded <- function(z) stats::dnorm(z) * (4 / z + (z - 1 / z) * span) > 1 - level
  bonferroni <- critical_value(1 - (1 - level) / max(n - 1, 1))
  2 * stats::pnorm(bisect(bonferroni, critical_value(level), is_exceeded)) - 1
}

# The `low` and `high` limits for each cell and `fpr`; NA where the replicates are all alike.
bootstrap_band <- function(study, cells, fpr, tpr, type, level, times) {
  tpr <- matrix(tpr, length(fpr))
  wanted <- statistic("sensitivity", paste0("tpr", seq_along(fpr)), fpr = fpr)
  run <- bootstrap_run(study, wanted, times)
  spread <- spread_of(cells)
  limits <- vctrs::vec_interleave(!!!each_score(list(study = study), function(one, at) {
    values <- resample(one, wanted, times, run)$values
    lapply(seq_along(at), function(i) {
      replicates <- vapply(values, function(value) value[, i], double(times))
      band_of(fpr, tpr[, at[[i]]], replicates, slice_spread(spread, at[[i]]), type, level)
    })
  }))
  as.list(vctrs::list_unchop(limits))
}

# `replicates` is a matrix of true-positive rates, by replicate and false-positive rate.
band_of <- function(fpr, tpr, replicates, spread, type, level) {
  variance <- max(column_variances(replicates))
  if (!has_two_of_each(spread) || anyNA(variance) || is_zero_variance(variance, 1)) {
    return(vctrs::data_frame(low = NA * fpr, high = NA * fpr))
  }
  bounds <- if (type == "pointwise") {
    widen_percentiles(tpr, percentile_interval(replicates, level), lapply(spread, rep, length(tpr)),
                      level)
  } else {
    slope <- sqrt(spread$units_neg / spread$units_pos)
    fixed_width_band(fpr, tpr, replicates, slope, level, stretch_of(spread, level))
  }
  # Where all or none of the positives are found, every replicate agrees. The band is then no
  # narrower than the exact interval for such a count, except at the curve's two fixed ends.
  sure <- clopper_pearson(1, spread$units_pos, level)$low
  vctrs::data_frame(low = pmin(bounds$low, tpr, ifelse(fpr < 1, sure, 1)),
                    high = pmax(bounds$high, tpr, ifelse(fpr > 0, 1 - sure, 0)))
}

# Distances are measured along lines that fall by `slope`, the ratio of the two rates' errors.
# `stretch` allows for few clusters or uneven weights.
fixed_width_band <- function(fpr, tpr, replicates, slope, level, stretch) {
  along <- function(x, y) x + y / slope
  # The curve rises from the origin to its first point, so every such line crosses it once.
  x <- c(-1, 0, fpr, 2)
  y <- c(0, 0, tpr, 1)
  crossing <- stats::approx(
    along(x, y), x, along(rep(fpr, each = nrow(replicates)), replicates), ties = "ordered"
  )$y
  distance <- matrix(abs(crossing - rep(fpr, each = nrow(replicates))), nrow(replicates))
  shift <- stretch * stats::quantile(apply(distance, 1, max), level, names = FALSE)
  height <- function(at) stats::approx(fpr, tpr, at, yleft = 0, yright = 1)$y
  low <- replace(pmax(height(fpr - shift) - shift * slope, 0), length(fpr), 1)
  list(low = low, high = pmin(height(fpr + shift) + shift * slope, 1))
}
