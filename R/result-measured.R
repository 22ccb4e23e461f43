# The results of score_summary() and score_compare(). `entries` are those of read_measured(), and
# `...` are further fields of the analysis.

summary_result <- function(entries, measures, threshold, level, ...) {
  read <- entries[[1]]
  rows <- new_notes()$watch(summarise_measures(read, measures, threshold, level, ...))
  columns <- c("predictor", "measure", "threshold", "estimate", interval_columns)
  measured_result(read, rows, columns, "score_summary", read$study$predictors, threshold, level)
}

# Without a `level` in the `test`, the differences have no intervals.
comparison_result <- function(entries, measures, threshold, test, ...) {
  level <- test$level
  test$level <- level %||% 0.95
  rows <- new_notes()$watch(vctrs::list_unchop(unname(
    lapply(entries, compare_measures, measures, threshold, test, ...)
  )))
  rows$p_adjusted <- adjust_within(
    rows$p_value, vctrs::vec_group_id(rows[c("keys", "measure", "slot")]), test$p_adjust
  )
  read <- entries[[1]]
  between <- read$between %||% read$study$groups$between$name
  measured_result(
    read, rows, c(
      if (!is.null(between)) "predictor", "measure", "threshold",
      append(test_columns, "p_adjusted", match("p_value", test_columns)), "n_pos", "n_neg",
      if (!identical(rows$threshold, rows$threshold_second)) "threshold_second"
    ), "score_compare", unique(rows$predictor), threshold, level, contrast = test$contrast,
    between = between, alternative = test$alternative, margin = test$margin,
    p_adjust = test$p_adjust
  )
}

measured_result <- function(entry, rows, columns, kind, predictors, threshold, level, ...) {
  rows <- in_result_order(rows, predictors)
  last <- c("n_pos", "n_neg", "n_cases", "n_controls", "df", "tau2", "i2", "pred_low", "pred_high",
            "parts")
  if (!all(is.na(rows$threshold_label))) {
    last <- c(last, "threshold_label")
  }
  columns <- setdiff(intersect(c(columns, last), names(rows)),
                     if (is.null(level)) c(interval_columns, "pred_low", "pred_high"))
  keyed_result(relabelled(entry$study, rows$keys), seq_len(nrow(rows)), rows[columns], kind, ...,
               level = level, over = entry$over$names, over_type = entry$over$types,
               risks = if (any(rows$of_risks)) TRUE,
               yes_no = if (is.null(threshold) && !all(is.na(rows$threshold))) TRUE)
}

# A stand-in for `study` in results and warnings, with other groups.
relabelled <- function(study, keys) {
  c(mget(c("outcome", "scores", "design", "predictors"), study), list(keys = keys))
}

# The result of a curve. `rows` are its columns, with `size` points for each cell or, where they
# were pooled, after their `keys` and `predictor`.
curve_result <- function(entry, rows, kind, size, level, ...) {
  if (is.null(entry$over)) {
    return(new_result(entry$study, rows, kind, size, ..., level = level))
  }
  rows <- in_result_order(rows, entry$study$predictors)
  columns <- setdiff(names(rows), c("keys", if (is.null(level)) interval_columns))
  keyed_result(relabelled(entry$study, rows$keys), seq_len(nrow(rows)), rows[columns], kind, ...,
               level = level, over = entry$over$names, over_type = entry$over$types)
}

# By group, then by score, and otherwise as they stand.
in_result_order <- function(rows, predictors) {
  group <- if (ncol(rows$keys) > 0) group_ranks(rows$keys) else integer(nrow(rows))
  rows$predictor <- factor(rows$predictor, predictors, exclude = NULL)
  vctrs::vec_slice(rows, order(group, rows$predictor))
}
