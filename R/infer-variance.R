# Cells with `auc`, its moments, and the columns of the statistics in `also`.
delong_cells <- function(study, also = list()) {
  simple <- is_simple_design(study)
  moments <- if (!simple) compute_design_moments(study)
  if (!is.null(moments[["auc"]]) && length(also) == 0) {
    return(moments)
  }
  cells <- unclass(compute_statistics(study, c(list(delong_statistic()), also)))
  moments <- unclass(moments %||% simple_moments(cells))
  vctrs::new_data_frame(c(cells, moments[!names(moments) %in% names(cells)]))
}

# Of independent rows of equal weight, from the columns of delong_statistic().
simple_moments <- function(cells) {
  new_moments(cells$deviation_pos / cells$n_pos, cells$n_pos, cells$deviation_neg / cells$n_neg,
              cells$n_neg)
}

# For any `wanted` statistic with one number: cells with it, its bootstrap `variance`, its
# percentile interval `low` and `high`, and the AUC's moments.
bootstrap_variance_cells <- function(study, wanted, times, level, also = list()) {
  drawn <- bootstrap_cells(study, wanted, times, function(values) {
    areas <- values[[1]]
    vctrs::data_frame(variance = column_variances(areas), percentile_interval(areas, level))
  })
  cells <- delong_cells(study, c(if (wanted$kind != "auc") list(wanted), also))
  vctrs::new_data_frame(c(cells, drawn[c("variance", "low", "high")]))
}

# The product of tiny weights can be zero although pairs are tied.
may_have_ties <- function(cells) {
  (cells[["tied"]] %||% 1) > 0 | cells$n_pos * cells$n_neg == 0
}

# The spread of delong_cells() or bootstrap_variance_cells().
cell_spread <- function(cells, rule = "design") {
  cells <- unclass(cells)
  drawn <- cells[["variance"]]
  spread_of(cells, rule, unbiased = is.null(drawn), variance = drawn %||% variance_of(cells))
}

# `cells` has `units_pos` and `units_neg`: the independent units that hold each class.
has_two_of_each <- function(cells) {
  cells$units_pos >= 2 & cells$units_neg >= 2
}

has_lone_unit <- function(cells) {
  pmin.int(cells$units_pos, cells$units_neg) == 1
}

warn_too_few <- function(study, affected) {
  warn_cells(study, affected, c(
    "A class has fewer than two {if (is.null(study$design$cluster)) 'rows' else 'clusters'}
     {where}.",
    i = "No variance can be estimated from one, so intervals and tests are NA there."
  ), "inference")
}

# Rounding can leave a trace of a variance that is truly zero. The smallest real one, from a single
# swapped pair, is far larger at any size that fits in memory.
is_zero_variance <- function(variance, units) {
  !is.na(variance) & variance * pmin.int(units, limits$rows) < 1e-28
}
