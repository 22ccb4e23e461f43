# The Markdown of a report. `report` holds the `title`, the `study`, the cut-off `criterion`,
# `times` and the results: `summary`, `roc`, `pr`, and perhaps `cutoffs` and `comparisons`.

report_page <- function(report, figures, notes) {
  section <- function(title, blocks) if (length(blocks) > 0) c(paste("##", title), blocks)
  # Bullets, and advice on which argument to set, are for the console.
  notes <- sub("\n[i\u2139] Set .*", "", as_utf8(notes))
  notes <- gsub("\\s+", " ", gsub("\n[i\u2139] ", " ", notes))
  paste0(c(
    sprintf("---\ntitle: \"%s\"\nlang: en-GB\n---", md_text(report$title)),
    md_text(describe_outcome(report$study)),
    section("Notes", sprintf("- %s", md_text(notes))),
    section("Summary", summary_table(report$summary)),
    section("Curves", figures),
    section("Cut-offs", if (!is.null(report$cutoffs)) cutoff_tables(report$cutoffs, report$study)),
    section("Comparisons", if (!is.null(report$comparisons)) comparison_table(report$comparisons)),
    section("Methods", md_text(report_methods(report)))
  ), "\n")
}

# The columns that name a result's rows, as text.
row_labels <- function(result) {
  labels <- lapply(plain_tibble(result)[result_settings(result)$by], function(column) {
    paste(if (is.atomic(column) && is.null(dim(column))) column else format(column))
  })
  c(labels, if ("predictor" %in% names(result)) list(Score = as.character(result$predictor)))
}

# A named column of estimates, with their intervals if the result has them.
estimate_column <- function(result, title, column, bounds = paste0(column, c("_low", "_high"))) {
  if (bounds[[1]] %in% names(result)) {
    title <- interval_title(title, result_settings(result)$level)
  }
  text <- show_estimate(result[[column]], result[[bounds[[1]]]], result[[bounds[[2]]]])
  rlang::set_names(list(text), title)
}

# Sums of weights need not be whole.
show_total <- function(totals) {
  whole <- totals == trunc(totals) & totals < 1e15
  vapply(seq_along(totals), function(i) {
    if (isTRUE(whole[[i]] || totals[[i]] >= 1000 && totals[[i]] < 1e15)) {
      show_count(round(totals[[i]]))
    } else {
      show_number(totals[[i]])
    }
  }, "")
}

summary_table <- function(summary) {
  md_table(row_labels(summary), c(
    list(Positives = show_total(summary$n_pos), Negatives = show_total(summary$n_neg)),
    estimate_column(summary, "AUC", "auc", c("conf_low", "conf_high")),
    list(
      Gini = show_area(summary$gini), KS = show_area(summary$ks),
      `Average precision` = show_area(summary$average_precision)
    )
  ))
}

cutoff_tables <- function(cutoffs, study) {
  labels <- c(row_labels(cutoffs), list(`Positive if` = show_rules(cutoffs, study)))
  rates <- function(...) {
    titles <- c(...)
    unlist(unname(Map(estimate_column, list(cutoffs), titles, names(titles))), recursive = FALSE)
  }
  counts <- lapply(cutoffs[c("tp", "fp", "tn", "fn")], show_total)
  c(
    "Rates at each cut-off:",
    md_table(labels, rates(sensitivity = "Sensitivity", specificity = "Specificity")),
    "Positive and negative predictive values:",
    md_table(labels, rates(precision = "PPV", npv = "NPV")),
    "True and false positives and negatives, and likelihood ratios:",
    md_table(labels, c(
      rlang::set_names(counts, toupper(names(counts))),
      list(`LR+` = sprintf("%.2f", cutoffs$lr_pos), `LR-` = sprintf("%.2f", cutoffs$lr_neg))
    ))
  )
}

# Rules such as ">= 0.42".
show_rules <- function(cutoffs, study) {
  rules <- character(nrow(cutoffs))
  for (i in seq_along(study$predictors)) {
    rows <- which(as.integer(cutoffs$predictor) == i)
    higher <- study$scores$direction[[i]] == "higher"
    shown <- if (has_score_labels(study$scores$values[[i]])) {
      cutoffs$threshold_label[rows]
    } else {
      short_thresholds(cutoffs$threshold[rows], study$scores$values[[i]], higher)
    }
    rules[rows] <- paste(if (higher) "\u2265" else "\u2264", shown)
  }
  rules[which(cutoffs$tp + cutoffs$fp == 0)] <- "never"
  replace(rules, is.na(cutoffs$tp), "NA")
}

# The fewest digits, from four, with which thresholds still call the same `scores` positive.
short_thresholds <- function(threshold, scores, higher) {
  sorted <- sort(as.double(unclass(scores)))
  called <- function(at) findInterval(at, sorted, left.open = higher)
  text <- number_text(threshold)
  finite <- which(is.finite(threshold))
  threshold <- threshold[finite]
  wanted <- called(threshold)
  for (digits in 14:4) {
    unit <- 10^(floor(log10(abs(threshold))) + 1 - digits)
    for (near in list(threshold + unit, threshold - unit, threshold)) {
      rounded <- sprintf("%.15g", signif(near, digits))
      alike <- called(as.double(rounded)) == wanted
      text[finite[alike]] <- rounded[alike]
    }
  }
  text
}

comparison_table <- function(tests) {
  show_p <- function(p) ifelse(!is.na(p) & p < 0.001, "< 0.001", sprintf("%.3f", p))
  pair <- sprintf("%s \u2212 %s", as_utf8(tests$first), as_utf8(tests$second))
  md_table(c(row_labels(tests), list(Scores = pair)), c(
    estimate_column(tests, "Difference in AUC", "difference", c("conf_low", "conf_high")),
    list(
      z = sprintf("%.2f", tests$statistic), p = show_p(tests$p_value),
      `Adjusted p` = show_p(tests$p_adjusted)
    )
  ))
}
