# The pairs of the cells of an ordered_study(), from which its C-index is made.

# Which pairs count, and how they are weighted. The study's own horizon is the one computed with.
read_pair_rule <- function(method, horizon = Inf) {
  check_choice(method, c("harrell", "uno"))
  if (inherits(horizon, "difftime") || length(horizon) > 1) {
    stop_argument("horizon", "one number, in the unit of the times", horizon)
  }
  list(method = method, horizon = check_number(horizon, 0))
}

# The `cells` and their `moments`, which are by score, score and group if `joint`. No score may be
# missing unless the truth is too.
count_ordered_pairs <- function(study, rule, joint) {
  lapply(over_strata(cpp_c_index, study, rule, joint), vctrs::new_data_frame)
}

# By score, the derivative of each row's group's C-index by the row's weight; 0 for a row that is
# dropped, or whose group has no pair. Scores may be missing as above.
c_index_influence <- function(study, rule) {
  rlang::set_names(over_strata(cpp_c_index_influence, study, rule), study$predictors)
}

over_strata <- function(routine, study, rule, ...) {
  groups <- seq_len(nrow(study$keys))
  strata <- list(study = study, parent = groups)
  if (!is.null(study$groups$within)) {
    strata <- split_within(study)
  }
  first <- c(0L, cumsum(tabulate(strata$parent, length(groups))))
  follow_up <- pair_follow_up(study, rule)
  native(routine(core_input(study), machine(), core_input(strata$study), first, follow_up, ...))
}

# `compute(study)` gives a data frame by cell. Here each score has its own rows, and for Uno's C its
# own model of censoring.
on_own_rows <- function(study, rule, compute) {
  on_common_rows <- function(study) compute(common_rows(study))
  own_model <- isTRUE(study$outcome$follow_up$by_score) && rule$method == "uno"
  if (own_model || any(vapply(study$scores$values, anyNA, NA))) {
    by_predictor(study, on_common_rows)
  } else {
    on_common_rows(study)
  }
}

# Cells with their moments.
c_index_cells <- function(study, rule) {
  on_own_rows(study, rule, function(study) {
    counted <- count_ordered_pairs(study, rule, joint = FALSE)
    vctrs::new_data_frame(c(counted$cells, counted$moments))
  })
}

# A study of two classes, in which each row occurs twice: as a positive that weighs its pairs as the
# case, and as a negative that weighs its other pairs. It shows how scores spread over the two sides
# of the pairs, as the classes do for an AUC.
role_study <- function(study, rule) {
  twice <- rep(seq_len(study$n), each = 2)
  groups <- study$groups[c("keys", "order", "starts")]
  if (!is.null(groups$order)) {
    groups <- changed(groups, order = c(rbind(2L * groups$order, 2L * groups$order + 1L)),
                      starts = 2L * groups$starts)
  }
  derive_study(
    study, outcome = list(truths = list(flag_truth(rep(c(TRUE, FALSE), study$n)))),
    scores = changed(study$scores, values = lapply(study$scores$values, `[`, twice)),
    design = list(weights = list(values = over_strata(cpp_pair_roles, study, rule), exact = FALSE)),
    groups = groups, n = 2 * study$n
  )
}

# What a result remembers of its pairs.
pair_settings <- function(study, rule) {
  censored <- study$outcome$follow_up$high_is_late
  c(rule, list(censored = censored, within = names(study$groups$within)))
}
