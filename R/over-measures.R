# The rows of every measure that a call wants, pooled over its parts if it has any. `entry` is one of
# read_measured(), and `...` are further fields of the analysis.

summarise_measures <- function(entry, measures, threshold, level, ...) {
  type <- entry$over$type
  task <- if (is.null(level) && is.null(type)) "estimate" else part_task(type)
  analysis <- new_analysis(entry$study, level %||% 0.95, threshold, over = entry$over,
                           case = entry$case, ..., task = task)
  for_measures(measures, analysis, function(measure, analysis) {
    rows <- quiet_about_parts(type, summary_rows(measure, analysis))
    if (is.null(type)) rows else pooled_summary(rows, measure, analysis)
  })
}

compare_measures <- function(entry, measures, threshold, test, ...) {
  type <- entry$over$type
  # A part's own interval is two-sided, whatever the pooled test asks.
  own_test <- if (is.null(type)) test else changed(test, alternative = "two.sided", margin = 0)
  analysis <- new_comparison(entry$study, own_test, thresholds_of_levels(threshold, entry),
                             over = entry$over, case = entry$case, ...)
  rows <- for_measures(measures, analysis, function(measure, analysis) {
    rows <- quiet_about_parts(type, comparison_rows(measure, analysis))
    if (is.null(type)) rows else pooled_comparison(rows, measure, analysis, test)
  })
  changed(rows, predictor = rep_len(entry$score %||% rows$predictor, nrow(rows)))
}

# Stacks the tables that `tabulate(measure, analysis)` gives for each measure at each threshold.
for_measures <- function(names, analysis, tabulate) {
  analysis$thresholds <- analysis$thresholds %||% yes_thresholds(analysis)
  measures <- choose_measures(names, analysis)
  check_parts(analysis)
  analysis$wanted <- c(names(measures), unlist(lapply(measures, `[[`, "uses")))
  rows <- vctrs::list_unchop(unlist(recursive = FALSE, lapply(unname(measures), function(measure) {
    slots <- if (has_threshold(measure)) max(lengths(analysis$thresholds), 1L) else 1L
    lapply(seq_len(slots), function(slot) {
      table <- tabulate(measure, changed(analysis, slot = slot))
      vctrs::vec_cbind(table, measure = measure$name, slot = slot)
    })
  })))
  of_risks <- any(vapply(measures, function(one) "risks" %in% one$needs, NA))
  changed(rows, of_risks = rep(of_risks, nrow(rows)))
}
