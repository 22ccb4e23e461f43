#' A report in one call
#'
#' Writes the tables, figures and methods paragraph of a paper to one HTML or Word file.
#'
#' | Section | Holds |
#' |---|---|
#' | `"summary"`, `"roc"` | Discrimination, from [score_summary()], and the ROC curves |
#' | `"calibration"` | The measures of calibration, and its smooth curve |
#' | `"net_benefit"` | Decision curves, and net benefit at a fixed `cutoff` or at usual risks |
#' | `"comparisons"` | The scores' differences, from [score_compare()] |
#' | `"cutoffs"` | Counts, rates, predictive values and likelihood ratios at each cut-off |
#' | `"ranking"`, `"pr"` | Gini, KS and average precision; precision-recall curves |
#' | `"gains"` | The deciles of [roc_gains()]; only on request |
#' | `"rows"`, `"methods"` | How many rows were dropped and analysed; what was done |
#'
#' `"curves"` means `"roc"` and `"pr"`. Scores from 0 to 1 are taken as risks. They get calibration
#' and net benefit, and `"cutoffs"`, `"ranking"` and `"pr"` only on request. For a marker that only
#' happens to lie there, name the `sections`.
#'
#' Rates at a cut-off that was chosen on these rows are out of bag, so set a seed. Sensitivity and
#' specificity are compared at fixed cut-offs, or between yes-no tests. Warnings are repeated in the
#' report.
#'
#' It needs rmarkdown and pandoc, which comes with RStudio. For a report that you can edit, start
#' from `rmarkdown::draft("report.Rmd", "roc-report", package = "exactroc")`.
#'
#' @inheritParams auc_interval
#' @param over,over_type,case (as in [score_summary()]) Pool the tables and curves of a repeated
#'   study. Any `cutoff` must then be fixed.
#' @param file (string) The file to write, ending in `.html` or `.docx`. An error leaves none.
#' @param title (string) The report's title.
#' @param overwrite (logical) Whether an existing `file` may be replaced.
#' @param cutoff (string, vector, data frame, list or `NULL`) A `method` of [roc_cutoff()] or a list
#'   of its arguments, to choose cut-offs on these rows; a `threshold` of [roc_metrics()], fixed in
#'   advance; `list(threshold = 140, prevalence = 0.05)`; or `NULL` for none. `"auto"` is
#'   `"youden"` where the report has that section.
#' @param sections (character or `NULL`) The sections to write. `NULL` gives the usual ones.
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
                       cutoff = "auto", sections = NULL, contrast = "pairwise", method = "logit",
                       level = 0.95, cluster = NULL, weight_type = NULL, times = 2000,
                       positive = NULL, direction = "higher", weights = NULL, by = NULL,
                       na_rm = FALSE, over = NULL, over_type = NULL, case = NULL) {
  check_dots(...)
  cutoff <- in_data({{ cutoff }}, "cutoff")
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
  plan <- notes$watch(c(
    list(title = title, contrast = contrast, method = method, level = level, times = times),
    report_plan(call, sections, cutoff)
  ))
  if (is_pooled(plan) && method != "logit") {
    stop_call(c("{.arg method} has no effect with {.arg over}, whose pooling gives the intervals.",
                i = "Leave {.arg method} out."))
  }
  check_pandoc()
  write_report(c(plan, notes$watch(report_results(plan))), notes, file)
  invisible(file)
}

# The absolute path of a file that may be written.
check_report_file <- function(file, overwrite) {
  if (!rlang::is_string(file) || !grepl("[.](html?|docx)$", file, ignore.case = TRUE)) {
    stop_call(c(
      "{.arg file} must be a path that ends in \".html\" or \".docx\", not {show_value(file)}.",
      i = "Give it by name: {.code file = \"report.html\"}."
    ))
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
