# A set is the estimates that are compared with one another: a group's scores, or one score's levels
# of `between` within a group. Both kinds are described alike:
#
# * `names`: what is compared. `estimate`: a matrix by name and set.
# * `paired`: whether the rows are shared.
# * `spread`: see spread_of(). If paired, of each difference, by name, name and set; otherwise of
#   each estimate.
# * `counts`: a matrix like `estimate` for each count of rows that the table is to show.
# * `group`, `predictor`: by set. `set_of_cell`: by cell.

check_several_scores <- function(study) {
  if (length(study$predictors) < 2) {
    stop_call(c(
      "There is nothing to compare {.var {study$predictors}} with.",
      i = "Select two or more scores, or name a column of independent groups in {.arg between}."
    ))
  }
}

# `estimate` and each of `counts` are by cell, and `spread` is that of joint moments.
paired_sets <- function(study, estimate, spread, counts = list()) {
  arrange <- function(values) matrix(values, nrow = length(study$predictors))
  list(
    names = study$predictors, estimate = arrange(estimate), paired = TRUE, spread = spread,
    counts = lapply(with_observed(counts, study), arrange), group = seq_len(nrow(study$keys)),
    predictor = NULL, set_of_cell = cell_group(study)
  )
}

# `layout` is split_between(study); the other arguments are by cell of its finer study. `scale` is
# that on which each estimate's own interval is symmetric; see estimate_interval().
independent_sets <- function(study, layout, estimate, spread, counts = list(), scale = "identity") {
  level <- layout$level[cell_group(layout$study)]
  by_level <- order(parent_cells(layout, study), level, na.last = NA)
  arrange <- function(values) matrix(values[by_level], nrow = length(layout$names))
  list(
    names = layout$names, estimate = arrange(estimate), paired = FALSE, scale = scale,
    spread = slice_spread(spread, by_level),
    counts = lapply(with_observed(counts, layout$study), arrange),
    group = cell_group(study), predictor = predictor_factor(study),
    set_of_cell = seq_len(cell_count(study))
  )
}

# The spread of each estimate of paired sets, by cell.
own_spread <- function(sets) {
  k <- length(sets$names)
  cell <- seq_along(sets$estimate) - 1
  slice_spread(sets$spread, cell * k + cell %% k + 1)
}

# The `variance`, `inflation` and `df` of the difference between two names, by number, in each
# `set`.
difference_spread <- function(sets, first, second, set) {
  k <- length(sets$names)
  if (sets$paired) {
    return(slice_spread(sets$spread, ((set - 1) * k + second - 1) * k + first))
  }
  parts <- lapply(list(first, second), function(name) {
    slice_spread(sets$spread[c("variance", "inflation", "df")], (set - 1) * k + name)
  })
  total <- function(of) of(parts[[1]]) + of(parts[[2]])
  variance <- total(function(part) part$variance)
  inflated <- total(function(part) part$variance * part$inflation)
  df <- 1 / total(function(part) (part$variance * part$inflation / inflated)^2 / part$df)
  flat <- which(variance == 0)
  list(
    variance = variance, inflation = replace(inflated / variance, flat, 1),
    df = replace(df, flat, Inf)
  )
}
