#' A report in one call
#'
#' Writes a self-contained HTML or Word report, with a methods section that states the conventions
#' that were used. Figures in Word have at least 300 dpi.
#'
#' | Section | Holds |
#' |---|---|
#' | `"rows"` | How many rows were given, dropped and analysed |
#' | `"summary"` | The table of [roc_summary()] |
#' | `"roc"`, `"pr"` | The ROC and precision-recall curves; `"curves"` means both |
#' | `"cutoffs"` | Counts, rates, predictive values and likelihood ratios at each cut-off |
#' | `"comparisons"` | With several scores, the tests of [auc_compare()] |
#' | `"calibration"` | [calibration_summary()], and the plot of ten bins |
#' | `"net_benefit"` | The decision curves of [net_benefit()] |
#' | `"gains"` | The deciles of [roc_gains()]; only on request |
#' | `"methods"` | What was done for the other sections |
#'
#' Calibration and net benefit are for the scores that look like probabilities: from 0 to 1, with
#' `direction = "higher"`. For a marker that only happens to lie in that range, leave them out of
#' `sections`. An [event_by()] outcome gives every section for each horizon, and these two unasked
#' only if there is one horizon, as a risk belongs to one.
#'
#' Warnings and messages, such as those about dropped rows, are raised once and repeated in the
#' report. Names, labels and the title appear as they are typed and are never read as markup. The
#' file is written last, so an error leaves nothing behind.
#'
#' It needs the rmarkdown package and pandoc, which comes with RStudio. For a report that you can
#' edit, start from the template:
#' `rmarkdown::draft("report.Rmd", "roc-report", package = "exactroc")`.
#'
#' @inheritParams auc_interval
#' @inheritSection auc_interval Weights and clusters
#' @param file (string) The file to write, ending in `.html` or `.docx`.
#' @param title (string) The report's title.
#' @param overwrite (logical) Whether an existing `file` may be replaced.
#' @param cutoff (string, vector, data frame, list or `NULL`) One of:
#'   * a `method` of [roc_cutoff()], or a list of its arguments, as in
#'     `list(method = "sensitivity", target = 0.9)`, to choose cut-offs on these rows;
#'   * cut-offs fixed in advance, in any form that [roc_metrics()] takes as `threshold`: `140`,
#'     `c(glu = 140, bmi = 30)`, or a result of `roc_cutoff()` on other rows. To state a prevalence
#'     too, give `list(threshold = 140, prevalence = 0.05)`;
#'   * `NULL`, for none.
#' @param sections (character or `NULL`) The sections to write; see Details. `NULL` gives all that
#'   apply. They always stand in the same order.
#' @param contrast (string or `NULL`) `"pairwise"` to compare every pair of scores, `"reference"` to
#'   compare each with the first, or `NULL` for no comparisons.
#' @param method (string) The AUC's interval: `"logit"`, `"wald"` or `"bootstrap"`, which also makes
#'   the comparisons use the bootstrap.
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
  check_interval_arguments(method, level, times)

  notes <- new_notes()
  call <- changed(capture_call(environment()), interval = TRUE)
  columns <- notes$watch(read_columns(call))
  study <- notes$watch(binary_study(columns, call))
  plan <- list(
    title = title, study = study, sections = read_sections(sections, study),
    cutoff = notes$watch(read_report_cutoff(cutoff, study)), contrast = contrast, method = method,
    level = level, times = times, weight_type = weight_type
  )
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

# `watch(expr)` lets each of our warnings and messages through only once, and `texts()` lists them.
new_notes <- function() {
  texts <- character()
  note <- function(restart) {
    function(condition) {
      text <- cli::ansi_strip(conditionMessage(condition))
      if (text %in% texts) {
        invokeRestart(restart)
      }
      texts <<- c(texts, text)
    }
  }
  list(
    watch = function(expr) {
      withCallingHandlers(
        expr, exactroc_warning = note("muffleWarning"), exactroc_message = note("muffleMessage")
      )
    },
    texts = function() texts
  )
}
