# The rows that one measure adds to score_summary() or score_compare(). Beside the result's own
# columns they have the `keys` of their group, and the `cell` that they describe.

summary_rows <- function(measure, analysis) {
  study <- analysis$study
  estimate <- measure$estimate(analysis)
  rows <- vctrs::data_frame(
    cell_labels(measure, analysis), cell = seq_along(estimate),
    predictor = study$predictors[cell_predictor(study)], estimate = estimate,
    if (analysis$task == "interval") measure_interval(measure, analysis, estimate),
    class_counts(analysis)
  )
  if (isTRUE(analysis$over$type$weighs) && has_variance(measure)) {
    spread <- measure_spread(measure, analysis)
    rows[c("variance", "df")] <- list(spread$variance * spread$inflation, spread$df)
  }
  vctrs::vec_slice(rows, rows$shown)
}

test_columns <- c(
  "first", "second", "difference", "std_error", "conf_low", "conf_high", "statistic", "df",
  "p_value", "estimate_first", "estimate_second"
)

# `cell` is that of `first`, and `other` that of `second`.
comparison_rows <- function(measure, analysis, test) {
  table <- measure_comparison(measure, analysis, test)
  columns <- table$columns
  cell <- compared_cells(analysis, table, columns$first)
  other <- compared_cells(analysis, table, columns$second)
  labels <- cell_labels(measure, analysis)
  labels$keys <- labels$keys[names(analysis$parent$keys)]
  rows <- vctrs::data_frame(
    vctrs::vec_slice(labels, cell), cell = cell, other = other,
    predictor = as.character(columns[["predictor"]] %||% NA), !!!columns[test_columns],
    threshold_second = labels$threshold[other], compared_counts(analysis, cell, other, columns)
  )
  if (any(rows$shown != labels$shown[other])) {
    stop_call(c(
      "{.arg threshold} must have as many values for one side of a comparison as for the other.",
      i = "They are compared in order. Of tied optima from {.fn roc_cutoff}, keep one."
    ))
  }
  vctrs::vec_slice(rows, rows$shown)
}

# For each row of a table of compare_sets(), the cell of this name. An omnibus test has the first.
compared_cells <- function(analysis, table, names) {
  study <- analysis$study
  layout <- analysis$layout
  number <- match(names, layout$names %||% study$predictors, nomatch = 1L)
  if (is.null(layout)) {
    return((table$group - 1L) * length(study$predictors) + number)
  }
  group <- vctrs::vec_match(
    vctrs::data_frame(parent = as.integer(table$group), level = number),
    vctrs::data_frame(parent = as.integer(layout$parent), level = as.integer(layout$level))
  )
  (group - 1L) * length(study$predictors) + as.integer(table$columns$predictor)
}

compared_counts <- function(analysis, cell, other, columns) {
  set <- compared_with(analysis)
  vctrs::new_data_frame(lapply(class_counts(analysis), function(count) {
    if (is.null(analysis$layout)) {
      count[cell]
    } else if (anyNA(columns$first)) {
      sum_by(count * is_compared(analysis), set, max(set))[set[cell]]
    } else {
      count[cell] + count[other]
    }
  }))
}

# The result: `rows` by group, then by score, and otherwise as they stand.
measured_result <- function(study, rows, columns, kind, predictors, ...) {
  group <- if (ncol(rows$keys) > 0) group_ranks(rows$keys) else integer(nrow(rows))
  rows$predictor <- factor(rows$predictor, predictors, exclude = NULL)
  rows <- vctrs::vec_slice(rows, order(group, rows$predictor))
  last <- c("n_pos", "n_neg", "n_cases", "n_controls", "df", "tau2", "i2", "pred_low", "pred_high",
            "parts")
  if (!all(is.na(rows$threshold_label))) {
    last <- c(last, "threshold_label")
  }
  keyed_result(relabelled(study, rows$keys), seq_len(nrow(rows)),
               rows[intersect(c(columns, last), names(rows))], kind, ...)
}

# A stand-in for `study` in results and warnings, with other groups.
relabelled <- function(study, keys) {
  c(mget(c("outcome", "scores", "design", "predictors"), study), list(keys = keys))
}
