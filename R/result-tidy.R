#' Results with broom's column names
#'
#' `tidy()` gives a plain tibble whose columns have the names that broom uses, so that results can
#' be stacked with those of models and passed to table packages.
#'
#' @param x (data frame) A result of any exactroc verb.
#' @param ... (any) Ignored, since table packages pass arguments of their own.
#'
#' @return A tibble. The AUC or the difference becomes `estimate`, beside `std.error`, `conf.low`,
#'   `conf.high`, `p.value` and `adj.p.value`; `term` names the score or the contrast. Results with
#'   several estimates in a row ([pr_area()], [auc_partial()], [roc_metrics()], [roc_cutoff()]) get
#'   a row for each, named in `term`.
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

tidy_terms <- function(x, terms) {
  terms <- intersect(terms, names(x))
  stack <- function(suffix) {
    columns <- lapply(paste0(terms, suffix), function(name) x[[name]] %||% rep(NA_real_, nrow(x)))
    as.double(do.call(rbind, columns))
  }
  keys <- intersect(c(result_groups(x), "predictor", "threshold", "threshold_label"), names(x))
  table <- vctrs::vec_rep_each(plain_tibble(x)[keys], length(terms))
  table$term <- rep(terms, nrow(x))
  table$estimate <- stack("")
  if (any(paste0(terms, "_low") %in% names(x))) {
    table$conf.low <- stack("_low")
    table$conf.high <- stack("_high")
  }
  table
}
