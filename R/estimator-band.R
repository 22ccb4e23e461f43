# The band around a ROC curve.

# A row for each cell and `fpr`, with `tpr`, `conf_low` and `conf_high`.
roc_band_points <- function(study, fpr, type, level, times) {
  times <- times %||% default_times
  wanted <- statistic("sensitivity", paste0("tpr", seq_along(fpr)), fpr = fpr)
  run <- bootstrap_run(study, wanted, times)
  cells <- by_predictor(study, function(one) {
    sample <- resample(one, wanted, times, run)
    cells <- vctrs::vec_cbind(compute_statistics(one, list(wanted)), sample$cells)
    spread <- spread_of(delong_cells(one))
    cells$band <- lapply(seq_len(nrow(cells)), function(cell) {
      replicates <- vapply(sample$values, function(values) values[, cell], double(times))
      band_of(cells[cell, ], wanted, replicates, slice_spread(spread, cell), type, level)
    })
    cells[setdiff(names(cells), wanted$columns)]
  })
  empty <- vctrs::data_frame(fpr = 0, tpr = 0, conf_low = 0, conf_high = 0)
  band <- vctrs::list_unchop(cells$band, ptype = empty)
  if (type == "pointwise") {
    band <- widen_at_few_rows(study, band, fpr, level)
  }
  warn_about_cells(study, cells)
  warn_too_few(study, has_lone_unit(cells))
  flat <- vapply(cells$band, function(band) is.na(band$conf_low[[1]]), NA) & has_two_of_each(cells)
  warn_cells(study, flat, c(
    "The bootstrap samples give the same curve {where}, so its band is NA there.",
    i = "A band of no width would overstate what the rows show."
  ), "inference")
  band
}

# `replicates` is a matrix of true-positive rates, by replicate and false-positive rate.
band_of <- function(cell, wanted, replicates, spread, type, level) {
  tpr <- unlist(cell[wanted$columns], use.names = FALSE)
  band <- vctrs::data_frame(fpr = wanted$fpr, tpr = tpr, conf_low = NA_real_, conf_high = NA_real_)
  if (!has_two_of_each(cell) || is_zero_variance(max(column_variances(replicates)), 1)) {
    return(band)
  }
  stretch <- stretch_of(spread, level)
  bounds <- if (type == "pointwise") {
    widen_percentiles(tpr, percentile_interval(replicates, level), lapply(spread, rep, length(tpr)),
                      level)
  } else {
    slope <- sqrt(cell$units_neg / cell$units_pos)
    fixed_width_band(wanted$fpr, tpr, replicates, slope, level, stretch)
  }
  # Where all or none of the positives are found, every replicate agrees. The band is then no
  # narrower than the exact interval for such a count, except at the curve's two fixed ends.
  sure <- clopper_pearson(1, cell$units_pos, level)$low
  band$conf_low <- pmin(bounds$low, tpr, ifelse(band$fpr < 1, sure, 1))
  band$conf_high <- pmax(bounds$high, tpr, ifelse(band$fpr > 0, 1 - sure, 0))
  band
}

# A bootstrap cannot draw beyond the rows it has. Where fewer than ten of a class lie on one side of
# the threshold, the band therefore holds the interval of roc_at() too.
widen_at_few_rows <- function(study, band, fpr, level) {
  at <- at_rates("specificity", 1 - fpr)
  curve <- curve_at(study, at)
  sizes <- rate_sizes(study, curve, level)
  bounds <- rate_interval(study, at, curve, sizes, level)
  fewer <- function(rate, size) pmin.int(rate, 1 - rate) * size
  few <- which(fewer(band$fpr, sizes$specificity) < 10 | fewer(band$tpr, sizes$sensitivity) < 10)
  band$conf_low[few] <- pmin.int(band$conf_low, bounds$low)[few]
  band$conf_high[few] <- pmax.int(band$conf_high, bounds$high)[few]
  band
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
