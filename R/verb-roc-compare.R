#' Compare sensitivities and specificities
#'
#' Does one test find more cases, or raise fewer false alarms? Compares scores at cut-offs fixed in
#' advance, or their sensitivities at one specificity (or the reverse), read as in [roc_at()].
#' Scores are paired on the rows that they all have; `between` compares one score across separate
#' sets of rows.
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
  test <- read_test(contrast, alternative, margin, level, p_adjust)
  if (is.null(threshold) + is.null(specificity) + is.null(sensitivity) != 2) {
    stop_call(
      "Give exactly one of {.arg threshold}, {.arg specificity} and {.arg sensitivity}, as in
       {.code specificity = 0.9}."
    )
  }
  at <- if (is.null(threshold)) read_rates(specificity, sensitivity)
  study <- read_study("rows", interval = TRUE)
  layout <- if (!is.null(study$groups$between)) split_between(study)
  if (is.null(layout)) {
    check_several_scores(study)
    study <- common_rows(study)
  }
  rows <- layout$study %||% study
  sets <- if (is.null(layout)) nrow(study$keys) else cell_count(study)
  check_comparisons(length(layout$names %||% study$predictors),
                    as.double(sets) * length(at$values %||% 1:2), contrast, is.null(layout))
  readings <- if (is.null(at)) {
    threshold_readings(rows, threshold)
  } else {
    lapply_slow(at$values, function(value) rate_reading(rows, at_rates(at$given, value)))
  }
  tables <- lapply_slow(readings, compare_readings, parent = study, layout = layout, test = test)
  cells <- readings[[1]]$cells
  warn_about_rows(rows, cells$n_missing)
  compared <- if (is.null(layout)) TRUE else !is.na(layout$level[cell_group(rows)])
  warn_one_class(rows, compared & !has_both_classes(cells))
  warn_too_few(rows, tables[[1]]$lone)
  beyond_rows <- Reduce(`|`, lapply(readings, `[[`, "is_beyond_rows"))
  warn_cells(rows, has_both_classes(cells) & beyond_rows, c(
    "The {at$given} given leaves out less than one row {where}.",
    i = "The true threshold may lie beyond every row, so the test is unreliable. Lower
         {.arg {at$given}}."
  ), "inference")
  table <- stack_readings(tables, readings, at)
  keyed_result(
    study, table$group, table$columns, "roc_compare", contrast = contrast,
    between = study$groups$between$name, given = at$given, alternative = alternative,
    margin = test$margin, p_adjust = p_adjust, level = test$level
  )
}

# Group by group, each reading's tests in turn.
stack_readings <- function(tables, readings, at) {
  parts <- Map(function(table, reading) {
    columns <- without_nulls(table$columns)
    size <- length(table$group)
    columns <- append(columns, list(metric = rep(reading$metric, size)),
                      after = match("first", names(columns)) - 1)
    columns[at$given] <- list(rep(reading$given[1], size))
    vctrs::new_data_frame(columns)
  }, tables, readings)
  group <- unlist(lapply(tables, `[[`, "group"))
  sorted <- order(group)
  list(group = group[sorted], columns = vctrs::vec_slice(vctrs::list_unchop(parts), sorted))
}
