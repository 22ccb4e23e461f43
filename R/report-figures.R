# A report's figures.

# Saves the figures in `folder`, and returns their Markdown by section.
report_figures <- function(report, folder, dpi) {
  captions <- c(
    roc = paste("ROC curves.", if (has_marks(report)) "The marks are the cut-offs."),
    pr = "Precision-recall curves.",
    calibration = "Smoothed observed risk against predicted. The diagonal is perfect calibration.",
    net_benefit = "Decision curves, against treating everyone and no one."
  )
  captions <- captions[!vapply(report[names(captions)], is.null, NA)]
  # With one score, horizons share a panel.
  study <- report$study
  keys <- if (length(study$predictors) == 1) study$groups$keys else study$keys
  panels <- vctrs::vec_unique_count(keys[setdiff(names(keys), report$over$names)])
  if (length(captions) > 0 && panels > 16) {
    warn_exactroc(c(
      "The report has no figures, since {show_count(panels)} panels would be too small to read.",
      i = "Report on at most 16 groups at a time, or leave the figures out of {.arg sections}."
    ), "call")
    return(NULL)
  }
  device <- grDevices::dev.cur()
  on.exit(if (device > 1) grDevices::dev.set(device))
  Map(function(name, caption) {
    file <- paste0(name, ".png")
    save_figure(report_plot(report, name), file.path(gsub("%", "%%", folder), file), dpi)
    sprintf("![%s](%s){width=6.5in}", caption, file)
  }, names(captions), captions)
}

has_marks <- function(report) {
  !is.null(report$cutoffs) && !is_pooled(report)
}

# The curves are thinned, so their areas come from the tables.
report_plot <- function(report, name) {
  if (name == "pr") {
    areas <- new_result(report$study, report$ranking["average_precision"], "pr_area")
    return(autoplot(report$pr, interval = areas))
  }
  if (name != "roc") {
    return(autoplot(report[[name]]))
  }
  if (!has_marks(report)) {
    return(autoplot(report$roc, interval = report$summary))
  }
  marks <- report$cutoffs
  marks$threshold_label <- show_cutoffs(marks, report$study, is_fixed_cutoff(report$cutoff))
  autoplot(report$roc, interval = report$summary, cutoff = marks)
}

# The page shows a figure 6.5 inches wide. Many panels are drawn wider and shrunk to that.
save_figure <- function(plot, file, dpi) {
  panels <- max(length(unique(plot$data[["panel"]])), 1)
  across <- if (panels > 4) ceiling(sqrt(panels)) else min(panels, 2)
  width <- max(6.5, 2.9 * across)
  height <- 5
  if (panels > 1) {
    plot <- plot + ggplot2::facet_wrap("panel", ncol = across) +
      ggplot2::theme(legend.position = "bottom")
    height <- 0.9 + ceiling(panels / across) * (0.3 + (width - 0.7) / across)
  }
  grDevices::png(file, width, height, "in", res = dpi)
  on.exit(grDevices::dev.off())
  print(plot)
}
