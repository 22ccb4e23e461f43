# The results of score_summary() and score_compare() print and knit as score_table() has them.

#' @export
format.exactroc_score_summary <- function(x, ..., n = NULL, width = NULL) {
  if (!is_paper_table(x)) {
    return(NextMethod())
  }
  shown <- vctrs::vec_slice(x, seq_len(min(nrow(x), n %||% 60)))
  head <- c(tbl_sum(x), describe_counts(shown))
  c(
    paste0("# ", names(head), ": ", head),
    aligned_lines(paper_table(shown, width %||% getOption("width"))),
    if (nrow(shown) < nrow(x)) {
      paste("#", show_count(nrow(x) - nrow(shown)), "more rows; see them with print(n = Inf)")
    }
  )
}

#' @export
format.exactroc_score_compare <- format.exactroc_score_summary

# pillar prints a tibble without calling format().
#' @export
print.exactroc_score_summary <- function(x, ...) {
  writeLines(format(x, ...))
  invisible(x)
}

#' @export
print.exactroc_score_compare <- print.exactroc_score_summary

# nolint start: object_name, object_length. These are methods of knitr's generic.

#' @exportS3Method knitr::knit_print
knit_print.exactroc_score_summary <- function(x, ...) {
  if (!is_paper_table(x) || !identical(knitr::opts_knit$get("out.format"), "markdown")) {
    return(NextMethod())
  }
  notes <- c(describe_settings(stored_settings(x)), describe_caveats(x), describe_counts(x))
  blocks <- c(md_score_table(x), md_text(paste0(names(notes), ": ", notes, ".", collapse = " ")))
  knitr::asis_output(paste0("\n\n", paste0(blocks, "\n\n", collapse = "")))
}

#' @exportS3Method knitr::knit_print
knit_print.exactroc_score_compare <- knit_print.exactroc_score_summary

# nolint end

# A page holds about 100 characters of a table.
md_score_table <- function(x) {
  do.call(md_table, paper_table(x, width = 100))
}

# Not where the user has taken columns away or added some, which a plain tibble shows better.
is_paper_table <- function(x) {
  known <- c(
    table_groups(x), table_columns(x), "predictor", "apparent", "std_error", "conf_low",
    "conf_high", "statistic", "df", "p_value", "p_adjusted", "estimate_first", "estimate_second",
    "n_pos", "n_neg", "n_cases", "n_controls", "tau2", "i2", "pred_low", "pred_high", "parts",
    "threshold_second", "threshold_label"
  )
  nrow(x) > 0 && all(table_columns(x) %in% names(x)) && all(names(x) %in% known)
}

# Only where every row of the result has the same.
describe_counts <- function(x) {
  sizes <- lapply(shown_sizes(x), unique)
  if (identical(unname(lengths(sizes)), c(1L, 1L))) {
    c(Rows = toString(paste(sizes, names(sizes))))
  }
}
