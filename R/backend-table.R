# The computations of a remote study. An engine's route answers two questions about one predictor:
#
# * `summarise_ranges(study, merged, statistics)` adds the pairs of every range, in order, to
#   `merged`. It returns a row for each cell and range: the `cell`, and the range's part of each of
#   the `statistics`, which are as range_statistics() gives them.
# * `candidate_points(study, pick)` returns the `cell`, `score`, `tp` and `fp` of some `points` that
#   include those picked, and the `ends`: the `tp` and `fp` at which each cell's curve ends, and its
#   number of distinct scores, `runs`.

route_of <- function(study) {
  study$engine$dialect$route
}

#' @rawNamespace S3method(compute_pairs, exactroc_remote, compute_pairs_remote)
compute_pairs_remote <- function(study) {
  compute_statistics(study, list(statistic("pairs", c("auc", "concordant", "tied", "discordant"))))
}

#' @rawNamespace S3method(compute_statistics, exactroc_remote, compute_statistics_remote)
compute_statistics_remote <- function(study, statistics) {
  cells <- by_predictor(study, function(one) {
    cells <- remote_cells(one)
    merged <- native(cpp_new_merge(cells$n_pos, cells$n_neg, one$engine$whole))
    ranges <- route_of(one)$summarise_ranges(one, merged, range_statistics(statistics))
    pairs <- native(cpp_merged_pairs(merged))
    values <- unlist(lapply(statistics, merge_statistic, ranges, pairs), recursive = FALSE)
    cells[statistic_columns(statistics)] <- values
    undefined <- setdiff(statistic_columns(statistics), c("concordant", "tied", "discordant"))
    cells[undefined] <- lapply(cells[undefined], replace, !has_both_classes(cells), NA)
    cells[c("n_pos", "n_neg", "n_missing", statistic_columns(statistics))]
  })
  check_unchanged(study$engine)
  cells
}

# What each range must give, beyond its pairs. "design" is "delong" with squared sampling weights.
range_statistics <- function(statistics) {
  spreads <- paste0(c("weight", "centre", "squares"), rep(c("_pos", "_neg"), each = 3))
  wanted <- lapply(statistics, function(one) {
    switch(one$kind,
      pairs = , auc = NULL,
      delong = statistic("spreads", spreads),
      design = statistic("design", spreads, unit = one$unit),
      one
    )
  })
  wanted[lengths(wanted) > 0]
}

# The statistic's columns, by cell. See src/core/stats/ranges.h and areas.h.
merge_statistic <- function(wanted, ranges, pairs) {
  add_up <- function(values) sum_by(values, ranges$cell, length(pairs$auc))
  spread <- function(side) {
    part <- function(name) ranges[[paste0(name, side)]]
    add_up(part("squares") + part("weight") * (part("centre") - pairs$auc[ranges$cell])^2)
  }
  switch(wanted$kind,
    pairs = , auc = pairs[wanted$columns],
    delong = , design = list(pairs$auc, spread("_pos"), spread("_neg")),
    ks = {
      distances <- ranges[[wanted$columns]]
      list(replace(double(length(pairs$auc)), ranges$cell[order(distances)], sort(distances, na.last = TRUE)))
    },
    lapply(ranges[wanted$columns], add_up)
  )
}

#' @rawNamespace S3method(compute_design_variance, exactroc_remote, compute_design_variance_remote)
compute_design_variance_remote <- function(study) {
  unit <- weight_unit(study)
  cells <- compute_statistics(study, list(statistic("design", c("auc", "pos", "neg"), unit = unit)))
  units <- by_predictor(study, function(one) remote_cells(one)[c("units_pos", "units_neg")])
  part <- function(spread, total, n) spread * (unit / total)^2 * n / (n - 1)
  variance <- part(cells$pos, cells$n_pos, units$units_pos) +
    part(cells$neg, cells$n_neg, units$units_neg)
  vctrs::data_frame(variance = variance, units)
}

#' @rawNamespace S3method(square_weights, exactroc_remote, square_weights_remote)
square_weights_remote <- function(study) {
  study$weight_unit <- weight_unit(study)
  study$engine$weight <- squared_weight(study$weight_unit, study$engine$dialect)
  study$engine$whole <- FALSE
  study
}

# Weights are divided by the largest before they are squared.
weight_unit <- function(study) {
  census <- study$engine$census
  unit <- max(census$heaviest, .Machine$double.xmin)
  if (any(census$used > 0 & census$lightest / unit < 1e-100)) {
    stop_exactroc(c(
      "The sampling weights {.var {study$weights$name}} differ by a factor of more than 1e100.",
      i = "Rescale them within each group, or call {.fn dplyr::collect} first."
    ))
  }
  unit
}

squared_weight <- function(unit, dialect) {
  sprintf("(weight / %1$s) * (weight / %1$s)", sql_number(unit, dialect))
}
