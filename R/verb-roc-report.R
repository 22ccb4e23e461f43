#' A report in one call
#'
#' Writes the tables, figures and methods paragraph of a paper to one HTML or Word file.
#'
#' | Section | Holds |
#' |---|---|
#' | `"rows"` | How many rows were given, dropped and analysed |
#' | `"summary"` | One table of each score's measures, from [score_summary()] |
#' | `"comparisons"` | Their differences, from [score_compare()] |
#' | `"roc"`, `"pr"` | The ROC and precision-recall curves; `"curves"` means both |
#' | `"cutoffs"` | Counts, rates, predictive values and likelihood ratios at each cut-off |
#' | `"calibration"` | The measures of calibration, and its smooth curve |
#' | `"net_benefit"` | Decision curves, and net benefit at a fixed `cutoff` or at usual risks |
#' | `"gains"` | The deciles of [roc_gains()]; only on request |
#' | `"methods"` | What was done for the other sections |
#'
#' Calibration and net benefit are for scores from 0 to 1. For a marker that only happens to lie
#' there, leave them out of `sections`. Sensitivity and specificity are compared at fixed cut-offs,
#' or between yes-no tests. Warnings are repeated in the report.
#'
#' It needs rmarkdown and pandoc, which comes with RStudio. For a report that you can edit, start
#' from `rmarkdown::draft("report.Rmd", "roc-report", package = "exactroc")`.
#'
#' @inheritParams auc_interval
#' @param file (string) The file to write, ending in `.html` or `.docx`. An error leaves none.
#' @param title (string) The report's title.
#' @param overwrite (logical) Whether an existing `file` may be replaced.
#' @param cutoff (string, vector, data frame, list or `NULL`) A `method` of [roc_cutoff()] or a list
#'   of its arguments, to choose cut-offs on these rows; a `threshold` of [roc_metrics()], fixed in
#'   advance; `list(threshold = 140, prevalence = 0.05)`; or `NULL` for none.
#' @param sections (character or `NULL`) The sections to write. `NULL` gives all that apply.
#' @param contrast (string or `NULL`) `"pairwise"` compares every pair of scores, `"reference"` each
#'   with the first, and `NULL` none.
#' @param method (string) For the AUC's intervals and tests: `"logit"`, `"wald"` or `"bootstrap"`.
#'
#' @return The path of the report, invisibly.
#' @examplesIf requireNamespace("rmarkdown", quietly = TRUE) && rmarkdown::pandoc_available("2.0")
#' file <- tempfile(fileext = ".html")
#' roc_report(mtcars, am, c(drat, mpg), file, title = "Telling manual from automatic cars",
#'            cutoff = c(drat = 3.7, mpg = 21), sections = c("summary", "roc", "cutoffs"))
#' unlink(file)
#' @export
roc_report <- function(data, truth, score, file, ..., title = "ROC analysis", overwrite = FALSE,
                       cutoff = "youden", sections = NULL, contrast = "pairwise", method = "logit",
                       level = 0.95, cluster = NULL, weight_type = NULL, times = 2000,
                       positive = NULL, direction = "higher", weights = NULL, by = NULL,
                       na_rm = FALSE) {
  check_dots(...)
  file <- check_report_file(if (!missing(file)) file, check_flag(overwrite))
  if (!rlang::is_string(title)) {
    stop_argument("title", "one string", title)
  }
  if (!is.null(contrast)) {
    check_choice(contrast, c("pairwise", "reference"))
  }
  check_choice(method, c("logit", "wald", "bootstrap"))
  level <- check_share(level)
  times <- check_times(times)

  notes <- new_notes()
  call <- changed(capture_call(environment()), interval = TRUE)
  columns <- notes$watch(read_columns(call))
  study <- notes$watch(binary_study(columns, call))
  notes$watch(guard_call(call, columns, study))
  plan <- list(
    title = title, study = study, sections = read_sections(sections, study),
    cutoff = notes$watch(read_report_cutoff(cutoff, study)), contrast = contrast, method = method,
    level = level, times = times, weight_type = weight_type
  )
  risks <- are_risks(study)
  plan$risk_thresholds <- risk_thresholds(plan$cutoff, study, risks)
  # Where no score is a risk and the sections ask for one, the verbs say why not.
  plan$risks <- risks | !any(risks)
  check_pandoc()
  run <- function(verb, ..., scores = TRUE) {
    notes$watch(verb(shared_columns(columns, scores), ..., positive = positive,
                     direction = study$scores$direction[scores], na_rm = TRUE))
  }
  notes$watch(warn_about_cells(study, compute_pairs(study)))
  write_report(c(plan, report_results(plan, run)), notes, file)
  invisible(file)
}

# The absolute path of a file that may be written.
check_report_file <- function(file, overwrite) {
  if (!rlang::is_string(file) || !grepl("[.](html?|docx)$", file, ignore.case = TRUE)) {
    stop_argument("file", "a path that ends in \".html\" or \".docx\"", file)
  }
  if (!dir.exists(dirname(file)) || file.access(dirname(file), 2) != 0 || dir.exists(file)) {
    stop_file(c(
      "Can't write {.arg file} {show_text(file, 200)}.",
      i = "Name a file in a folder that exists and that you may write to."
    ))
  }
  if (file.exists(file) && !overwrite) {
    stop_file(c(
      "{.arg file} {show_text(file, 200)} already exists.",
      i = "Choose another name, or set {.code overwrite = TRUE}."
    ))
  }
  file.path(normalizePath(dirname(file), winslash = "/"), basename(file))
}
