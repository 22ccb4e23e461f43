#' Exact AUC of bare vectors
#'
#' [auc_exact()] without the data frame, for loops and for matrices with many scores. On short
#' unweighted vectors that need no message it takes microseconds.
#'
#' @param truth (vector) The outcome, with two labels.
#' @param score (vector or matrix) A score for each value of `truth`, or a matrix with a column for
#'   each score.
#' @param weights (numeric or `NULL`) Finite, non-negative weights.
#' @inheritParams auc_exact
#'
#' @return A number. For a matrix, one for each column, with the matrix's column names.
#' @examples
#' auc_exact_vec(mtcars$am, mtcars$drat)
#' auc_exact_vec(mtcars$am, as.matrix(mtcars[c("drat", "mpg")]))
#' @export
auc_exact_vec <- function(truth, score, ..., positive = NULL, direction = "higher", weights = NULL,
                          na_rm = FALSE) {
  if (...length() == 0L && !missing(truth) && !missing(score) && is.null(weights)) {
    auc <- .Call(`_exactroc_cpp_plain_auc`, truth, score, positive, direction, na_rm, known_labels)
    if (!is.null(auc)) {
      return(auc)
    }
  }
  check_dots(...)
  if (missing(truth) || missing(score)) {
    stop_call("Both {.arg truth} and {.arg score} are needed.")
  }
  study <- read_vectors(truth, score, positive, direction, weights, na_rm)
  if (length(study$predictors) == 0) {
    return(double())
  }
  cells <- compute_pairs(study)
  warn_about_cells(study, cells)
  `names<-`(cells$auc, if (is.matrix(score)) colnames(score))
}

read_vectors <- function(truth, score, positive, direction, weights, na_rm) {
  n <- NROW(truth)
  if (n > limits$rows) {
    stop_limit(c(
      "{.arg truth} has {show_count(n)} values; in memory the limit is {show_count(limits$rows)}.",
      i = "Larger data can be read from Parquet files or a database."
    ))
  }
  if (is.matrix(score) && is.atomic(score) && nrow(score) == n) {
    predictors <- colnames(score) %||% sprintf("score[, %d]", seq_len(ncol(score)))
    check_column(score[0], "score", "score", 0)
    score <- list(name = "score", values = score)
  } else if (is.matrix(score)) {
    stop_call("{.arg score} must be a matrix of numbers with {show_count(n)} rows.")
  } else {
    predictors <- "score"
    score <- check_column(score, "score", "score", n)
  }
  columns <- list(
    truth = check_column(truth, "truth", "truth", n), scores = list(score), by = list(),
    weights = if (!is.null(weights)) check_column(weights, "weights", "weights", n)
  )
  binary_study(columns, list(positive = positive, direction = direction, na_rm = na_rm), predictors)
}
