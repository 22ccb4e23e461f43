#' Compare AUCs
#'
#' Does one score rank better than another? Tests several scores on the rows that they all have
#' (paired), or one score in separate sets of rows (`between`). Pairing is never guessed.
#'
#' `second` is the score selected earlier, or the earlier level; the reference is the earliest. To
#' show that a new score is not worse than an old one by more than 0.05, select `c(old, new)` with
#' `margin = -0.05` and `alternative = "greater"`. Intervals are not adjusted for multiplicity.
#'
#' Scores that rank the rows alike give a p-value of 1, and any other difference with zero variance
#' `NA`. [exactroc-inference] has the formulas.
#'
#' With `within`, the difference is that of [auc_within()]; `average = "equal"` gives the paired
#' t-test of the groups' AUCs. The groups must be independent. Cross-validation folds, imputations
#' and readers of the same cases are not: use `over` in [score_compare()].
#'
#' @section Nested models:
#' A test between nested models is invalid on the rows that they were fitted to: the larger wins
#' even if its added terms are noise. Test those terms in the model, or compare on new rows.
#'
#' @inheritParams auc_interval
#' @param contrast (string) `"pairwise"` for every pair, `"reference"` for each against the first,
#'   or `"omnibus"` for one test that all are equal.
#' @param between (column, expression or `NULL`) Compare the levels of this column, which must hold
#'   independent sets of rows, for each score. Rows where it is missing are dropped.
#' @param within (tidy selection or `NULL`) Count only the pairs that share a site, user or other
#'   group. Not with `between`, `cluster`, partial areas or the bootstrap.
#' @param average (string) With `within`, how much each group counts; see [auc_within()].
#' @param method (string) `"delong"` or `"bootstrap"`. Partial areas need, and default to, the
#'   bootstrap.
#' @param fpr,tpr (two numbers or `NULL`) A range over which to compare partial areas (`pauc` of
#'   [auc_partial()]).
#' @param alternative (string) `"two.sided"`, or whether the difference is `"less"` or `"greater"`
#'   than `margin`. The interval follows it, as in [t.test()].
#' @param margin (number) The difference under the null hypothesis.
#' @param p_adjust (string) A method of [p.adjust()], applied within each `by` group.
#'
#' @return A tibble with the `by` columns, `predictor` (only with `between`), `first`, `second`,
#'   `difference` (first minus second), `std_error`, `conf_low`, `conf_high`, `statistic` (z or t;
#'   chi-square for the omnibus test), `df` (`NA` for z), `p_value`, `p_adjusted`, the two areas
#'   `auc_first` and `auc_second`, and the `n_pos` and `n_neg` of the rows compared.
#' @examples
#' auc_compare(mtcars, am, c(drat, mpg, qsec))
#' auc_compare(mtcars, am, c(drat, mpg, qsec), contrast = "omnibus")
#' auc_compare(infert, case, spontaneous, between = age > 30)
#' auc_compare(infert, case, c(induced, spontaneous), within = stratum)
#' @export
auc_compare <- function(data, truth, score, ..., contrast = "pairwise", between = NULL,
                        within = NULL, average = "pairs", method = "delong", fpr = NULL, tpr = NULL,
                        alternative = "two.sided", margin = 0, p_adjust = "holm", level = 0.95,
                        cluster = NULL, weight_type = NULL, times = 2000, positive = NULL,
                        direction = "higher", weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  test <- read_test(contrast, alternative, margin, level, p_adjust)
  estimator <- read_estimator(if (!missing(method)) method, fpr, tpr, times)
  kind <- comparison_kind(rlang::enquos(within = within, between = between, cluster = cluster),
                          estimator, if (!missing(average)) average)
  study <- read_study(comparison_needs(estimator, kind), interval = TRUE)
  sets <- switch(kind,
    paired = paired_areas(study, estimator, contrast),
    unpaired = unpaired_areas(study, estimator, contrast),
    within = within_areas(study, check_average(average), contrast)
  )
  table <- compare_sets(study, sets, test, "auc")
  keyed_result(
    study, table$group, table$columns, "auc_compare",
    contrast = contrast, between = study$groups$between$name, method = estimator$method,
    fpr = sort(fpr), tpr = sort(tpr), alternative = alternative, margin = margin,
    p_adjust = p_adjust, level = level, within = names(study$groups$within),
    average = if (kind == "within") average
  )
}

