#' Compare AUCs
#'
#' Tests differences between the AUCs of several scores on the same rows (paired), or of one score
#' in different sets of rows (unpaired, with `between`). Pairing is never guessed.
#'
#' Paired comparisons use the rows that are complete on all the scores. `second` is the score
#' selected earlier, or the earlier level of `between`; the reference is the earliest. Tests and
#' intervals refer the difference to a normal distribution, with either method's standard error. The
#' intervals are not adjusted for multiplicity.
#'
#' To show that a new score is not worse than an old one by more than 0.05, select `c(old, new)`
#' with `margin = -0.05` and `alternative = "greater"`.
#'
#' Scores that rank the rows alike give a p-value of 1. Any other difference with zero variance
#' gives `NA` and a warning. In the omnibus test, a score that adds nothing lowers `df`.
#'
#' @inheritParams auc_interval
#' @inheritSection auc_interval Weights and clusters
#' @param contrast (string) `"pairwise"` for every pair, `"reference"` for each against the first,
#'   or `"omnibus"` for one chi-square test that all are equal.
#' @param between (column, expression or `NULL`) Compare the levels of this column, which must hold
#'   independent sets of rows, for each score. Rows where it is missing are dropped.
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
#'   `difference` (first minus second), `std_error`, `conf_low`, `conf_high`, `statistic` (z, or
#'   chi-square for the omnibus test), `df` (omnibus only), `p_value` and `p_adjusted`.
#' @examples
#' auc_compare(mtcars, am, c(drat, mpg, qsec))
#' auc_compare(mtcars, am, c(drat, mpg, qsec), contrast = "omnibus")
#' auc_compare(infert, case, spontaneous, between = age > 30)
#' @export
auc_compare <- function(data, truth, score, ..., contrast = "pairwise", between = NULL,
                        method = "delong", fpr = NULL, tpr = NULL, alternative = "two.sided",
                        margin = 0, p_adjust = "holm", level = 0.95, cluster = NULL,
                        weight_type = NULL, times = 2000, positive = NULL, direction = "higher",
                        weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  test <- read_test(contrast, alternative, margin, level)
  check_choice(p_adjust, stats::p.adjust.methods)
  estimator <- read_estimator(if (!missing(method)) method, fpr, tpr, times)
  paired <- rlang::quo_is_null(rlang::enquo(between))
  study <- read_study(comparison_needs(estimator, paired), interval = TRUE)
  between <- study$groups$between
  sets <- if (is.null(between)) paired_sets(study, estimator) else unpaired_sets(study, estimator)
  tests <- if (contrast == "omnibus") omnibus_tests(sets) else contrast_tests(sets, test)
  group <- sets$group[tests$set]
  adjust <- function(p) stats::p.adjust(p, p_adjust)
  tests$p_adjusted <- stats::ave(tests$p_value, group, FUN = adjust)
  warn_cells(study, sets$set_of_cell %in% tests$set[tests$degenerate], c(
    "A difference has zero variance {where}, so its test is NA.",
    i = "This happens when each score compared is constant or separates the classes perfectly."
  ), "inference")
  columns <- c(list(predictor = sets$predictor[tests$set]), tests[comparison_columns])
  keyed_result(
    study, group, columns, "auc_compare",
    contrast = contrast, between = between$name, method = estimator$method, fpr = fpr, tpr = tpr,
    alternative = alternative, margin = margin, p_adjust = p_adjust, level = level
  )
}

comparison_columns <- c(
  "first", "second", "difference", "std_error", "conf_low", "conf_high", "statistic", "df",
  "p_value", "p_adjusted"
)

comparison_needs <- function(estimator, paired) {
  c(
    list(estimator$wanted, if (estimator$method == "bootstrap") "bootstrap"),
    if (paired) c("common_rows", "joint") else "split_between"
  )
}

check_alternative <- function(alternative) {
  check_choice(alternative, c("two.sided", "less", "greater"))
}

read_test <- function(contrast, alternative, margin, level) {
  test <- list(
    contrast = check_choice(contrast, c("pairwise", "reference", "omnibus")),
    alternative = check_alternative(alternative),
    margin = check_number(margin, -1, 1, open = TRUE),
    level = check_share(level)
  )
  if (contrast == "omnibus" && (alternative != "two.sided" || margin != 0)) {
    stop_call(c(
      "The omnibus test has no {.arg alternative} or {.arg margin}.",
      i = "Use {.code contrast = \"reference\"} or {.code \"pairwise\"} with them."
    ))
  }
  test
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
  list(method = method, wanted = wanted, times = check_times(times))
}
