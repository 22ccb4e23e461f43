#' A report in one call
#'
#' Writes a self-contained HTML or Word report: the table of [roc_summary()], the ROC and
#' precision-recall curves, the cut-offs of [roc_cutoff()], with several scores the tests of
#' [auc_compare()], and a methods section that states the conventions that were used.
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
#' @param cutoff (list, string or `NULL`) How to choose cut-offs: arguments of [roc_cutoff()], as in
#'   `list(method = "sensitivity", target = 0.9)`, or just its `method`. `NULL` leaves them out.
#' @param contrast (string or `NULL`) `"pairwise"` to compare every pair of scores, `"reference"` to
#'   compare each with the first, or `NULL` for no comparisons.
#' @param method (string) The AUC's interval: `"logit"`, `"wald"` or `"bootstrap"`, which also makes
#'   the comparisons use the bootstrap.
#'
#' @return The path of the report, invisibly.
#' @examplesIf requireNamespace("rmarkdown", quietly = TRUE) && rmarkdown::pandoc_available("2.0")
#' file <- tempfile(fileext = ".html")
#' roc_report(mtcars, am, c(drat, mpg), file, title = "Telling manual from automatic cars")
#' unlink(file)
#' @export
roc_report <- function(data, truth, score, file, ..., title = "ROC analysis", overwrite = FALSE,
                       cutoff = "youden", contrast = "pairwise", method = "logit", level = 0.95,
                       cluster = NULL, weight_type = NULL, times = 2000, positive = NULL,
                       direction = "higher", weights = NULL, by = NULL, na_rm = FALSE) {
  check_dots(...)
  file <- check_report_file(if (!missing(file)) file, check_flag(overwrite))
  if (!rlang::is_string(title)) {
    stop_argument("title", "one string", title)
  }
  cutoff <- read_report_cutoff(cutoff)
  if (!is.null(contrast)) {
    check_choice(contrast, c("pairwise", "reference"))
  }
  check_interval_arguments(method, level, times)
  check_pandoc()

  notes <- new_notes()
  run <- function(verb, ..., quiet = TRUE) {
    notes$watch(verb(
      data, {{ truth }}, {{ score }}, ..., positive = positive, direction = direction,
      weights = {{ weights }}, by = {{ by }}, na_rm = if (quiet) TRUE else na_rm
    ))
  }
  study <- notes$watch(read_study("rows", frame = environment()))
  report <- list(title = title, study = study, criterion = cutoff, times = times)
  report$summary <- run(
    roc_summary, method = method, level = level, cluster = {{ cluster }}, weight_type = weight_type,
    times = times, quiet = FALSE
  )
  report$roc <- run(roc_points, max_points = 5000)
  report$pr <- run(pr_points, max_points = 5000)
  if (!is.null(cutoff)) {
    # The intervals of rates assume independent rows.
    independent <- is.null(result_settings(report$summary)$cluster)
    report$cutoffs <- rlang::inject(
      run(roc_cutoff, !!!cutoff, level = if (independent) level, weight_type = weight_type)
    )
  }
  if (!is.null(contrast) && length(study$predictors) > 1) {
    report$comparisons <- run(
      auc_compare, contrast = contrast, method = if (method == "bootstrap") method else "delong",
      level = level, cluster = {{ cluster }}, weight_type = weight_type, times = times
    )
  }
  write_report(report, notes, file)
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

# Every argument of roc_cutoff() that defines the criterion, or NULL.
read_report_cutoff <- function(cutoff) {
  if (is.null(cutoff)) {
    return(NULL)
  }
  given <- if (rlang::is_string(cutoff)) list(method = cutoff) else cutoff
  criterion <- as.list(formals(roc_cutoff))[names(formals(read_criterion))]
  if (!is.list(given) || !all(rlang::names2(given) %in% names(criterion))) {
    stop_call(c(
      "{.arg cutoff} must be a method of {.fn roc_cutoff}, or a list of its arguments.",
      i = "The list may have {.arg {names(criterion)}}."
    ))
  }
  criterion[names(given)] <- given
  do.call(read_criterion, criterion)
  criterion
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
