#' Exact AUC of bare vectors
#'
#' [auc_exact()] without the data frame, for loops and for matrices of many scores.
#'
#' @param truth (vector or matrix) The outcome, with two labels. For several labels at once, a
#'   matrix with a column for each score.
#' @param score (vector or matrix) A score, or a dense or sparse matrix with a column for each. Its
#'   row and column names are matched with those of `truth`.
#' @param weights (numeric or `NULL`) Finite, non-negative weights.
#' @inheritParams auc_exact
#'
#' @return A number for each score, named as the columns are.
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
    # See R/input-shortcut.R. One more R function on the way would add a fifth to the time.
    auc <- .Call(`_exactroc_cpp_plain_auc`, truth, attributes(truth), positive, remembered$readings,
                 score, attributes(score), direction, na_rm)
    if (!is.null(auc)) {
      return(auc)
    }
  }
  check_dots(...)
  checked_aucs(truth, score, positive, direction, weights, na_rm)
}

checked_aucs <- function(truth, score, positive, direction, weights, na_rm) {
  check_matrix_class(score, "score")
  check_matrix_class(truth, "truth")
  truth <- as_dense(truth)
  if (!is.null(dim(score))) {
    truth <- in_order_of(truth, observation_names(score), "truth", "score")
    weights <- in_order_of(weights, observation_names(score), "weights", "score")
  }
  several <- is.matrix(truth) && ncol(truth) != 1 && !holds_times(truth)
  if (is_sparse_matrix(score) && !several) {
    return(sparse_aucs(truth, score, positive, direction, weights, na_rm))
  }
  score <- as_dense(score)
  read <- if (several) read_label_matrix else read_vectors
  study <- read(truth, score, positive, direction, weights, na_rm)
  vector_aucs(study, compute_pairs(study), if (is.matrix(score)) colnames(score))
}

as_dense <- function(x) {
  if (!is_matrix_object(x)) x else if (is.null(dim(x))) as.vector(x) else as.matrix(x)
}

# The labels are read from the whole matrix, since a column may lack one of them.
read_label_matrix <- function(truth, score, positive, direction, weights, na_rm) {
  if (!is.matrix(score) || ncol(score) != ncol(truth)) {
    stop_column(c(
      "{.arg truth} is a matrix with {ncol(truth)} columns, so {.arg score} must be one too.",
      i = "Pick one of them, as in {.code truth[, 1]}, or give a score for each."
    ))
  }
  columns <- order_by_name(colnames(truth), colnames(score), "truth", "score")
  outcome <- read_truth(check_column(c(truth), "truth", "truth", length(truth)), positive)
  flags <- matrix(positive_flags(outcome$truths[[1]]), nrow(truth))
  study <- read_vectors(logical(nrow(truth)), score, NULL, direction, weights, na_rm)
  truths <- lapply(columns %||% seq_len(ncol(truth)), function(i) flag_truth(flags[, i]))
  derive_study(study, outcome = changed(study$outcome, truths = truths))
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
