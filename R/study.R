# A study is checked input: what is to be computed on, and how to label the result. It is locked, so
# code that needs another one derives it with the functions below.
#
# * `outcome`: see outcome-binary.R. `truths` holds its form for the core, once or for each score.
#   An outcome may also bring the parts that are listed below.
# * `scores`: their `values`, and their `direction` by name.
# * `design`: see study-design.R.
# * `groups`: as group_rows() gives them, and the columns named as `within` and `between`.
# * `backend`: where the rows are, and what can be computed there; see backend.R.
# * `n`: the number of rows, if they are in memory. `na_rm`: whether rows are dropped quietly.
#
# A cell is one score in one group. Cells run group by group, and are labelled by the study's `keys`
# and `predictors`.

# The optional parts of an outcome, all of which outcome-event.R has:
#
# * `horizons`: each of the `groups` is in `keys` once for each.
# * `reweighted`: TRUE if the core estimates weights for the rows. `columns`: more that it reads.
# * `extend_input(study, input)`: adds to core_input().
# * `observe(study)`: describes the rows behind each cell; kept as the study's `observed`.
# * `comment(study)`: says what is to be said once the groups are final.
# * `warn_one_class(study, affected)`: replaces that warning.
# * `settings`: those that it adds to a result.

new_study <- function(outcome, scores, design, groups, backend, n, na_rm) {
  # The core reads these columns in place, and trusts their lengths.
  sizes <- lengths(c(list(
    design$weights$values, design$unit, design$stratum, design$order, groups$order
  ), outcome$columns))
  for (truth in outcome$truths) sizes <- c(sizes, length(truth$values))
  sizes <- sizes[sizes > 0]
  for (score in scores$values) sizes <- c(sizes, NROW(score))
  if (!is.null(n) && any(sizes != n)) {
    stop_computation("The columns of a study must each have {n} value{?s}.")
  }
  study <- list2env(list(
    outcome = outcome, scores = scores, design = design, groups = groups, backend = backend, n = n,
    na_rm = na_rm, keys = keys_at_horizons(groups$keys, outcome$horizons),
    predictors = names(scores$direction)
  ), new.env(hash = FALSE, parent = emptyenv()))
  if (!is.null(outcome$observe)) {
    delayedAssign("observed", outcome$observe(study), assign.env = study)
  }
  lockEnvironment(study, bindings = TRUE)
  study
}

derive_study <- function(study, outcome = study$outcome, scores = study$scores,
                         design = study$design, groups = study$groups, backend = study$backend,
                         n = study$n) {
  new_study(outcome, scores, design, groups, backend, n, study$na_rm)
}

# The list that src/bind-input.cpp reads. For `context`, see Context in src/core/design/study.h.
core_input <- function(study, context = NULL) {
  design <- study$design
  order <- design$order %||% study$groups$order
  input <- list(
    n = study$n, scores = study$scores$values, truths = study$outcome$truths,
    higher = study$scores$direction == "higher", weights = design$weights$values,
    whole = has_whole_weights(study), frequency = counts_copies(study), unit = design$unit,
    stratum = design$stratum, order = order,
    families = if (is.null(design$order)) study$groups$families else design$families,
    starts = study$groups$starts %||% if (!is.null(order)) c(0L, study$n),
    groups = count_rows(study$groups$keys), context = context
  )
  input$repeated <- if (!is.null(design$cluster) && identical(design$weight_type, "frequency")) TRUE
  if (is.null(study$outcome$extend_input)) input else study$outcome$extend_input(study, input)
}

# Each group at each horizon, if there are any.
keys_at_horizons <- function(keys, horizons) {
  if (is.null(horizons)) {
    return(keys)
  }
  crossed <- vctrs::vec_rep_each(keys, length(horizons))
  crossed$horizon <- rep(horizons, nrow(keys))
  crossed
}

horizon_count <- function(study) {
  max(length(study$outcome$horizons), 1L)
}

cell_count <- function(study) {
  count_rows(study$keys) * length(study$predictors)
}

# Without a `cell`, these two are for every cell.
cell_group <- function(study, cell = NULL) {
  scores <- length(study$predictors)
  if (is.null(cell)) {
    return(vctrs::vec_rep_each(seq_len(count_rows(study$keys)), scores))
  }
  (cell - 1L) %/% scores + 1L
}

cell_predictor <- function(study, cell = NULL) {
  scores <- length(study$predictors)
  if (is.null(cell)) {
    return(rep.int(seq_len(scores), count_rows(study$keys)))
  }
  (cell - 1L) %% scores + 1L
}

# For each row, the number of its group among `study$groups`, which know no horizons.
row_groups <- function(study) {
  group_ids(study$groups, study$n)
}

# For each row, whether any of `scores` is missing, at any horizon; NULL where none is.
lacks_a_score <- function(scores) {
  Reduce(`|`, lapply(Filter(anyNA, scores), function(score) {
    if (NCOL(score) > 1) rowSums(is.na(score)) > 0 else is.na(score)
  }))
}

# Treats the rows where `dropped` is TRUE as missing for every score. `required` names the columns
# whose missing values that stands for.
drop_rows <- function(study, dropped, required = NULL) {
  outcome <- changed(study$outcome, required = c(study$outcome$required, required))
  if (any(dropped)) {
    outcome$truths <- lapply(outcome$truths, function(truth) {
      flag_truth(replace(positive_flags(truth), dropped, NA))
    })
  }
  derive_study(study, outcome = outcome)
}

with_groups <- function(study, groups) {
  derive_study(study, groups = groups, design = order_units(study$design, groups, study$n))
}

without_clusters <- function(study) {
  derive_study(study, design = changed(study$design, cluster = NULL, unit = NULL, order = NULL))
}

# Other weights for the same rows; `exact` says that they are whole, with a sum below 2^53.
with_weights <- function(study, values, exact = FALSE) {
  weights <- list(name = study$design$weights$name, values = values, exact = exact)
  derive_study(study, design = changed(study$design, weights = weights))
}

# The same study for some of its scores.
only_predictor <- function(study, i) {
  outcome <- study$outcome
  if (length(outcome$truths) > 1) {
    outcome$truths <- outcome$truths[i]
  }
  derive_study(study, outcome = outcome, scores = lapply(study$scores, `[`, i))
}

# Runs `compute` on one score at a time, and interleaves the data frames it returns back into cells.
by_predictor <- function(study, compute) {
  if (length(study$predictors) == 1) {
    return(compute(study))
  }
  parts <- lapply(seq_along(study$predictors), function(i) compute(only_predictor(study, i)))
  vctrs::vec_interleave(!!!parts)
}

has_horizons <- function(study) {
  isTRUE(study$outcome$reweighted)
}

predictor_factor <- function(study, codes = cell_predictor(study)) {
  attributes(codes) <- list(levels = study$predictors, class = "factor")
  codes
}
