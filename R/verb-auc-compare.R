#' Compare AUCs
#'
#' Does one score rank better than another? Tests several scores on the rows that they all have
#' (paired), or one score in separate sets of rows (`between`). Pairing is never guessed.
#' [score_compare()] compares every measure, [roc_compare()] rates, and [auc_test()] one AUC with
#' chance.
#'
#' `second` is the score selected earlier, or the earlier level; the reference is the earliest. To
#' show that a new score is not worse than an old one by more than 0.05, select `c(old, new)` with
#' `margin = -0.05` and `alternative = "greater"`. Intervals are not adjusted for multiplicity.
#'
#' Scores that rank the rows alike give a p-value of 1, or `NA` with a `margin`, as does any other
#' difference with zero variance. [exactroc-inference] has the formulas.
#'
#' With `within`, the difference is that of [auc_within()]; `average = "equal"` gives the paired
#' t-test of the groups' AUCs. The groups must be independent. Cross-validation folds, imputations
#' and readers of the same cases are not: use `over` in [score_compare()].
#'
#' Nested models on the rows that they were fitted to get no test, since the larger wins by chance.
#' Test its added terms in the model, or compare on new rows.
#'
#' @inheritParams auc_interval
#' @param contrast (string) `"pairwise"` for every pair, `"reference"` for each against the first,
#'   or `"omnibus"` for one test that all are equal.
#' @param between (column, expression or `NULL`) Compare the levels of this column, which must hold
#'   independent sets of rows, for each score. Rows where it is missing are dropped.
#' @param within (tidy selection or `NULL`) Count only the pairs that share a site, user or other
#'   group. Not with `between`, `cluster`, partial areas or the bootstrap.
#' @param average (string) With `within`, how much each group counts; see [auc_within()].
#' @param method (string) `"delong"` or `"bootstrap"`. Partial areas default to the method of
#'   [auc_partial()].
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
  partial <- if (!is.null(fpr) || !is.null(tpr)) partial_statistic(fpr, tpr)
  method <- read_method(if (!missing(method)) method, partial)
  times <- if (!missing(times) || method == "bootstrap") check_times(times)
  kind <- comparison_kind(rlang::enquos(within = within, between = between, cluster = cluster),
                          partial, method, if (!missing(average)) average)
  needs <- switch(kind, paired = c("common_rows", "joint"), unpaired = "split_between",
                  within = c("common_rows", "within"))
  study <- read_study(c(list(partial, method = if (method == "bootstrap") "bootstrap"), needs),
                      interval = TRUE)
  measure <- if (kind == "within") {
    within_measure(check_average(average))
  } else if (is.null(partial)) {
    find_measure("auc")
  } else {
    area_measure("pauc", partial)
  }
  table <- measure_comparison(measure, new_comparison(study, test, method = method, times = times))
  keyed_result(
    study, table$group, with_estimates_named(table$columns, "auc"), "auc_compare",
    contrast = contrast, between = study$groups$between$name, method = method,
    fpr = if (!is.null(fpr)) sort(fpr), tpr = if (!is.null(tpr)) sort(tpr),
    alternative = alternative, margin = test$margin,
    p_adjust = p_adjust, level = test$level, within = names(study$groups$within),
    average = if (kind == "within") average
  )
}

# `columns` are quosures, and `average` is NULL where the user gave none.
comparison_kind <- function(columns, partial, method, average) {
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
  clashing <- c(setdiff(given, "within"), partial$rate,
                if (method == "bootstrap") "method = \"bootstrap\"")
  if (length(clashing) > 0) {
    stop_call(c(
      "{.arg within} can't be combined with {.arg {clashing[[1]]}}.",
      i = "It compares scores by their whole AUCs in each group, and takes the groups as the
           independent units."
    ))
  }
  "within"
}

# `method` is NULL where the user gave none.
read_method <- function(method, partial) {
  if (is.null(method)) {
    return(if (is.null(partial)) "delong" else "influence")
  }
  if (check_choice(method, c("delong", "bootstrap")) == "delong" && !is.null(partial)) {
    stop_call(c(
      "DeLong's method can't compare partial areas.",
      i = "With {.arg fpr} or {.arg tpr}, leave {.arg method} out or give {.val bootstrap}."
    ))
  }
  method
}
