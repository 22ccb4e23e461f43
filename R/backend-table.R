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
      score_span = score_span_in_table, scores_among = scores_among_in_table,
      on_tally = on_tally_in_table,
      # Spark's driver can't hand over part of a result.
      on_parts = on_parts_in_table, on_batches = if (!dialect$partitioned) on_batches_in_table,
      points = points_in_table, statistics = statistics_in_table,
      design_moments = design_moments_in_table, square_weights = square_weights_in_table,
      common_rows = common_rows_in_table, joint = joint_in_table, within = within_in_table,
      split_between = split_between_in_table, has_fit = has_fit_in_table
    ),
    knows = function(wanted) {
      !is.null(wanted$merge) && all(vapply(range_statistics(list(wanted)), served, NA))
    }
  )
}

# DuckDB does the work itself where two groups have one hash, or where the rows outgrow the budget
# and it can't copy them.
route_of <- function(study) {
  engine <- study$backend
  route <- engine$dialect$route
  if (route$in_sql) {
    return(route)
  }
  ids <- engine$census[["id"]]
  confused <- length(ids) > 0 && any(id_cells(study, ids) != engine$group)
  large <- sum(kept_rows(study)) * 200 * length(engine$predictors) > memory_budget()
  if (confused || (large && !may_copy(engine))) served_route() else route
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
  units <- by_predictor(study, sampled_units)
  cells <- statistics_in_table(study, list(delong_statistic(unit)))
  rlang::exec(
    new_moments, squares_pos = cells$deviation_pos * (unit / cells$n_pos)^2,
    squares_neg = cells$deviation_neg * (unit / cells$n_neg)^2, !!!units
  )
}

# For one predictor with sampling weights, the arguments of new_moments() that count its rows.
sampled_units <- function(study) {
  engine <- study$backend
  dialect <- engine$dialect
  unit <- weight_unit(study)
  rows <- sql_select(c("*", squared = squared_weight(unit, dialect)), rows_query(study))
  # PostgreSQL raises an error where a product underflows.
  fourth <- sql_if(paste("squared >", sql_number(1e-150, dialect)), "squared * squared", "0")
  sums <- c(class_sums("squared", dialect, "_second"), class_sums(fourth, dialect, "_fourth"))
  keys <- engine$groups
  found <- run_query(engine, sql_select(c(keys, sums), sql_nested(rows), by = keys))
  cell <- match_cells(study, found)
  cells <- remote_cells(study)
  sums <- lapply(lapply(found[names(sums)], as_totals), sum_by, cell, nrow(cells))
  # Kish's effective size, of the weights and of their squares.
  for (side in c("pos", "neg")) {
    second <- sums[[paste0(side, "_second")]]
    effective <- as_totals(kish_size(cells[[paste0("n_", side)]] / unit, second))
    steady <- kish_size(second, sums[[paste0(side, "_fourth")]])
    cells[[paste0("effective_", side)]] <- effective
    cells[[paste0("steady_", side)]] <- ifelse(is.na(steady), effective, steady)
  }
  cells[grep("^(units|effective|steady)_", names(cells))]
}

square_weights_in_table <- function(study) {
  unit <- weight_unit(study)
  weight <- squared_weight(unit, study$backend$dialect)
  backend <- changed(study$backend, weight = weight, whole = FALSE)
  list(study = derive_study(study, backend = backend), unit = unit)
}

# Weights are divided by the largest before they are squared.
weight_unit <- function(study, factor = 1e100) {
  census <- study$backend$census
  unit <- max(census$heaviest, .Machine$double.xmin)
  if (any(census$used > 0 & census$lightest / unit < 1 / factor)) {
    stop_backend(c(
      "The weights {.var {study$design$weights$name}} differ by a factor of more than
       1e{log10(factor)}.",
      i = "Rescale them within each group, or call {.fn dplyr::collect} first."
    ))
  }
  unit
}

squared_weight <- function(unit, dialect) {
  sprintf("(weight / %1$s) * (weight / %1$s)", sql_number(unit, dialect))
}
