# A report's two main tables: each score's measures, and their differences.

calibration_measures <- c("brier", "scaled_brier", "observed_expected", "intercept", "slope", "ici")

ranking_measures <- function(study) {
  c("auc", if (has_horizons(study)) c("harrell_c", "uno_c"))
}

# The rows of score_summary() for the sections that the plan has. `areas` is the AUC's own result,
# whose interval follows the report's `method`. See report_results() for `interval`.
measured_rows <- function(plan, interval, areas) {
  rows <- list(
    if ("summary" %in% plan$sections) {
      ranking <- plain_tibble(interval(score_summary, measures = ranking_measures(plan$study)))
      ranking[ranking$measure == "auc", interval_columns] <- areas[interval_columns]
      ranking
    },
    if ("calibration" %in% plan$sections) {
      plain_tibble(interval(score_summary, measures = calibration_measures, scores = plan$risks))
    }
  )
  stacked_by_group(rows, plan$study)
}

# The rows of score_compare(). Risks are compared only with one another.
compared_rows <- function(plan, interval, cutoffs) {
  compare <- function(verb, ...) plain_tibble(interval(verb, ..., contrast = plan$contrast))
  ranking <- compare(score_compare, measures = ranking_measures(plan$study))
  if (plan$method == "bootstrap") {
    tests <- c(interval_columns, "statistic", "df", "p_value", "p_adjusted")
    ranking[ranking$measure == "auc", tests] <-
      compare(auc_compare, method = "bootstrap", times = plan$times)[tests]
  }
  risks <- sum(plan$risks) > 1 && (plan$contrast == "pairwise" || plan$risks[[1]])
  stacked_by_group(study = plan$study, list(
    ranking,
    if (risks && "calibration" %in% plan$sections) {
      compare(score_compare, measures = c("brier", "scaled_brier"), scores = plan$risks)
    },
    if (has_settled_cutoffs(plan, cutoffs)) {
      compare(score_compare, measures = c("sensitivity", "specificity"), threshold = cutoffs)
    },
    if (risks && "net_benefit" %in% plan$sections && !is.null(plan$risk_thresholds)) {
      compare(score_compare, measures = "net_benefit", threshold = plan$risk_thresholds,
              scores = plan$risks)
    }
  ))
}

# A cut-off that was searched for varies with the rows, which a test at it would not allow for. A
# score with two values has only one.
has_settled_cutoffs <- function(plan, cutoffs) {
  has_two_values <- function(score) vctrs::vec_unique_count(score[!is.na(score)]) == 2
  !is.null(cutoffs) && nrow(cutoffs) == cell_count(plan$study) && !anyNA(cutoffs$threshold) &&
    (is_fixed_cutoff(plan$cutoff) || all(vapply(plan$study$scores$values, has_two_values, NA)))
}

stacked_by_group <- function(tables, study) {
  rows <- vctrs::vec_rbind(!!!tables)
  if (ncol(rows) > 0) {
    vctrs::vec_slice(rows, order(vctrs::vec_match(rows[names(study$keys)], study$keys)))
  }
}

# A line for each group and measure, and a column for each score; past three, a line for each too.
measures_table <- function(rows, report) {
  study <- report$study
  lines <- vctrs::data_frame(
    keys = rows[names(study$keys)], measure = paste0(measure_title(rows$measure), at_threshold(rows)),
    score = as.character(rows$predictor),
    text = interval_text(rows$estimate, rows$conf_low, rows$conf_high, measure_decimals(rows, "estimate"))
  )
  if ("summary" %in% report$sections) {
    lines <- vctrs::vec_rbind(plain_lines(report, TRUE), lines[rows$measure == "auc", ],
                              plain_lines(report, FALSE), lines[rows$measure != "auc", ])
  }
  line <- vctrs::vec_group_id(lines[c("keys", "measure")])
  lines <- vctrs::vec_slice(lines, order(vctrs::vec_match(lines$keys, study$keys), line))
  labels <- c(row_labels(lines$keys, names(lines$keys)), list(Measure = lines$measure))
  caption <- paste0(interval_title("Estimates", report$level), ":")
  if (length(study$predictors) > 3) {
    return(c(caption, md_table(blank_repeats(labels, list(Score = lines$score)),
                               list(Estimate = lines$text))))
  }
  lines$groups <- vctrs::new_data_frame(utils::head(labels, -1), n = nrow(lines))
  c(caption, do.call(md_table, side_by_side(lines)))
}

# The lines without an interval: the sizes of the classes, or else the other summaries of ranking.
plain_lines <- function(report, sizes) {
  study <- report$study
  cells <- report$ranking
  texts <- if (sizes) {
    class_size_columns(report$summary, study)
  } else {
    lapply(list(Gini = gini(report$summary$auc), KS = cells$ks,
                `Average precision` = cells$average_precision), fixed_text)
  }
  cell <- rep(seq_len(cell_count(study)), length(texts))
  vctrs::data_frame(
    keys = tibble::as_tibble(vctrs::vec_slice(study$keys, cell_group(study, cell))),
    measure = rep(names(texts), each = cell_count(study)),
    score = study$predictors[cell_predictor(study, cell)], text = unlist(texts, use.names = FALSE)
  )
}

# Titled so that sums of weights are not taken for rows.
class_size_columns <- function(result, study) {
  if (has_horizons(study)) {
    return(list(Cases = show_total(result$n_cases), Controls = show_total(result$n_controls)))
  }
  titles <- c("Positives", "Negatives")
  if (!is.null(study$design$weights)) {
    titles <- paste("Weighted", tolower(titles))
  }
  rlang::set_names(lapply(result[c("n_pos", "n_neg")], show_total), titles)
}

compared_table <- function(rows, report) {
  pair <- sprintf("%s \u2212 %s", as_utf8(rows$first), as_utf8(rows$second))
  # The cut-offs of the two rates have a table of their own.
  rows$threshold[rows$measure != "net_benefit"] <- NA
  labels <- c(row_labels(rows, names(report$study$keys)),
              list(Measure = paste0(measure_title(rows$measure), at_threshold(rows)), Scores = pair))
  numbers <- list(interval_text(rows$difference, rows$conf_low, rows$conf_high),
                  p_text(rows$p_value))
  names(numbers) <- c(interval_title("Difference", report$level), "p")
  numbers$`Adjusted p` <- if (were_adjusted(report)) p_text(rows$p_adjusted)
  md_table(blank_repeats(utils::head(labels, -1), utils::tail(labels, 1)), numbers)
}

were_adjusted <- function(report) {
  length(report$study$predictors) > 2
}
