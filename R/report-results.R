# Which sections a report has, and the results behind them.

report_sections <- c("rows", "summary", "roc", "pr", "cutoffs", "comparisons", "calibration",
                     "net_benefit", "gains", "methods")

read_sections <- function(sections, study) {
  if (is.null(sections)) {
    # A risk belongs to one horizon.
    risks <- are_risks(study)
    risks <- any(risks) && (horizon_count(study) == 1 || all(varies_by_horizon(study)[risks]))
    return(setdiff(report_sections, c("gains", if (!risks) c("calibration", "net_benefit"))))
  }
  if (!is.character(sections) || length(sections) == 0) {
    stop_argument("sections", "names of sections", sections)
  }
  lapply(sections, check_choice, c(report_sections, "curves"), "sections")
  c(sections, if ("curves" %in% sections) c("roc", "pr"))
}

# `run(verb, ...)` calls a verb with the report's shared arguments, and `interval(verb, ...)` with
# its level too. A result that no section needs is NULL.
report_results <- function(plan, run) {
  wanted <- function(...) any(c(...) %in% plan$sections)
  interval <- function(verb, ...) run(verb, ..., level = plan$level, weight_type = plan$weight_type)
  compared <- wanted("comparisons") && !is.null(plan$contrast) && length(plan$study$predictors) > 1
  areas <- if (wanted("summary", "roc")) {
    interval(auc_interval, method = plan$method, times = plan$times)
  }
  cutoffs <- cutoff_results(plan, interval)
  c(risk_results(plan, run, interval), list(
    summary = areas, measured = measured_rows(plan, interval, areas), cutoffs = cutoffs,
    ranking = if (wanted("summary")) {
      compute_statistics(plan$study, list(ks_statistic(), pr_statistic()))
    },
    roc = if (wanted("roc")) run(roc_points, max_points = 5000),
    pr = if (wanted("pr")) run(pr_points, max_points = 5000),
    comparisons = if (compared) compared_rows(plan, interval, cutoffs),
    gains = if (wanted("gains")) run(roc_gains)
  ))
}

# Cut-offs that the user fixed are marked on the curves even without their tables.
cutoff_results <- function(plan, interval) {
  fixed <- is_fixed_cutoff(plan$cutoff)
  users <- c("cutoffs", if (fixed) c("roc", "comparisons"))
  if (!is.null(plan$cutoff) && any(users %in% plan$sections)) {
    rlang::exec(interval, if (fixed) roc_metrics else roc_cutoff, !!!plan$cutoff)
  }
}
