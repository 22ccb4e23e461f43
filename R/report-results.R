# Which sections a report has, and the results behind them.

report_sections <- c("summary", "roc", "calibration", "net_benefit", "comparisons", "cutoffs",
                     "ranking", "pr", "gains", "rows", "methods")

# These have no pooling over the parts of a repeated study.
unpooled_sections <- c("ranking", "pr", "gains")

is_pooled <- function(plan) {
  !is.null(plan$over)
}

# The columns of `call` are read once. `run(verb, ...)` gives them to a verb with the other shared
# arguments, and `entries()` to the engine of the tables; either may take only some `scores`.
report_plan <- function(call, sections, cutoff) {
  columns <- changed(read_columns(call), numbered = row_number_column(call$data))
  type <- read_over_type(call$over_type, columns$over, columns$case)
  entry <- measured_studies(columns, call, type, timed = FALSE)[[1]]
  study <- entry$study
  cells <- compute_pairs(study)
  if (is.null(type)) warn_about_cells(study, cells) else warn_about_rows(study, cells$n_missing)
  risks <- are_risks(study)
  sections <- read_sections(sections, risks, entry$over, cutoff)
  cutoff <- read_report_cutoff(cutoff, entry, sections)
  direction <- study$scores$direction
  list(
    study = study, over = entry$over, sections = sections, cutoff = cutoff,
    weight_type = call$weight_type, risk_thresholds = risk_thresholds(cutoff, study, risks),
    # Where no score is a risk and the sections ask for one, the verbs say why not.
    risks = risks | !any(risks),
    entries = function(scores) {
      measured_studies(changed(columns, scores = columns$scores[scores]),
                       changed(call, direction = direction[scores], na_rm = TRUE), type)
    },
    run = function(verb, ..., scores = TRUE) {
      rlang::exec(verb, shared_columns(columns, scores), ..., positive = call$positive,
                  direction = direction[scores], na_rm = TRUE,
                  !!!if (!is.null(type)) call["over_type"])
    }
  )
}

# `risks` is by score, and `over` an entry's. Without a `cutoff` of the user's it is "auto".
read_sections <- function(sections, risks, over, cutoff) {
  if (is.null(sections)) {
    return(default_sections(risks, over, cutoff))
  }
  if (!is.character(sections) || length(sections) == 0) {
    stop_argument("sections", "names of sections", sections)
  }
  lapply(sections, check_choice, c(report_sections, "curves"), "sections")
  unpooled <- if (!is.null(over)) intersect(sections, unpooled_sections)
  if (length(unpooled) > 0) {
    stop_call(c("{.val {unpooled}} can't be pooled over {.var {over$names}}.",
                i = "Leave {cli::qty(unpooled)}{?it/them} out of {.arg sections}."))
  }
  implied <- c(if ("curves" %in% sections) c("roc", "pr"),
               if ("summary" %in% sections && !all(risks)) "ranking")
  c(sections, setdiff(implied, if (!is.null(over)) unpooled_sections))
}

# A risk model is judged by discrimination, calibration and net benefit.
default_sections <- function(risks, over, cutoff) {
  lean <- all(risks) || !is.null(over)
  setdiff(report_sections, c(
    "gains", if (!any(risks)) c("calibration", "net_benefit"),
    if (lean) c(unpooled_sections, if (identical(cutoff, "auto")) "cutoffs"),
    # Other parts repeat the same subjects.
    if (!all(over$types == "centres")) "rows"
  ))
}

# A result that no section needs is NULL.
report_results <- function(plan) {
  wanted <- function(...) any(c(...) %in% plan$sections)
  run <- plan$run
  interval <- function(verb, ...) run(verb, ..., level = plan$level, weight_type = plan$weight_type)
  compared <- wanted("comparisons") && !is.null(plan$contrast) && length(plan$study$predictors) > 1
  cutoffs <- cutoff_results(plan, interval)
  c(risk_results(plan, interval), list(
    summary = if (wanted("summary", "roc")) topic_summary(plan, "discrimination"),
    roc = if (wanted("roc")) {
      if (is_pooled(plan)) interval(roc_band) else run(roc_points, max_points = 5000)
    },
    comparisons = if (compared) report_comparisons(plan, cutoffs), cutoffs = cutoffs,
    ranking = if (wanted("ranking", "pr")) {
      compute_statistics(plan$study, list(delong_statistic(), ks_statistic(), pr_statistic()))
    },
    pr = if (wanted("pr")) run(pr_points, max_points = 5000),
    gains = if (wanted("gains")) run(roc_gains)
  ))
}
