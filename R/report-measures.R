# A report's main tables: the default measures of score_summary() by their topic, and their
# differences. `plan$entries(scores)` is read_measured() for some of the scores.

# The names of the default measures of a `topic` that `keep(measure)` holds for.
topic_measures <- function(entries, topic, threshold = NULL, keep = function(measure) TRUE) {
  analysis <- new_analysis(entries[[1]]$study, NULL, threshold, over = entries[[1]]$over)
  names(Filter(function(one) one$topic == topic && keep(one), choose_measures(NULL, analysis)))
}

topic_summary <- function(plan, topic, scores = TRUE, threshold = NULL) {
  entries <- plan$entries(scores)
  measures <- topic_measures(entries, topic, threshold)
  if (length(measures) > 0) {
    summary_result(entries, measures, threshold, plan$level, method = plan$method,
                   times = plan$times)
  }
}

# Of a measure with an ideal value, more is neither better nor worse, so it is not compared.
topic_comparison <- function(plan, topic, scores = TRUE, threshold = NULL, keep = has_variance) {
  entries <- plan$entries(scores)
  measures <- topic_measures(entries, topic, threshold,
                             function(measure) is.null(measure$ideal) && keep(measure))
  if (length(measures) > 0) {
    test <- read_test(plan$contrast, "two.sided", 0, plan$level, "holm")
    comparison_result(entries, measures, threshold, test, method = plan$method, times = plan$times)
  }
}

# One result of score_compare(). Risks are compared only with one another.
report_comparisons <- function(plan, cutoffs) {
  risks <- sum(plan$risks) > 1 && (plan$contrast == "pairwise" || plan$risks[[1]])
  settled <- settled_cutoffs(plan, cutoffs)
  parts <- without_nulls(list(
    topic_comparison(plan, "discrimination"),
    if (risks && "calibration" %in% plan$sections) {
      topic_comparison(plan, "calibration", plan$risks)
    },
    if (risks && "net_benefit" %in% plan$sections && !is.null(plan$risk_thresholds)) {
      topic_comparison(plan, "benefit", plan$risks, plan$risk_thresholds)
    },
    if (!is.null(settled)) {
      topic_comparison(plan, "threshold", threshold = settled, keep = function(one) one$by_class)
    }
  ))
  rows <- vctrs::vec_rbind(!!!lapply(parts, plain_tibble))
  rows <- vctrs::vec_slice(rows, order(vctrs::vec_group_id(rows[result_groups(parts[[1]])])))
  as_result(rows, "score_compare", stored_settings(parts[[1]]))
}

# The cut-offs at which rates may be compared. One that was searched for varies with the rows, which
# a test at it would not allow for.
settled_cutoffs <- function(plan, cutoffs) {
  if (is_pooled(plan)) {
    return(if (is_fixed_cutoff(plan$cutoff)) plan$cutoff$threshold)
  }
  single <- !is.null(cutoffs) && nrow(cutoffs) == cell_count(plan$study)
  if (single && !anyNA(cutoffs$threshold) && !is_searched(plan)) cutoffs
}

# The first paragraph states a lone horizon.
report_table <- function(result, title) {
  if (length(unique(result[["horizon"]])) == 1) {
    result$horizon <- NULL
  }
  sizes <- describe_counts(result)
  c(md_text(paste0(interval_title(title, stored_settings(result)$level),
                   sprintf(", from %s", sizes), ":")),
    md_score_table(result))
}

# The other summaries of ranking, which have no interval.
ranking_table <- function(cells, study) {
  keys <- vctrs::vec_slice(study$keys, cell_group(study))
  c("Other summaries of ranking:", md_table(
    c(row_labels(keys, names(keys)), list(Score = study$predictors[cell_predictor(study)])),
    lapply(list(Gini = gini(cells$auc), KS = cells$ks,
                `Average precision` = cells$average_precision), fixed_text)
  ))
}

were_adjusted <- function(report) {
  length(report$study$predictors) > 2
}
