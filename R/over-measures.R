# The rows of every measure that a call wants, pooled over its parts if it has any. `entry` is one
# of read_measured(), and `...` are further fields of the analysis.

summarise_measures <- function(entry, measures, threshold, level, ...) {
  type <- entry$over$type
  # Folds are pooled by how they differ, and all other parts by their own intervals too.
  own_intervals <- if (is.null(type)) !is.null(level) else type$name != "folds"
  task <- if (own_intervals) "interval" else "estimate"
  analysis <- new_analysis(entry$study, level %||% 0.95, threshold, over = entry$over,
                           case = entry$case, ..., task = task)
  repeats <- if (!is.null(entry$over$repeats)) {
    new_analysis(entry$over$repeats, analysis$level, shared_threshold(threshold, entry), ...)
  }
  for_measures(measures, analysis, function(measure, analysis) {
    if (is.null(type)) {
      return(summary_rows(measure, analysis))
    }
    pooled_summary(rows_of_parts(measure, analysis, repeats, summary_rows), measure, analysis)
  })
}

compare_measures <- function(entry, measures, threshold, test, ...) {
  type <- entry$over$type
  if (test$contrast == "omnibus" && !is.null(type)) {
    stop_call(c(
      "There is no omnibus test with {.arg over}, since each pair has its own degrees of freedom.",
      i = "Use {.code contrast = \"pairwise\"}, whose p-values are adjusted."
    ))
  }
  # A part's own interval is two-sided, whatever the pooled test asks.
  own_test <- if (is.null(type)) test else changed(test, alternative = "two.sided", margin = 0)
  threshold <- thresholds_of_levels(threshold, entry)
  analysis <- new_comparison(entry$study, own_test, threshold, over = entry$over, case = entry$case,
                             ...)
  repeats <- if (!is.null(entry$over$repeats)) {
    new_comparison(entry$over$repeats, own_test, shared_threshold(threshold, entry), ...)
  }
  rows <- for_measures(measures, analysis, function(measure, analysis) {
    if (is.null(type)) {
      return(comparison_rows(measure, analysis))
    }
    pooled_comparison(rows_of_parts(measure, analysis, repeats, comparison_rows), measure, analysis,
                      test)
  })
  changed(rows, predictor = rep_len(entry$score %||% rows$predictor, nrow(rows)))
}

# NULL where each fold has thresholds of its own, which its repeat can't take.
shared_threshold <- function(threshold, entry) {
  if (!is.data.frame(threshold) || !any(names(threshold) %in% entry$over$kinds[[1]]$columns)) {
    threshold
  }
}

# What `tabulate(measure, analysis)` gives for the `parts` and, of folds, for the analysis of their
# `repeats`. Their own intervals are not the result, so what is said about those would mislead, and
# a fold or reader may lack an estimate with no harm to the pooled one.
rows_of_parts <- function(measure, analysis, repeats, tabulate) {
  quietly <- function(analysis, kinds) {
    suppressWarnings(tabulate(measure, analysis), classes = paste0("exactroc_warning_", kinds))
  }
  if (is.null(repeats)) {
    kinds <- switch(analysis$over$type$name, imputations = "", centres = "inference",
                    c("inference", "undefined"))
    return(list(parts = quietly(analysis, kinds)))
  }
  repeats[c("slot", "wanted")] <- analysis[c("slot", "wanted")]
  repeats$thresholds <- repeats$thresholds %||% yes_thresholds(repeats)
  list(
    parts = if (!needs_whole_repeat(measure)) quietly(analysis, c("inference", "undefined")),
    repeats = if (!has_threshold(measure) || !is.null(repeats$thresholds)) {
      quietly(repeats, c("inference", "missing", "censoring", "call"))
    }
  )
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
