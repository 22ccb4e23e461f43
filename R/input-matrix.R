# Matrices of features, dense or sparse, in the form that src/core/input/features.h reads in place.

# `features` is "columns" or "rows", and the observations lie `along` the other. Returns the matrix
# as it is `stored`, the number `n` of `observations` and their names, and the features' number
# (`size`) and `names`.
read_matrix <- function(x, features, arg) {
  check_matrix_class(x, arg)
  if (is_matrix_object(x) && is.null(dim(x))) {
    stop_call(c(
      "{.arg {arg}} must be a matrix, not a sparse vector.",
      i = "Make it one with {.code as({arg}, \"CsparseMatrix\")}."
    ))
  }
  stored <- if (is_sparse_matrix(x)) compressed_lines(x, arg) else dense_lines(x, arg)
  margin <- match(features, c("rows", "columns"))
  stored$lines <- dim(x)[[stored$margin]]
  stored$length <- dim(x)[[3 - stored$margin]]
  stored$lines_are_features <- stored$margin == margin
  list(stored = stored, n = dim(x)[[3 - margin]], size = dim(x)[[margin]],
       names = dimnames(x)[[margin]], observations = observation_names(x, 3 - margin),
       along = c("rows", "columns")[[3 - margin]])
}

# Refuses other packages' matrices, and the containers of single-cell data.
check_matrix_class <- function(x, arg) {
  if (is_matrix_object(x)) {
    check_package("Matrix", "to read its matrices")
  } else if (is_foreign_matrix(x)) {
    stop_call(c(
      "{.arg {arg}} is a {.cls {class(x)[[1]]}}, but must be a base matrix or one of the Matrix
       package.",
      i = "Convert it with {.code as.matrix({arg})}. To keep it sparse, use its package's way to a
           {.cls dgCMatrix}, which is often {.code as({arg}, \"dgCMatrix\")}.",
      i = if (inherits(x, c("Seurat", "Assay", "Assay5", "SummarizedExperiment"))) {
        "This object holds several matrices, so first take one out, such as its counts."
      }
    ))
  }
}

is_foreign_matrix <- function(x) {
  is.object(x) && !is.atomic(x) && !is.data.frame(x) && (isS4(x) || length(dim(x)) == 2)
}

# One of the Matrix package's, which need not be loaded yet if `x` came from a file.
is_matrix_object <- function(x) {
  isS4(x) && (identical(attr(class(x), "package"), "Matrix") || inherits(x, "Matrix"))
}

is_sparse_matrix <- function(x) {
  is_matrix_object(x) && methods::is(x, "sparseMatrix")
}

# Symmetric and triangular matrices leave out values that are not zero, so they are spelt out.
compressed_lines <- function(x, arg) {
  by_row <- methods::is(x, "RsparseMatrix") && methods::is(x, "generalMatrix")
  with_exactroc_errors(
    {
      if (!by_row) {
        x <- methods::as(methods::as(x, "CsparseMatrix"), "generalMatrix")
      }
      stored <- list(
        values = if (methods::.hasSlot(x, "x")) x@x, starts = x@p,
        indices = if (by_row) x@j else x@i, margin = if (by_row) 1 else 2
      )
      check_compressed(stored, dim(x)[[stored$margin]])
    },
    "{.arg {arg}} is not a valid sparse matrix.", "score"
  )
  stored
}

# The core trusts these sizes, and checks the indices itself as it reads them.
check_compressed <- function(stored, lines) {
  starts <- stored$starts
  stopifnot(
    "Its pointers must ascend from 0, with one for each line and one more." =
      length(starts) == lines + 1 && starts[[1]] == 0 && !is.unsorted(starts),
    "It must have an index and a value for all that it points to." =
      starts[[lines + 1]] <= min(length(stored$indices), length(stored$values %||% stored$indices))
  )
}

dense_lines <- function(x, arg) {
  if (is.data.frame(x)) {
    plain <- vapply(x, function(column) is_plain_numbers(column) && is.null(dim(column)), NA)
    if (!all(plain)) {
      stop_score(c(
        "{.arg {arg}} has columns that are not plain numbers:
         {show_some(show_text(names(x)[!plain]))}.",
        i = "Leave them out or convert them. {.fn auc_exact} takes scores of other types."
      ))
    }
    x <- matrix(as.double(unlist(x, use.names = FALSE)), nrow(x), ncol(x))
  } else if (is_matrix_object(x)) {
    x <- as.matrix(x)
  }
  if (!is.matrix(x) || !is_plain_numbers(x)) {
    stop_argument(arg, "a matrix of numbers, dense or sparse", x)
  }
  list(values = x, starts = NULL, indices = NULL, margin = 2)
}

is_plain_numbers <- function(x) {
  (is.numeric(x) || is.logical(x)) && !inherits(x, c("integer64", "haven_labelled_spss", "Surv"))
}
