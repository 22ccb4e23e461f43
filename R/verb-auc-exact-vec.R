#' Exact AUC of bare vectors
#'
#' [auc_exact()] without the data frame, for loops and for matrices with many scores. On short
#' unweighted vectors that need no message it takes microseconds.
#'
#' @param truth (vector) The outcome, with two labels.
#' @param score (vector or matrix) A score for each value of `truth`, or a matrix with a column for
#'   each score. A sparse matrix of the Matrix package is never made dense.
#' @param weights (numeric or `NULL`) Finite, non-negative weights.
#' @inheritParams auc_exact
#'
#' @return A number. For a matrix, one for each column, with the matrix's column names.
#' @seealso [auc_screen()] for several groups, each against the rest.
#' @examples
#' auc_exact_vec(mtcars$am, mtcars$drat)
#' auc_exact_vec(mtcars$am, as.matrix(mtcars[c("drat", "mpg")]))
#' @export
auc_exact_vec <- function(truth, score, ..., positive = NULL, direction = "higher", weights = NULL,
                          na_rm = FALSE) {
  if (missing(truth) || missing(score)) {
    check_dots(...)
    stop_call("Both {.arg truth} and {.arg score} are needed.")
  }
  if (...length() == 0L && is.null(weights)) {
    auc <- shortcut_auc(truth, score, positive, direction, na_rm)
    if (!is.null(auc)) {
      return(auc)
    }
  }
  check_dots(...)
  checked_aucs(truth, score, positive, direction, weights, na_rm)
}

checked_aucs <- function(truth, score, positive, direction, weights, na_rm) {
  if (is_matrix_object(score)) {
    check_package("Matrix", "to read its matrices")
    if (is_sparse_matrix(score)) {
      return(sparse_aucs(truth, score, positive, direction, weights, na_rm))
    }
    score <- if (is.null(dim(score))) as.vector(score) else as.matrix(score)
  }
  study <- read_vectors(truth, score, positive, direction, weights, na_rm)
  vector_aucs(study, compute_pairs(study), if (is.matrix(score)) colnames(score))
}

vector_aucs <- function(study, cells, names) {
  if (length(study$predictors) == 0) {
    return(double())
  }
  warn_about_cells(study, cells)
  `names<-`(cells$auc, names)
}

# The study's one score only stands in for the matrix.
sparse_aucs <- function(truth, score, positive, direction, weights, na_rm) {
  matrix <- read_matrix(score, "columns", "score")
  check_matrix_rows(score, NROW(truth))
  study <- read_vectors(truth, logical(matrix$n), positive, direction, weights, na_rm,
                        column_names(score))
  if (needs_influence(study)) {
    stop_outcome(c(
      "A sparse {.arg score} can't be used with {.fn event_by}.",
      i = "Make it dense with {.fn as.matrix}, some columns at a time."
    ))
  }
  higher <- study$scores$direction == "higher"
  vector_aucs(study, native(cpp_sparse_pairs(core_input(study), machine(), matrix$stored, higher)),
              matrix$names)
}

column_names <- function(score) {
  colnames(score) %||% sprintf("score[, %d]", seq_len(ncol(score)))
}

check_matrix_rows <- function(score, n) {
  if (nrow(score) != n || is.list(score)) {
    stop_call(c(
      "{.arg score} must be a matrix of numbers with {show_count(n)} rows.",
      i = if (ncol(score) == n && nrow(score) != n) "If each row is a score, transpose it."
    ))
  }
}

read_vectors <- function(truth, score, positive, direction, weights, na_rm, predictors = "score") {
  n <- NROW(truth)
  if (n > limits$rows) {
    stop_limit(c(
      "{.arg truth} has {show_count(n)} values; in memory the limit is {show_count(limits$rows)}.",
      i = "Larger data can be read from Parquet files or a database."
    ))
  }
  if (is.matrix(score)) {
    check_matrix_rows(score, n)
    predictors <- column_names(score)
    check_column(score[0], "score", "score", 0)
    score <- list(name = "score", values = score)
  } else {
    score <- check_column(score, "score", "score", n)
  }
  columns <- list(
    truth = check_column(truth, "truth", "truth", n), scores = list(score), by = list(),
    weights = if (!is.null(weights)) check_column(weights, "weights", "weights", n)
  )
  binary_study(columns, list(positive = positive, direction = direction, na_rm = na_rm), predictors)
}
