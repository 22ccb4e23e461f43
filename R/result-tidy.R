#' Results with broom's column names
#'
#' `tidy()` gives a plain tibble with broom's column names, to stack with models' results or pass to
#' table packages.
#'
#' @param x (data frame) Any result.
#' @param ... (any) Ignored, since table packages pass arguments of their own.
#'
#' @return A tibble with `estimate` and, where the result has them, `std.error`, `conf.low`,
#'   `conf.high`, `p.value` and `adj.p.value`. `term` names the score or contrast or, where a row
#'   has several estimates, the estimate. Added columns are kept; one whose name is needed becomes
#'   `<name>_group`.
#' @examples
#' tidy(auc_interval(mtcars, am, c(drat, mpg)))
#' tidy(auc_compare(mtcars, am, c(drat, mpg)))
#' tidy(roc_cutoff(mtcars, am, drat, level = 0.95))
#' @export
tidy.exactroc_result <- function(x, ...) {
  broom <- c(
    auc = "estimate", difference = "estimate", std_error = "std.error", conf_low = "conf.low",
    conf_high = "conf.high", p_value = "p.value", p_adjusted = "adj.p.value"
  )
  table <- plain_tibble(x)
  renamed <- names(table) %in% setdiff(names(broom), result_groups(x))
  table <- free_names(table, broom[names(table)[renamed]])
  names(table)[renamed] <- broom[names(table)[renamed]]
  term <- if (all(c("first", "second") %in% names(x))) {
    ifelse(is.na(x$first), "omnibus", paste(x$first, "-", x$second))
  } else if ("estimate" %in% names(table)) {
    as.character(x[["predictor"]])
  }
  if (length(term) != nrow(x) || "term" %in% names(table)) {
    return(table)
  }
  tibble::add_column(table, term = term, .after = length(result_groups(x)))
}

#' @export
tidy.exactroc_score_summary <- function(x, ...) {
  table <- tidy.exactroc_result(free_names(x, "term"))
  if (all(c("term", "measure") %in% names(table))) {
    table$term <- table$measure
  }
  table
}

#' @export
tidy.exactroc_pr_area <- function(x, ...) {
  tidy_terms(x, pr_statistic()$columns)
}

#' @export
tidy.exactroc_auc_partial <- function(x, ...) {
  tidy_terms(x, c("pauc", "pauc_mcclish"))
}

#' @export
tidy.exactroc_roc_metrics <- function(x, ...) {
  tidy_terms(x, c(
    "accuracy", "sensitivity", "specificity", "precision", "recall", "npv", "fpr", "f_score", "mcc",
    "youden", "lr_pos", "lr_neg"
  ))
}

# A row for each of the columns `terms`, which may have `<term>_low`, `_high` and `_std_error`.
tidy_terms <- function(x, terms) {
  terms <- intersect(terms, names(x))
  suffixes <- c(estimate = "", conf.low = "_low", conf.high = "_high", std.error = "_std_error")
  known <- vapply(suffixes, function(suffix) any(paste0(terms, suffix) %in% names(x)), NA)
  numbers <- lapply(suffixes[known | suffixes == ""], function(suffix) {
    columns <- lapply(paste0(terms, suffix), function(name) x[[name]] %||% rep(NA_real_, nrow(x)))
    as.double(do.call(rbind, columns))
  })
  numbers <- c(list(term = rep(terms, nrow(x))), numbers)
  keys <- intersect(c(result_groups(x), "predictor", "threshold", "threshold_label"), names(x))
  added <- setdiff(names(x), c(keys, outer(terms, suffixes, paste0), count_columns))
  table <- vctrs::vec_rep_each(plain_tibble(x)[c(keys, added)], length(terms))
  table <- free_names(table, names(numbers))
  tibble::add_column(table, !!!numbers, .after = length(keys))
}

# What a row of several estimates says of its data, and not of any one estimate.
count_columns <- c("tp", "fp", "tn", "fn", "n", "prevalence")

# `table` with `_group` after each of its names that is `wanted` for another column.
free_names <- function(table, wanted) {
  clash <- names(table) %in% wanted
  names(table)[clash] <- paste0(names(table)[clash], "_group")
  table
}

# As tidy() gives an AUC, for a result whose estimate is another `column`.
tidy_estimate <- function(x, column) {
  if (!"estimate" %in% names(x)) {
    names(x)[names(x) == column] <- "estimate"
  }
  tidy.exactroc_result(x)
}
