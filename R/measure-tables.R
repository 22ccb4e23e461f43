# The rows that one measure adds to score_summary() or score_compare(). Beside the result's own
# columns they have the `keys` of their group, and the `cell` that they describe.

summary_rows <- function(measure, analysis) {
  study <- analysis$study
  numbers <- if (analysis$task == "interval") {
    measure_interval(measure, analysis)[c("estimate", interval_columns)]
  } else {
    list(estimate = measure$estimate(analysis))
  }
  rows <- vctrs::data_frame(
    cell_labels(measure, analysis), cell = seq_len(cell_count(study)),
    predictor = study$predictors[cell_predictor(study)], !!!numbers, class_counts(analysis)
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
comparison_rows <- function(measure, analysis) {
  table <- measure_comparison(measure, analysis)
  columns <- table$columns
  cell <- table$cell
  other <- table$other
  labels <- cell_labels(measure, analysis)
  labels$keys <- labels$keys[names(analysis$parent$keys)]
  rows <- vctrs::data_frame(
    vctrs::vec_slice(labels, cell), cell = cell, other = other,
    predictor = as.character(columns[["predictor"]] %||% NA), !!!columns[test_columns],
    threshold_second = labels$threshold[other], !!!columns[names(class_counts(analysis))]
  )
  if (any(rows$shown != labels$shown[other])) {
    stop_call(c(
      "{.arg threshold} must have as many values for one side of a comparison as for the other.",
      i = "They are compared in order. Of tied optima from {.fn roc_cutoff}, keep one."
    ))
  }
  vctrs::vec_slice(rows, rows$shown)
}

# By cell: whether the measure has a row for it, and that row's `keys` and `threshold`.
cell_labels <- function(measure, analysis) {
  study <- analysis$study
  labels <- vctrs::data_frame(
    keys = vctrs::vec_slice(study$keys, cell_group(study)), shown = TRUE, threshold = NA_real_,
    threshold_label = NA_character_
  )
  if (has_threshold(measure)) {
    labels$shown <- lengths(analysis$thresholds) >= analysis$slot
    given <- lapply(threshold_columns(study, threshold_curve(analysis)), `[`,
                    slot_curve(analysis)$at)
    labels[names(given)] <- given
  }
  if ("horizons" %in% measure$needs) {
    labels$shown <- labels$keys$horizon == max(study$keys$horizon)
    labels$keys$horizon[] <- NA
  }
  labels
}
