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
    md_text(sentences(describe_outcome(report$study), describe_standing(report))),
    section("Notes", sprintf("- %s", md_text(notes))),
    section("Discrimination", c(
      made("summary", report_table(report$summary, "Estimates")), figures$roc,
      made("ranking", ranking_table(report$ranking, report$study)), figures$pr
    )),
    section("Calibration", c(
      if (!is.null(report$calibrated)) report_table(report$calibrated, "Estimates"),
      figures$calibration
    )),
    section("Net benefit", made("net_benefit", c(
      benefit_table(report$benefit_table), figures$net_benefit
    ))),
    section("Comparisons", made("comparisons", report_table(report$comparisons, "Differences"))),
    section("Cut-offs", made("cutoffs", cutoff_tables(report))),
    section("Gains", made("gains", gains_table(report$gains, report$study))),
    section("Rows", asked("rows", rows_table(report$study, !is.null(report$comparisons)))),
    section("Methods", asked("methods", md_text(report_methods(report))))
  ), "\n")
}

# The columns that name a result's rows, as text. The first paragraph states a lone horizon.
row_labels <- function(result, groups = result_settings(result)$by) {
  groups <- setdiff(groups, if (length(unique(result[["horizon"]])) == 1) "horizon")
  labels <- lapply(as.list(result)[groups], function(column) as.character(value_labels(column)))
  c(labels, if ("predictor" %in% names(result)) list(Score = as.character(result$predictor)))
}

gains_table <- function(gains, study) {
  ends <- changed(gains, tp = gains$n, fp = 0)
  md_table(c(row_labels(gains), list(`Up to here` = show_rules(ends, study, FALSE))), c(
    list(Bin = gains$bin, Size = show_total(gains$n), Positives = show_total(gains$n_pos)),
    lapply(list(Rate = gains$rate, `Cumulative rate` = gains$cumulative_rate, Gain = gains$gain,
                Lift = gains$lift, KS = gains$ks), fixed_text)
  ))
}
