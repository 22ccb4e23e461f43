# The Markdown of a report. `report` holds the plan that roc_report() made, and report_results().

# `figures` has the Markdown of each figure, by its section.
report_page <- function(report, figures, notes) {
  section <- function(title, blocks) if (length(blocks) > 0) c(paste("##", title), blocks)
  asked <- function(name, blocks) if (name %in% report$sections) blocks
  # `blocks` is not evaluated without its result.
  made <- function(name, blocks) if (!is.null(report[[name]])) asked(name, blocks)
  # Bullets, and advice on which argument to set, are for the console.
  notes <- sub("\n[i\u2139] Set .*", "", as_utf8(notes))
  notes <- gsub("\\s+", " ", gsub("\n[i\u2139] ", " ", notes))
  paste0(c(
    sprintf("---\ntitle: \"%s\"\nlang: en-GB\n---", md_text(report$title)),
    md_text(describe_outcome(report$study)),
    section("Notes", sprintf("- %s", md_text(notes))),
    section("Rows", asked("rows", rows_table(report$study, !is.null(report$comparisons)))),
    section("Summary", made("summary", measures_table(report$measured, report))),
    section("Comparisons", made("comparisons", compared_table(report$comparisons, report))),
    section("Curves", c(figures$roc, figures$pr)),
    section("Cut-offs", made("cutoffs", cutoff_tables(report))),
    section("Calibration", made("calibration", c(
      if (!"summary" %in% report$sections) measures_table(report$measured, report),
      figures$calibration
    ))),
    section("Net benefit", made("net_benefit", c(
      benefit_table(report$benefit_table), figures$net_benefit
    ))),
    section("Gains", made("gains", gains_table(report$gains, report$study))),
    section("Methods", asked("methods", md_text(report_methods(report))))
  ), "\n")
}

# The columns that name a result's rows, as text. The first paragraph states a lone horizon.
row_labels <- function(result, groups = result_settings(result)$by) {
  groups <- setdiff(groups, if (length(unique(result[["horizon"]])) == 1) "horizon")
  labels <- lapply(as.list(result)[groups], function(column) as.character(value_labels(column)))
  c(labels, if ("predictor" %in% names(result)) list(Score = as.character(result$predictor)))
}

# A named column of estimates, with their intervals if the result has them.
estimate_column <- function(result, title, column, bounds = paste0(column, c("_low", "_high")),
                            show = fixed_text) {
  text <- show(result[[column]])
  if (bounds[[1]] %in% names(result)) {
    title <- interval_title(title, result_settings(result)$level)
    low <- result[[bounds[[1]]]]
    known <- which(!is.na(low))
    text[known] <- sprintf("%s (%s to %s)", text, show(low), show(result[[bounds[[2]]]]))[known]
  }
  rlang::set_names(list(text), title)
}

# `...` are titles, named by their columns.
estimate_columns <- function(result, ..., show = fixed_text) {
  titles <- c(...)
  columns <- Map(estimate_column, list(result), titles, names(titles), show = list(show))
  unlist(unname(columns), recursive = FALSE)
}

gains_table <- function(gains, study) {
  ends <- changed(gains, tp = gains$n, fp = 0)
  md_table(c(row_labels(gains), list(`Up to here` = show_rules(ends, study, FALSE))), c(
    list(Bin = gains$bin, Size = show_total(gains$n), Positives = show_total(gains$n_pos)),
    estimate_columns(gains, rate = "Rate", cumulative_rate = "Cumulative rate", gain = "Gain",
                     lift = "Lift", ks = "KS")
  ))
}
