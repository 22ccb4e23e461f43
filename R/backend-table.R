# The computations of a remote study. An engine's route answers two questions about one predictor:
#
# * `summarise_ranges(study, merged, statistics)` adds the pairs of every range, in order, to
#   `merged`. It returns a row for each cell and range: the `cell`, and the range's part of each of
#   the `statistics`, which are as range_statistics() gives them.
# * `candidate_points(study, pick)` returns the `cell`, `score`, `tp` and `fp` of some `points` that
#   include those picked, and the `ends`: the `tp` and `fp` at which each cell's curve ends, and its
#   number of distinct scores, `runs`.

table_backend <- function(dialect) {
  served <- function(part) !dialect$route$in_sql || !is.null(part$sql)
  list(
    computes = list(
      pairs = function(study) statistics_in_table(study, list(pairs_statistic())),
      score_span = score_span_in_table, on_tally = on_tally_in_table,
      points = points_in_table, statistics = statistics_in_table,
      design_moments = design_moments_in_table, square_weights = square_weights_in_table
    ),
    knows = function(wanted) {
      !is.null(wanted$merge) && all(vapply(range_statistics(list(wanted)), served, NA))
    }
  )
}

route_of <- function(study) {
  study$backend$dialect$route
}

statistics_in_table <- function(study, statistics) {
  cells <- by_predictor(study, function(one) {
    cells <- remote_cells(one)
    merged <- native(cpp_new_merge(cells$n_pos, cells$n_neg, one$backend$whole))
    ranges <- route_of(one)$summarise_ranges(one, merged, range_statistics(statistics))
    pairs <- native(cpp_merged_pairs(merged))
    values <- unlist(lapply(statistics, function(one) one$merge(ranges, pairs)), recursive = FALSE)
    cells[statistic_columns(statistics)] <- values
    undefined <- setdiff(statistic_columns(statistics), c("concordant", "tied", "discordant"))
    cells[undefined] <- lapply(cells[undefined], replace, !has_both_classes(cells), NA)
    cells[c("n_pos", "n_neg", "n_missing", statistic_columns(statistics))]
  })
  check_unchanged(study$backend)
  cells
}

design_moments_in_table <- function(study) {
  unit <- weight_unit(study)
  cells <- statistics_in_table(study, list(delong_statistic(unit)))
  units <- by_predictor(study, function(one) remote_cells(one)[c("units_pos", "units_neg")])
  new_moments(
    cells$spread_pos * (unit / cells$n_pos)^2, units$units_pos,
    cells$spread_neg * (unit / cells$n_neg)^2, units$units_neg
  )
}

square_weights_in_table <- function(study) {
  unit <- weight_unit(study)
  weight <- squared_weight(unit, study$backend$dialect)
  backend <- changed(study$backend, weight = weight, whole = FALSE)
  list(study = derive_study(study, backend = backend), unit = unit)
}

# Weights are divided by the largest before they are squared.
weight_unit <- function(study) {
  census <- study$backend$census
  unit <- max(census$heaviest, .Machine$double.xmin)
  if (any(census$used > 0 & census$lightest / unit < 1e-100)) {
    stop_backend(c(
      "The sampling weights {.var {study$design$weights$name}} differ by a factor of
       more than 1e100.",
      i = "Rescale them within each group, or call {.fn dplyr::collect} first."
    ))
  }
  unit
}

squared_weight <- function(unit, dialect) {
  sprintf("(weight / %1$s) * (weight / %1$s)", sql_number(unit, dialect))
}
