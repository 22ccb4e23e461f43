#' Compare sensitivities and specificities
#'
#' Does one test find more cases, or raise fewer false alarms? Compares scores at cut-offs fixed in
#' advance, or their sensitivities at one specificity (or the reverse), read as in [roc_at()].
#' Scores are paired on the rows that they all have; `between` compares one score across separate
#' sets of rows. [auc_compare()] compares whole curves, and [score_compare()] every measure.
#'
#' Paired cut-offs get Tango's score test and interval, which hold for non-inferiority. With
#' independent rows and no `margin`, `p_value` is McNemar's exact test. P-values are adjusted within
#' each `by` group, metric and rate. [exactroc-inference] has the methods.
#'
#' @inheritParams auc_compare
#' @inheritParams roc_at
#' @param threshold (vector, data frame or `NULL`) One cut-off for each score: values named by
#'   score, one value for all, or a result of [roc_cutoff()].
#' @param specificity,sensitivity (numbers or `NULL`) The rates at which to compare the other rate.
#'   Give exactly one of these two and `threshold`.
#'
#' @return A tibble with the `by` columns, `predictor` (only with `between`), `metric`, and the
#'   columns of [auc_compare()], with `rate_first` and `rate_second` for the two rates compared. A
#'   rate that was given is the last column.
#' @examples
#' roc_compare(infert, case, c(induced, spontaneous), threshold = c(induced = 1, spontaneous = 1))
#' roc_compare(infert, case, c(induced, spontaneous), specificity = 0.8)
#' roc_compare(infert, case, spontaneous, threshold = 1, between = age > 30)
#' @export
roc_compare <- function(data, truth, score, ..., threshold = NULL, specificity = NULL,
                        sensitivity = NULL, contrast = "pairwise", between = NULL,
                        alternative = "two.sided", margin = 0, p_adjust = "holm", level = 0.95,
                        cluster = NULL, weight_type = NULL, positive = NULL, direction = "higher",
                        weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  threshold <- in_data({{ threshold }})
  test <- read_test(contrast, alternative, margin, level, p_adjust)
  if (is.null(threshold) + is.null(specificity) + is.null(sensitivity) != 2) {
    stop_call(
      "Give exactly one of {.arg threshold}, {.arg specificity} and {.arg sensitivity}, as in
       {.code specificity = 0.9}."
    )
  }
  at <- if (is.null(threshold)) read_rates(specificity, sensitivity)
  study <- read_study("rows", interval = TRUE)
  analysis <- new_comparison(study, test, threshold, repeats = length(at$values %||% 1:2))
  check_one_threshold(analysis, threshold)
  measures <- if (is.null(at)) {
    all_measures()[c("sensitivity", "specificity")]
  } else {
    lapply(at$values, function(value) rate_at_measure(at_rates(at$given, value)))
  }
  tables <- new_notes()$watch(lapply_slow(unname(measures), measure_comparison, analysis))
  table <- stack_rates(tables, measures, at)
  keyed_result(
    study, table$group, table$columns, "roc_compare", contrast = contrast,
    between = study$groups$between$name, given = at$given, alternative = alternative,
    margin = test$margin, p_adjust = p_adjust, level = test$level
  )
}

check_one_threshold <- function(analysis, threshold) {
  if (any(lengths(analysis$thresholds) > 1)) {
    stop_call(c(
      "{.arg threshold} must give one cut-off for each score.",
      i = "Name them by score, as in
           {.code threshold = c({analysis$study$predictors[[1]]} = 1, ...)}.",
      i = if (is.data.frame(threshold)) "Keep one row of any tied optima."
    ))
  }
}

# Group by group, each measure's tests in turn.
stack_rates <- function(tables, measures, at) {
  parts <- Map(function(table, measure, given) {
    columns <- with_estimates_named(without_nulls(table$columns), "rate")
    size <- length(table$group)
    columns <- append(columns, list(metric = rep(measure$name, size)),
                      after = match("first", names(columns)) - 1)
    columns[at$given] <- list(rep(given, size))
    vctrs::new_data_frame(columns)
  }, tables, measures, at$values %||% NA)
  group <- unlist(lapply(tables, `[[`, "group"))
  sorted <- order(group)
  list(group = group[sorted], columns = vctrs::vec_slice(vctrs::list_unchop(parts), sorted))
}