# `columns` are quosures, and `average` is NULL where the user gave none.
comparison_kind <- function(columns, estimator, average) {
  given <- names(columns)[!vapply(columns, rlang::quo_is_null, NA)]
  if (!"within" %in% given) {
    if (!is.null(average) && check_average(average) != "pairs") {
      stop_call(c(
        "{.arg average} has no meaning without {.arg within}.",
        i = "Name the column of groups, such as folds or users, in {.arg within}."
      ))
    }
    return(if ("between" %in% given) "unpaired" else "paired")
  }
  clashing <- c(
    setdiff(given, "within"), estimator$wanted$rate,
    if (estimator$method == "bootstrap") "method = \"bootstrap\""
  )
  if (length(clashing) > 0) {
    stop_call(c(
      "{.arg within} can't be combined with {.arg {clashing[[1]]}}.",
      i = "It compares scores by their whole AUCs in each group, and takes the groups as the
           independent units."
    ))
  }
  "within"
}

comparison_needs <- function(estimator, kind) {
  c(
    list(estimator$wanted, method = if (estimator$method == "bootstrap") "bootstrap"),
    switch(kind,
      paired = c("common_rows", "joint"),
      unpaired = "split_between",
      within = c("common_rows", "within")
    )
  )
}

# What is compared and how its variance is found. `method` is NULL where the user gave none.
read_estimator <- function(method, fpr, tpr, times) {
  partial <- !is.null(fpr) || !is.null(tpr)
  method <- check_choice(method %||% if (partial) "bootstrap" else "delong",
                         c("delong", "bootstrap"), "method")
  if (partial && method == "delong") {
    stop_call(c(
      "DeLong's method can't compare partial areas.",
      i = "Use {.code method = \"bootstrap\"} with {.arg fpr} or {.arg tpr}."
    ))
  }
  wanted <- if (partial) partial_statistic(fpr, tpr) else auc_statistic()
  # A partial area rests on so few rows that the noise in its variance counts in every design.
  list(method = method, wanted = wanted, partial = partial, times = check_times(times),
       rule = if (partial) "rarer_class" else "design",
       most = if (partial) wanted$high - wanted$low else 1)
}

paired_areas <- function(study, estimator, contrast = "pairwise") {
  check_several_scores(study)
  study <- common_rows(study)
  if (estimator$method == "bootstrap") {
    check_replicates(as.double(cell_count(study)) * estimator$times, estimator$times)
  }
  joint <- paired_moments(study, contrast, function(i) compute_joint(only_predictor(study, i)))
  cells <- joint$cells
  if (estimator$method == "delong") {
    spread <- spread_of(joint$moments)
  } else {
    variance <- joint_bootstrap_variance(study, estimator, nrow(joint$moments))
    spread <- spread_of(joint$moments, estimator$rule, unbiased = FALSE, variance = variance)
    cells <- compute_statistics(study, list(estimator$wanted))
  }
  warn_about_cells(study, cells)
  sets <- paired_sets(study, cells[[estimator$wanted$columns]], spread, cells[c("n_pos", "n_neg")])
  own <- own_spread(sets)
  warn_too_few(study, has_lone_unit(own))
  warn_sparse(study, own)
  sets
}

# Of each difference, laid out as the `count` paired_moments() are.
joint_bootstrap_variance <- function(study, estimator, count) {
  values <- resample(study, estimator$wanted, estimator$times)$values[[1]]
  k <- length(study$predictors)
  others <- if (count / k < ncol(values)) list(1L, cell_predictor(study)) else seq_len(k)
  variances <- lapply(others, function(other) {
    matrix(column_variances(values - values[, (cell_group(study) - 1L) * k + other]), nrow = k)
  })
  c(do.call(rbind, variances))
}

unpaired_areas <- function(study, estimator, contrast) {
  layout <- split_between(study)
  check_comparisons(length(layout$names), cell_count(study), contrast, paired = FALSE)
  split <- layout$study
  cells <- if (estimator$method == "delong") {
    delong_cells(split)
  } else {
    bootstrap_variance_cells(split, estimator$wanted, estimator$times, level = 0.95)
  }
  warn_about_rows(split, cells$n_missing)
  warn_one_class(split, !is.na(layout$level[cell_group(split)]) & !has_both_classes(cells))
  warn_too_few(split, has_lone_unit(cells))
  spread <- cell_spread(cells, estimator$rule)
  warn_sparse(split, spread, may_have_ties(cells))
  sets <- independent_sets(study, layout, cells[[estimator$wanted$columns]], spread,
                           cells[c("n_pos", "n_neg")], "logit", estimator$most)
  if (!estimator$partial && (contrast != "omnibus" || length(sets$names) == 2)) {
    warn_lopsided(study, sets)
  }
  sets
}
