# How a cut-off that was searched for varies with the rows.

# By cell: the `threshold_low` and `_high` of its bootstrap, and its rates on the rows that each
# sample left out. `curve` has the optima. `warned`: whether the intervals have already said where
# the units are too few.
cutoff_stability <- function(study, criterion, times, level, curve, warned) {
  found <- curve$cells$size > 0
  weighs_classes <- criterion$goal %in% c("f_score", "cost", "precision", "selection_rate")
  wanted <- statistic("cutoff", c("threshold", "sensitivity", "specificity"), criterion = criterion,
                      needs_prevalence = weighs_classes && is.null(criterion$prevalence))
  mean_of <- function(values) ratio(colSums(values, na.rm = TRUE), colSums(!is.na(values)))
  cells <- bootstrap_cells(study, wanted, times, function(values) {
    bounds <- percentile_interval(values$threshold, level, type = 1)
    vctrs::data_frame(
      threshold_low = bounds$low, threshold_high = bounds$high,
      sensitivity_oob = mean_of(values$sensitivity), specificity_oob = mean_of(values$specificity),
      failed = colMeans(is.na(values$threshold))
    )
  })
  usable <- found & has_two_of_each(cells)
  if (!warned) {
    warn_too_few(study, found & !usable)
  }
  # The samples that reach a target are the luckier ones.
  missed <- usable & cells$failed > (1 - level) / 2
  warn_cells(study, missed, c(
    "Up to {round(100 * max(cells$failed[missed]))}% of the bootstrap samples miss the target
     {where}.",
    i = "The true cut-off may lie beyond every score, and its rates on new rows are NA."
  ), "inference")
  cells[missed, c("sensitivity_oob", "specificity_oob")] <- NA
  ends <- tail_limits(study, curve, cells$units_pos + cells$units_neg, missed, weighs_classes)
  cells$threshold_low <- pmin.int(cells$threshold_low, ends$low)
  cells$threshold_high <- pmax.int(cells$threshold_high, ends$high)
  columns <- c("threshold_low", "threshold_high", "sensitivity_oob", "specificity_oob")
  vctrs::vec_assign(cells[columns], !usable, NA)
}

# A rare class pushes an optimum that `weighs_classes` into a tail, where a bootstrap has few scores
# to draw. With under ten of the `units` beyond it, or where samples `missed` the target, the
# interval reaches from the tenth most extreme score to infinity. Elsewhere these limits are empty.
tail_limits <- function(study, curve, units, missed, weighs_classes) {
  first <- vctrs::vec_slice(curve$points, match(seq_along(units), point_cells(curve)))
  called <- (first$tp + first$fp) / (curve$cells$n_pos + curve$cells$n_neg)
  fewer <- pmin.int(called, 1 - called)
  at <- which(missed | weighs_classes & fewer < 0.1 & fewer * units < 10)
  ends <- list(low = rep(Inf, length(units)), high = rep(-Inf, length(units)))
  if (length(at) == 0) {
    return(ends)
  }
  strict <- missed | called < 0.5
  wanted <- ifelse(strict, 10 / units, 1 - 10 / units)
  whole <- compute_points(study, pick_curve(origin = FALSE))
  cell <- point_cells(whole)
  share <- (whole$points$tp + whole$points$fp) / (whole$cells$n_pos + whole$cells$n_neg)[cell]
  reached <- which(share >= wanted[cell] - 1e-12 | !duplicated(cell, fromLast = TRUE))
  tenth <- whole$points$threshold[reached[match(at, cell[reached])]]
  open <- ifelse(strict == (study$scores$direction[cell_predictor(study)] == "higher"), Inf, -Inf)
  list(low = replace(ends$low, at, pmin.int(tenth, open[at])),
       high = replace(ends$high, at, pmax.int(tenth, open[at])))
}
